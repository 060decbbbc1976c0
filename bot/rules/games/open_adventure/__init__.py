"""Open Adventure, by Marc Tassin and Mechanical Muse."""

from bot.rules.core.ruleset import Ruleset
from bot.rules.games.open_adventure import checks, gear, harm, parts, sheets, turns

RULESET = Ruleset(
    key="open-adventure",
    title="Open Adventure",
    parts=(sheets.AdventureSheet, *parts.PARTS),
    new_sheet=sheets.new_sheet,
    hit=harm.hit,
    checks=checks.ActionChecks(),
    turns=turns.ByReaction(),
    gear=gear.ArmsAndArmor(),
)
