"""Open Adventure, by Marc Tassin and Mechanical Muse."""

from bot.rules.core.ruleset import Ruleset
from bot.rules.games.open_adventure import checks, gear, harm, sheets, turns

RULESET = Ruleset(
    key="open-adventure",
    title="Open Adventure",
    new_sheet=sheets.new_sheet,
    check_sheet=sheets.check_sheet,
    players_edit_sheets=True,
    checks=checks,
    gear=gear,
    turns=turns,
    harm=harm,
)
