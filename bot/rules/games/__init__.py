"""The games that a campaign can play. The first is the default."""

from collections.abc import Mapping

from bot.rules.core import names
from bot.rules.core.ruleset import Ruleset
from bot.rules.games import open_adventure, shit_and_kit
from bot.rules.model import Campaign

RULESETS = {rules.key: rules for rules in (shit_and_kit.RULESET, open_adventure.RULESET)}


def read_ruleset(typed: str | None) -> Ruleset:
    if typed is None:
        return next(iter(RULESETS.values()))
    titles = {rules.title: key for key, rules in RULESETS.items()}
    return RULESETS[
        names.pick_word({key: key for key in RULESETS} | titles, typed, "a game I know")
    ]


def glossary(campaign: Campaign | None) -> Mapping[str, str]:
    """The words that this table uses in place of its game's terms."""
    if campaign is None:
        return {}
    switches, on = RULESETS[campaign.setup.ruleset].switches, campaign.game.house.switches
    return {term: word for name in on for term, word in switches[name].glossary.items()}
