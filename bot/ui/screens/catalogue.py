"""Which function draws each kind of card, and each next step."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from bot.rules.core.events import NextStep
from bot.rules.core.viewpoint import Viewpoint
from bot.rules.core.waiting import Subject
from bot.rules.model import Approval, Call, Death, Foe, Hit, Request, Thing, Turns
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
from bot.ui.screens.games import open_adventure, shit_and_kit

_CARDS: Mapping[type, Callable[[Viewpoint, Any], Message]] = {
    Request: kitbash.request_card,
    Thing: kitbash.ready_card,
    Approval: requests.approval_card,
    Hit: shit_and_kit.hit_card,
    Death: open_adventure.death_card,
    Foe: open_adventure.challenge_card,
    Call: rolls.call_card,
    Turns: tracker.tracker_card,
}


def _card(view: Viewpoint, subject: Subject) -> Message:
    return replace(_CARDS[type(subject)](view.public(), subject), card=subject.id)


def _gone(card: int, last_words: list[str]) -> Message:
    return Message([fit(last_words, PAGE_BUDGET) or "This is over."], Accent.QUIET, card=card)


CATALOGUE = Catalogue(
    _card,
    _gone,
    {
        NextStep.FIRST_CHARACTER: campaign.welcome_step,
        NextStep.AWARD: campaign.award_step,
        NextStep.HOUSE_RULES: house_rules.house_rules_step,
        NextStep.UNDO_MORE: history.undo_more_step,
        NextStep.BREATH: open_adventure.breath_step,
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
