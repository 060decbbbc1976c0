"""Putting an effect on somebody, and ending one."""

from bot.rules.basics import limits
from bot.rules.basics.text import plural
from bot.rules.core import Move, Viewpoint
from bot.rules.turns import effects
from bot.ui.drawing.controls import form, menu
from bot.ui.drawing.messages import Button, Field, Form, Menu, Option
from bot.ui.screens.navigation import to_table

_TURNS = (1, 2, 3, 4, 5, 10)


def add_button(bearer: int) -> Button:
    return Button("Effect…", _add(bearer))


def end_menu(view: Viewpoint, bearer: int) -> Menu:
    borne = [Option(one.name, one.id) for one in effects.borne_by(view, bearer)]
    return Menu("End an effect…", _end(bearer), borne)


def _form(view: Viewpoint, bearer: int) -> Form:
    name = effects.bearers_named(view, bearer)[0].name
    lengths = [Option(plural(turns, "turn"), turns) for turns in _TURNS]
    fields = [
        Field("name", "Effect", example="Poisoned", longest=limits.NAME.most),
        Field(
            "turns",
            "For how long",
            hint="Left blank, until the Encounter ends.",
            required=False,
            options=lengths,
        ),
    ]
    return Form(f"An effect on {name}", _add(bearer), fields)


@form("effect.add", _form, then=to_table)
def _add(move: Move, answers: dict[str, str], bearer: int) -> None:
    effects.add(move, bearer, answers["name"], int(answers["turns"] or 0) or None)


@menu("effect.end", then=to_table)
def _end(move: Move, values: list[str], bearer: int) -> None:
    effects.remove(move, bearer, int(values[0]))
