"""Which function draws each kind of card."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from bot.rules.core import Viewpoint
from bot.rules.core.waiting import Subject
from bot.rules.model import Approval, Call, Request, Thing, Turns
from bot.ui.drawing.messages import PAGE_BUDGET, Accent, Message, fit
from bot.ui.screens import (
    kitbash,
    requests,
    rolls,
    tracker,
)
from bot.ui.screens.games import screens_of

_CARDS: Mapping[type, Callable[[Viewpoint, Any], Message]] = {
    Request: kitbash.request_card,
    Thing: kitbash.ready_card,
    Approval: requests.approval_card,
    Call: rolls.call_card,
    Turns: tracker.tracker_card,
}


def draw(view: Viewpoint, subject: Subject) -> Message:
    screen = _CARDS.get(type(subject)) or screens_of(view).cards[type(subject)]
    return replace(screen(view.public(), subject), card=subject.id)


def gone(card: int, last_words: list[str]) -> Message:
    return Message([fit(last_words, PAGE_BUDGET) or "This is over."], Accent.QUIET, card=card)
