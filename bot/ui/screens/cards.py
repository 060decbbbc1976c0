"""Which function draws each kind of card."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from bot.rules.basics.refusal import TooLate
from bot.rules.core import Viewpoint, waiting
from bot.rules.core.waiting import Subject
from bot.rules.model import Approval, Call, Request, Thing, Turns
from bot.ui.drawing.messages import PAGE_BUDGET, Accent, Message, fit
from bot.ui.screens import requests, rolls, tracker
from bot.ui.screens.games import screens_of
from bot.ui.screens.kitbash import asking
from bot.ui.screens.kitbash import card as kitbash_card
from bot.ui.screens.navigation import TABLE
from bot.ui.screens.permitted import only_own

_CARDS: Mapping[type, Callable[[Viewpoint, Any], Message]] = {
    Request: kitbash_card.request_card,
    Thing: kitbash_card.ready_card,
    Approval: requests.approval_card,
    Call: rolls.call_card,
    Turns: tracker.tracker_card,
}


def draw(view: Viewpoint, subject: Subject) -> Message:
    screen = _CARDS.get(type(subject)) or screens_of(view).cards[type(subject)]
    return replace(screen(view.public(), subject), card=subject.id)


def private_copy(view: Viewpoint, card: int) -> Message:
    if (subject := waiting.cards(view.game).get(card)) is None:
        raise TooLate(card, "That is already settled.")
    return replace(only_own(view, draw(view, subject)), private=True, pinned=False).with_row(TABLE)


def gone(view: Viewpoint, card: int, last_words: list[str]) -> Message:
    text = fit(last_words, PAGE_BUDGET) or "This is over."
    return Message([text, asking.rig_again(view, card)], Accent.QUIET, card=card)
