"""The first page of `/table`: a character's for a player, and the whole party's for a GM."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules.basics.text import escape
from bot.rules.core import Entry, Event, Viewpoint, waiting
from bot.rules.core.times import name_clock
from bot.rules.model import Character
from bot.rules.turns import order
from bot.ui.drawing.controls import opener
from bot.ui.drawing.messages import (
    Button,
    Message,
    Style,
    fit,
    lines,
    packed,
    paginate,
    panel,
    stacked,
)
from bot.ui.screens import characters, history, pickers, thing_page, things, tracker
from bot.ui.screens.games import screens_of
from bot.ui.screens.kitbash import asking
from bot.ui.screens.navigation import TABLE, character_page, fight_page, prep_page, table
from bot.ui.screens.table import fight, gm_tools, prep, story, waiting_list

NEWS_LINES = 3

_NEWS_BUDGET = 180
_ROSTER_BUDGET = 1200
_GLANCE_BUDGET = 1000


@table.shows
def home(view: Viewpoint) -> Message:
    return with_news(view, ())


def with_news(view: Viewpoint, news: Sequence[Entry]) -> Message:
    """`news` has one entry more than is shown, if more has happened since their last move."""
    if view.is_gm:
        return _for_gm(view)
    since = _news(news)
    acting = (who for who in view.living if who.player == view.actor.id and view.has_turn(who.id))
    if who := next(acting, None) or view.active_character():
        return _for_character(view, who, since)
    create = Button("Create a character", characters.new_character(0), Style.MAIN)
    return panel(
        escape(view.setup.name),
        view.rules.title,
        "You have no character in play.",
        since,
        [create, story.LOG],
    )


@character_page.shows
def _character(view: Viewpoint, character: int) -> Message:
    return _for_character(view, view.character(character), "")


def _news(news: Sequence[Entry]) -> str:
    latest = paginate([entry.text for entry in reversed(news[-NEWS_LINES:])], _NEWS_BUDGET)[0]
    heading = "**Since your last move**" + " (more in Log)" * (len(latest) < len(news))
    return lines(heading, *(f"-# {line}" for line in reversed(latest))) if latest else ""


def character_step(view: Viewpoint, event: Event) -> Message:
    return _character(view, event.subject)


def _open(view: Viewpoint, id: int) -> Message:
    return (
        _character(view, id) if isinstance(view.target(id), Character) else fight.foe_page(view, id)
    )


_open_one = opener("table.pick", _open)


def _for_character(view: Viewpoint, who: Character, news: str) -> Message:
    game, turns = screens_of(view), view.encounter.turns
    own = [item for item in view.game.pending if who.id in waiting.characters_of(item)]
    can_roll = not who.sheet.plight() and not any(one.part.CHOICE for one in view.perils(who))
    has_turn, ground = view.has_turn(who.id), len(view.game.ground)
    is_unseated = turns and who == view.active_character() and not order.seat_of(turns, who.id)
    offered = [
        *characters.quick_start_button(view, who),
        *([tracker.ACT] if has_turn and can_roll else []),
        *(
            [Button("Roll", thing_page.use(who.id, 0), Style.MAIN)]
            if can_roll and not has_turn
            else []
        ),
        *([] if who.sheet.plight() else [Button("Kitbash", asking.ask(who.id, 0), Style.MAIN)]),
        *(tracker.end_turn_button(view) if has_turn else []),
        *([Button("Join the turns", tracker.join(turns.id))] if turns and is_unseated else []),
        *(thing_page.ready_buttons(view, who) if can_roll else []),
    ]
    pages = [
        Button("Sheet", characters.sheet_page(who.id)),
        *(
            [Button(f"Ground ({ground})", things.ground_page(who.id))]
            if ground and not who.sheet.plight()
            else []
        ),
        *([Button("Hit", gm_tools.hit_page(who.id))] if view.is_gm else []),
        Button("More…", story.character_extras(who.id)),
        *([TABLE] if view.is_gm or who != view.active_character() else [story.LOG]),
    ]
    drawn = panel(
        escape(who.name),
        characters.status_of(view, who),
        fit([row for row in (game.glance or game.sheet_lines)(view, who) if row], _GLANCE_BUDGET),
        news,
        _turn_line(view),
        waiting_list.of_items(view, own),
        *packed([*game.under_sheet(view, who), offered]),
        thing_page.things_menu(view, who),
        *(game.tending(view, who) if view.is_gm else ()),
        pages,
    )
    return replace(drawn, picture=who.portrait)


def _turn_line(view: Viewpoint) -> str:
    turns = view.encounter.turns
    return tracker.title(view, turns) if turns else ""


def _for_gm(view: Viewpoint) -> Message:
    party, turns = view.company, view.encounter.turns
    roster = [_party_line(view, who) for who in party] or ["Nobody has made a character yet."]
    tools = [
        *([Button("Call a roll", gm_tools.call_page(), Style.MAIN)] if party else []),
        *([Button("Hit", gm_tools.hit_page(0))] if view.targets else []),
        *([Button("Award", gm_tools.award_page())] if view.game.players else []),
    ]
    pages = [
        Button("Fight", fight_page()),
        Button("Ground", things.ground_page(0)),
        Button("Prep", prep_page()),
        Button("Story", story.story_page()),
        *([Button("Undo…", history.ask_undo())] if view.campaign.step else []),
    ]
    everyone = pickers.people_options(
        view, [*party, *view.foes, *(w for w in view.living if w not in party)]
    )
    return panel(
        escape(view.setup.name),
        _turn_line(view) or f"{view.rules.title} · {name_clock(view.game.clock)}",
        fit([*roster, *fight.foe_lines(view)], _ROSTER_BUDGET, " in the menu"),
        waiting_list.for_gm(view),
        [
            *([tracker.ACT] if turns and turns.current else []),
            *tracker.end_turn_button(view),
            *prep.loot_buttons(view, view.encounter.scenes),
        ],
        tools,
        pages,
        *stacked("Open a sheet…", _open_one, [*everyone, *fight.reserve_options(view)]),
        *([] if turns else [prep.start_menu(view)]),
    )


def _party_line(view: Viewpoint, who: Character) -> str:
    points = f"⭐{view.points_of(who.player)}"
    notes = [points, screens_of(view).state(view, who), *tracker.notes_on(view, who)]
    owner = view.namesakes_owner(who)
    return f"{who}{f' ({owner})' if owner else ''} · {' · '.join(filter(None, notes))}"
