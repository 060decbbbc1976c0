"""Open Adventure, by Marc Tassin and Mechanical Muse."""

from bot.rules.open_adventure import checks, gear, harm, sheets, turns
from bot.rules.ruleset import Ruleset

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
