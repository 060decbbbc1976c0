"""What waits, as a button for each or, if there are many, a menu."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.rules.basics.text import shorten
from bot.rules.campaign import nudges
from bot.rules.core import Event, Viewpoint
from bot.rules.model import Approval, Call, Opening, Pending, Peril, Request, Stage
from bot.rules.things import openings
from bot.ui.drawing.controls import button, opener
from bot.ui.drawing.messages import MENU_OPTIONS, Block, Button, Menu, Message, Option, Style
from bot.ui.screens import cards, rulings
from bot.ui.screens.kitbash.controls import card_page
from bot.ui.screens.navigation import TABLE

_BUTTONS = 3
_STAGES = {
    Stage.REQUESTED: "requested",
    Stage.OFFERED: "to roll",
    Stage.BUILDING: "building",
    Stage.CRAFTING: "to roll",
    Stage.BOTCHED: "failed",
}

_skip = button("skip", nudges.skip)


class _Waiting(NamedTuple):
    id: int
    emoji: str
    label: str


@card_page.shows
def _open(view: Viewpoint, id: int) -> Message:
    return (
        rulings.ruling_page(view, id) if openings.after(view, id) else cards.private_copy(view, id)
    )


_open_one = opener("card.pick", _open)


def for_gm(view: Viewpoint) -> Block:
    found = [_of_card(view, item) for item in view.game.pending]
    return _listed([*found, *(_of_opening(view, one) for one in openings.standing(view))])


def of_items(view: Viewpoint, items: Iterable[Pending]) -> Block:
    return _listed([_of_card(view, item) for item in items])


def skip_step(view: Viewpoint, event: Event) -> Message:
    assert event.card
    if nudges.can_skip(view, event.card):
        return Message([event.text, [Button("Skip", _skip(event.subject), Style.MAIN), TABLE]])
    return Message([event.text, [Button("Settle it", card_page(event.card), Style.MAIN), TABLE]])


def _listed(found: Sequence[_Waiting]) -> Block:
    if len(found) <= _BUTTONS:
        return [Button(one.label, card_page(one.id), Style.MAIN, one.emoji) for one in found]
    options = [Option(f"{one.emoji} {one.label}", one.id) for one in found[:MENU_OPTIONS]]
    return Menu(f"⏳ {len(found)} things are waiting…", _open_one(0), options)


def _of_opening(view: Viewpoint, opening: Opening) -> _Waiting:
    who, victim = view.anyone(opening.character), view.target(opening.victim)
    assert victim
    if opening.is_mishap:
        return _Waiting(opening.id, "⚖️", f"{_short(opening.cause)} broke")
    return _Waiting(opening.id, "⚖️", f"{_short(who.name)} on {_short(victim.name)}")


def _short(name: str) -> str:
    return shorten(name, 18)


def _of_card(view: Viewpoint, item: Pending) -> _Waiting:
    if isinstance(item, Call):
        what = item.reason or view.rules.checks.name_difficulty(item.terms.difficulty or 0)
        return _Waiting(item.id, "🎲", f"Called: {_short(what)}")
    who = _short(view.anyone(item.character).name)
    match item:
        case Request():
            return _Waiting(item.id, "🔧", f"{_short(item.name)}: {_STAGES[item.stage]}")
        case Approval():
            return _Waiting(item.id, "🎒", f"{who} asks: {_short(item.things[0].name)}")
        case Peril():
            return _Waiting(item.id, "💥", f"{who}'s {item.part.NOUN}")
