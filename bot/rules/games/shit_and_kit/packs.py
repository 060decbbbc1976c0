"""Quick start: one thing from each table, and some coins."""

from functools import cache
from typing import Any

from bot.rules.basics import limits
from bot.rules.core import Move, data
from bot.rules.core.ruleset import Outfit
from bot.rules.model import Character
from bot.rules.things import paste


def outfit(move: Move, who: Character) -> Outfit:
    packs, design = _packs(), move.rules.gear.design
    things = [design(move, move.roll_on(table["things"])) for table in packs["table"]]
    # The coins go with the smaller pool, which leaves Kit room for a kitbash and some loot.
    coins = paste.read_list(move, f"Shit:\n{move.roll_on(packs['coins'])}", limits.CARRIED)
    return Outfit(who.sheet, [*things, *coins])


@cache
def _packs() -> dict[str, Any]:
    return data.read(__package__, "packs")
