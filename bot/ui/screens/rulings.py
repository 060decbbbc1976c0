"""The GM's buttons under a roll that hit, or that broke a kitbash."""

from bot.rules.basics import limits
from bot.rules.basics.text import bold
from bot.rules.core import Event, Move, Viewpoint
from bot.rules.model import Opening
from bot.rules.things import openings
from bot.ui.drawing.controls import button, form
from bot.ui.drawing.messages import Button, Field, Form, Message, Style, panel
from bot.ui.screens.navigation import TABLE, to_table

_land = button("roll.land", openings.land_hit, amends=True, then=to_table)
_let_pass = button("roll.pass", openings.let_pass, then=to_table)


def _side_effect_form(view: Viewpoint, roll: int) -> Form:
    cause = openings.awaiting_gm(view, roll).cause
    field = Field(
        "side_effect", "What else goes wrong?", hint="The table sees it.", longest=limits.NOTE.most
    )
    return Form(f"{cause} fails", _side_effect(roll), [field])


@form("roll.side-effect", _side_effect_form, amends=True, then=to_table)
def _side_effect(move: Move, answers: dict[str, str], roll: int) -> None:
    openings.name_side_effect(move, roll, answers["side_effect"])


def buttons(view: Viewpoint, roll: int) -> list[Button]:
    if (opening := openings.after(view, roll)) is None:
        return []
    if not opening.is_mishap:
        return [Button("Land the hit", _land(roll), Style.DANGER)]
    amount = f" of {opening.missed_by}" if view.rules.foes.HIT_AMOUNTS else ""
    return [
        Button("Side effect…", _side_effect(roll)),
        Button(f"Land a hit{amount}", _land(roll), Style.DANGER),
    ]


def ruling_step(view: Viewpoint, event: Event) -> Message:
    return Message([event.text, buttons(view, event.subject)])


def _summary(view: Viewpoint, opening: Opening) -> str:
    who = view.anyone(opening.character)
    if opening.is_mishap:
        return f"{who}'s {bold(opening.cause)} broke on a Critical Failure"
    return f"{who} succeeded against {view.target(opening.victim)}"


def ruling_page(view: Viewpoint, roll: int) -> Message:
    text = f"{_summary(view, openings.awaiting_gm(view, roll))}."
    return panel(
        "Your ruling",
        "",
        text,
        [*buttons(view, roll), Button("Let it pass", _let_pass(roll)), TABLE],
    )
