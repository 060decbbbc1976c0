"""What is needed less often: the GM's page for the story, and a player's for the rest."""

from collections.abc import Callable

from bot.rules.basics import limits
from bot.rules.basics.refusal import TooLate
from bot.rules.basics.text import escape, plural, story_points
from bot.rules.campaign import characters, pinging, story, undo
from bot.rules.core import Move, Viewpoint, names, points, times
from bot.rules.core.times import DAY, HOUR, MINUTE, MONTH, WEEK, name_clock, name_span
from bot.ui.drawing.controls import Control, button, form, menu, page
from bot.ui.drawing.messages import (
    MENU_OPTIONS,
    Button,
    Field,
    Form,
    Menu,
    Message,
    Option,
    Style,
    in_rows,
    panel,
)
from bot.ui.screens import history, house_rules, pickers, tracker
from bot.ui.screens.characters import new_character
from bot.ui.screens.kitbash import overview as kitbash_list
from bot.ui.screens.navigation import TABLE, back, character_page, to_character, to_table
from bot.ui.screens.table import afflictions

_SPANS = (MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 4 * HOUR, 8 * HOUR, 12 * HOUR, DAY, WEEK, MONTH)

LOG = Button("Log", history.log_page(0, "", 0, 0, False))
_FOR_ANYONE = [
    Button("Kitbashes", kitbash_list.overview_page()),
    Button("Recap", history.recap()),
    Button("House rules", house_rules.house_page()),
]


def _story_page(view: Viewpoint, *_: object) -> Message:
    view.require_gm("move the story on")
    game, shown, is_quiet = view.game, _stamp(view), view.actor.id not in view.gms_on_call
    pings = Button("Ping me again" if is_quiet else "Don't ping me", _pings(is_quiet))
    can_change = view.actor.id in view.setup.gms and (is_quiet or pinging.can_go_quiet(view))
    return panel(
        "📖 The story",
        f"{name_clock(game.clock)} · session {game.session} · "
        f"{plural(game.encounters_ended, 'Encounter')} so far in this Adventure",
        [
            Button("Start a session", _start_session(shown), Style.MAIN),
            Button("End the Encounter", _end_encounter(shown)),
            *(
                [Button("End the Adventure", _end_adventure(shown))]
                if story.has_adventure(view)
                else []
            ),
        ],
        Menu("Pass time…", _pass_time(), [Option(name_span(span), span) for span in _SPANS]),
        [LOG, *_FOR_ANYONE],
        [Button("Play a character", new_character(0)), *([pings] if can_change else []), TABLE],
    )


def _stamp(view: Viewpoint) -> int:
    game = view.game
    return names.digest(game.session, game.encounters_ended, game.adventure_ended)


def _once(name: str, rule: Callable[[Move], None]) -> Control[[int]]:
    def unless_moved_on(move: Move, shown: int) -> None:
        if move.is_gm and shown != _stamp(move):
            raise TooLate(0, "The story has moved on since you saw this, so nothing was done.")
        rule(move)

    return button(name, unless_moved_on, then=to_table, fresh=_story_page)


story_page = page("story", _story_page)
_start_session = _once("story.session", story.start_session)
_end_encounter = _once("story.encounter", story.end_encounter)
_end_adventure = _once("story.adventure", story.end_adventure)
_pings = button("story.pings", pinging.set_own, then=_story_page)


@menu("story.time", then=_story_page)
def _pass_time(move: Move, values: list[str]) -> None:
    story.pass_time(move, times.name_span(int(values[0])))


def _extras(view: Viewpoint, character: int) -> Message:
    who, is_own = view.character(character), view.anyone(character).player == view.actor.id
    others = [
        one for one in view.living if is_own and one.player == who.player and one.id != who.id
    ]
    buttons = [
        *([Button("Spend a point…", _spend(character))] if view.points_of(who.player) else []),
        afflictions.add_button(character),
        *(
            [Button("Undo…", history.ask_undo())]
            if Move.trial(view).allows(undo.undoable_step)
            else []
        ),
        *([Button("Turn order", tracker.full_page())] if view.encounter.turns else []),
        *_FOR_ANYONE,
        *([Button("New character", new_character(0))] if is_own else []),
    ]
    return panel(
        escape(who.name),
        story_points(view.points_of(who.player)),
        afflictions.end_menu(view, character),
        Menu(
            "Play another character…",
            _switch(),
            pickers.people_options(view, others)[:MENU_OPTIONS],
        ),
        *in_rows([*buttons, back(character_page(character))]),
    )


character_extras = page("table.extras", _extras)


def _spend_form(view: Viewpoint, character: int) -> Form:
    view.character(character)
    reason = Field(
        "reason", "On what?", hint="Agree it with the GM first.", longest=limits.NOTE.most
    )
    return Form("Spend a Story Point", _spend(character), [reason])


@form("points.spend", _spend_form, then=to_character)
def _spend(move: Move, answers: dict[str, str], character: int) -> None:
    points.spend(move, 1, answers["reason"], move.character(character).player)


@menu("character.switch", then=to_table)
def _switch(move: Move, values: list[str]) -> None:
    characters.switch(move, int(values[0]))
