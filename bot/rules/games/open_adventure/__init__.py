"""Open Adventure, by Marc Tassin and Mechanical Muse."""

from bot.rules.core.ruleset import Ruleset, Switch
from bot.rules.games.open_adventure import checks, gear, harm, npcs, parts, sheets, starters, turns

RULESET = Ruleset(
    key="open-adventure",
    title="Open Adventure",
    parts=(sheets.AdventureSheet, *parts.PARTS),
    new_sheet=sheets.new_sheet,
    hit=harm.hit,
    checks=checks.ActionChecks(),
    turns=turns.ByReaction(),
    gear=gear.ArmsAndArmor(),
    foes=npcs.StatBlocks(),
    outfit=starters.outfit,
    switches={
        parts.SECRET_POINTS: Switch("Only GMs see an NPC's Challenge Points"),
        parts.FLAT_EFFECT: Switch("An NPC's listed Effect is flat, whatever its margin"),
    },
)
