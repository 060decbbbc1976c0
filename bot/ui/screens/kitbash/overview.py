"""`/kitbash list`: what is asked for, under way, ready or banned, and what can be rigged again."""

from bot.rules.basics.text import bold, plural
from bot.rules.core import Viewpoint, waiting
from bot.rules.kitbash import timing
from bot.rules.model import GROUND, Request, Stage
from bot.ui.drawing.controls import page
from bot.ui.drawing.messages import (
    MENU_OPTIONS,
    Button,
    Menu,
    Message,
    Option,
    Style,
    in_rows,
    paged,
    panel,
)
from bot.ui.screens import pickers, thing_page
from bot.ui.screens.kitbash import asking, controls
from bot.ui.screens.kitbash.card import pips
from bot.ui.screens.navigation import TABLE


def overview(view: Viewpoint, at: int = 0) -> Message:
    rows = [
        f"{one} · {view.anyone(one.character)} · {_state(view, one)}"
        for one in view.waiting(Request)
    ]
    for holder, thing in waiting.kitbashes(view.game):
        assert thing.rigged
        where = "on the ground" if holder == GROUND else view.anyone(holder)
        rows.append(
            f"{thing} · {where} · {pips(thing.rigged)} {plural(thing.rigged.left, 'use')} left"
        )
    rows += [f"{bold(name)} · abandoned, so banned in this Adventure" for name in view.game.bans]
    who = view.active_character()
    own = (
        [
            *thing_page.ready_buttons(view, who),
            Button("Kitbash", asking.ask(who.id, 0), Style.MAIN),
        ]
        if who
        else []
    )
    ready = [
        Option(thing.name, thing.id, f"{pickers.whose(view, holder)}, {pickers.uses_left(thing)}")
        for holder, thing in waiting.kitbashes(view.game)
        if view.is_gm
    ]
    return panel(
        "🔧 Kitbashes",
        "",
        *paged(rows or ["Nothing is being rigged, and nothing is ready."], at, overview_page),
        Menu("Use one…", controls.use_one(), ready[:MENU_OPTIONS]),
        asking.recipe_menu(view),
        *in_rows([*own, TABLE]),
    )


overview_page = page("kb.list", overview)


def _state(view: Viewpoint, request: Request) -> str:
    if request.stage is Stage.BUILDING:
        return f"building, {timing.name_time(view, timing.seconds_left(view, request))} to go"
    needs_gm = request.stage in (Stage.REQUESTED, Stage.BOTCHED)
    return "waiting for the GM" if needs_gm else "waiting for its roll"
