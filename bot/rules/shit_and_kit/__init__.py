"""Shit & Kit: you are what you carry."""

from bot.rules.model import SlotSheet
from bot.rules.ruleset import Ruleset
from bot.rules.shit_and_kit import checks, gear, harm, slots, turns

RULESET = Ruleset(
    "shit-and-kit", "Shit & Kit", SlotSheet, slots.check_sheet, checks, gear, turns, harm
)
