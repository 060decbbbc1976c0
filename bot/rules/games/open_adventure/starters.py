"""Quick start: one of a few ready-made characters, with their gear."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from bot.rules.basics import limits
from bot.rules.core import Move, data
from bot.rules.core.ruleset import Outfit
from bot.rules.games.open_adventure import sheets
from bot.rules.games.open_adventure.parts import Aspect
from bot.rules.model import Character
from bot.rules.things import paste


def outfit(move: Move, who: Character) -> Outfit:
    """A reroll never gives the same again. A sheet that was filled in by hand is left as it is."""
    ready = [_sheet(starter) for starter in _starters()]
    starter = move.roll_on([one for one in _starters() if _sheet(one) != who.sheet])
    gear = [move.rules.gear.design(move, thing) for thing in starter["gear"]]
    things = [*gear, *paste.read_list(move, starter["coins"], limits.CARRIED)]
    if who.sheet not in (sheets.new_sheet(), *ready):
        return Outfit(who.sheet, things)
    return Outfit(_sheet(starter), things, f"a {starter['mo']}")


def _sheet(starter: Mapping[str, Any]) -> sheets.AdventureSheet:
    return sheets.AdventureSheet(
        starter["attributes"],
        starter["mo"],
        mo_defense=Aspect(starter["mo_defense"]),
        specializations=tuple(starter["specializations"]),
    )


@cache
def _starters() -> Any:
    return data.read(__package__, "starters")["starter"]
