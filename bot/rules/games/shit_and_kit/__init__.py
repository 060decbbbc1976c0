"""Shit & Kit: you are what you carry."""

from bot.rules.core.ruleset import Ruleset
from bot.rules.games.shit_and_kit import checks, gear, harm, slots, turns
from bot.rules.model import SlotSheet

RULESET = Ruleset(
    key="shit-and-kit",
    title="Shit & Kit",
    new_sheet=SlotSheet,
    check_sheet=slots.check_sheet,
    players_edit_sheets=False,
    checks=checks,
    gear=gear,
    turns=turns,
    harm=harm,
)
