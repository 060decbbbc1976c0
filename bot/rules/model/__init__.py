"""Everything that is stored of a campaign, as immutable values. This is the document format."""

from bot.rules.model.base import Named, Record, replacing, without
from bot.rules.model.campaign import Campaign, Game, HouseRules, Player, Spared, Step
from bot.rules.model.characters import AdventureSheet, Character, Sheet, SlotSheet, Status
from bot.rules.model.checks import Addend, Approach, Check, Die, Outcome, Panel, Roll, Terms
from bot.rules.model.encounter import Effect, Encounter, Foe, Seat, Turns
from bot.rules.model.pending import Approval, Call, Death, Hit, Pending, Request, Stage, Wish
from bot.rules.model.setup import Setup
from bot.rules.model.things import GROUND, Aspect, Kind, Pool, Rigged, Thing

__all__ = [
    "GROUND",
    "Addend",
    "AdventureSheet",
    "Approach",
    "Approval",
    "Aspect",
    "Call",
    "Campaign",
    "Character",
    "Check",
    "Death",
    "Die",
    "Effect",
    "Encounter",
    "Foe",
    "Game",
    "Hit",
    "HouseRules",
    "Kind",
    "Named",
    "Outcome",
    "Panel",
    "Pending",
    "Player",
    "Pool",
    "Record",
    "Request",
    "Rigged",
    "Roll",
    "Seat",
    "Setup",
    "Sheet",
    "SlotSheet",
    "Spared",
    "Stage",
    "Status",
    "Step",
    "Terms",
    "Thing",
    "Turns",
    "Wish",
    "replacing",
    "without",
]
