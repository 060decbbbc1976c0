"""Everything that is stored of a campaign, as immutable values. This is the document format."""

# mypy: implicit-reexport
# ruff: noqa: F401

from bot.rules.model.base import Named, Record, replacing, without
from bot.rules.model.campaign import Campaign, Game, HouseRules, Player, Recipe, Spared, Step
from bot.rules.model.characters import Character, Status
from bot.rules.model.checks import Addend, Approach, Check, Deed, Die, Outcome, Panel, Roll, Terms
from bot.rules.model.encounter import ON_CALL, Effect, Encounter, Foe, Opening, Seat, Turns
from bot.rules.model.library import NO_LIBRARY, Favourite, Library, Placing, Scene, Sort, Template
from bot.rules.model.pending import Approval, Call, Pending, Peril, Request, Stage, Wish
from bot.rules.model.setup import Setup
from bot.rules.model.things import GROUND, Rigged, Thing, coins_in
