"""Which function draws each kind of card, and each next step."""

from collections.abc import Callable, Mapping
from typing import Any

from bot.rules.events import Offer
from bot.rules.model import Approval, Call, Death, Foe, Hit, Request, Thing, Turns
from bot.rules.view import View
from bot.rules.waiting import Subject
from bot.ui.cards import (
    campaign,
    characters,
    history,
    kitbash,
    open_adventure,
    requests,
    rolls,
    shit_and_kit,
    things,
    tracker,
)
from bot.ui.drawing import PAGE_BUDGET, Accent, Message, fit
from bot.ui.host import Catalogue

_CARDS: Mapping[type, Callable[[View, Any], Message]] = {
    Request: kitbash.request_card,
    Thing: kitbash.ready_card,
    Approval: requests.approval_card,
    Hit: shit_and_kit.hit_card,
    Death: open_adventure.death_card,
    Foe: open_adventure.challenge_card,
    Call: rolls.call_card,
    Turns: tracker.tracker_card,
}


def _card(view: View, subject: Subject) -> Message:
    return _CARDS[type(subject)](view, subject)


def _gone(card: int, last_words: list[str]) -> Message:
    return Message([fit(last_words, PAGE_BUDGET) or "This is over."], Accent.QUIET, card=card)


CATALOGUE = Catalogue(
    _card,
    _gone,
    {
        Offer.FIRST_CHARACTER: campaign.welcome_offer,
        Offer.AWARD: campaign.award_offer,
        Offer.HOUSE_RULES: campaign.house_rules_offer,
        Offer.UNDO_MORE: history.undo_more_offer,
        Offer.BREATH: open_adventure.breath_offer,
        Offer.EQUIP: characters.equip_offer,
        Offer.NEW_CHARACTER: characters.death_offer,
        Offer.LOOT: things.loot_offer,
        Offer.PANEL: rolls.roll_panel,
        Offer.ROLL: rolls.roll_offer,
        Offer.PEEK: rolls.peek_offer,
        Offer.KEEP: kitbash.keep_offer,
        Offer.TURN: tracker.turn_offer,
        Offer.END_CHOICE: tracker.ending_question,
    },
)
