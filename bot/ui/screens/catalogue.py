"""Which function draws each kind of card, and each next step."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from bot.rules.core.events import NextStep
from bot.rules.core.viewpoint import Viewpoint
from bot.rules.core.waiting import Subject
from bot.rules.model import Approval, Call, Request, Thing, Turns
from bot.ui.drawing.messages import PAGE_BUDGET, Accent, Message, fit
from bot.ui.errands import history
from bot.ui.path.host import Catalogue
from bot.ui.screens import (
    campaign,
    characters,
    house_rules,
    kitbash,
    requests,
    rolls,
    things,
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


def _card(view: Viewpoint, subject: Subject) -> Message:
    draw = _CARDS.get(type(subject)) or screens_of(view).cards[type(subject)]
    return replace(draw(view.public(), subject), card=subject.id)


def _gone(card: int, last_words: list[str]) -> Message:
    return Message([fit(last_words, PAGE_BUDGET) or "This is over."], Accent.QUIET, card=card)


CATALOGUE = Catalogue(
    _card,
    _gone,
    {
        NextStep.FIRST_CHARACTER: campaign.welcome_step,
        NextStep.AWARD: campaign.award_step,
        NextStep.HOUSE_RULES: lambda view, _: house_rules.house_rules_panel(view),
        NextStep.UNDO_MORE: history.undo_more_step,
        NextStep.GAMES_OWN: lambda view, event: screens_of(view).own_step(view, event),
        NextStep.EQUIP: characters.equip_step,
        NextStep.NEW_CHARACTER: characters.death_step,
        NextStep.LOOT: things.loot_step,
        NextStep.PANEL: rolls.roll_panel,
        NextStep.ROLL: rolls.roll_step,
        NextStep.PEEK: rolls.peek_step,
        NextStep.KEEP: kitbash.keep_step,
        NextStep.TURN: tracker.turn_step,
        NextStep.END_CHOICE: tracker.ending_question,
    },
)
