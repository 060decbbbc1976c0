"""Coins. A slot of them is one thing, and they always fill as few slots as they can.

Slots whose parts are equal make up one purse. Coins never pass between purses by themselves.
"""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.text import read_name, shorten
from bot.rules.core.names import fold, unhinted
from bot.rules.model import Thing
from bot.rules.model.parts import ThingPart

USUAL_DENOMINATION = "gold"
DENOMINATIONS = {
    "gold": "gold", "gp": "gold", "silver": "silver", "sp": "silver", "copper": "copper",
    "cp": "copper", "platinum": "platinum", "pp": "platinum", "electrum": "electrum",
    "ep": "electrum", "g": "gold", "coin": "coins", "coins": "coins",
}  # fmt: skip


def read_denomination(typed: str) -> str:
    words = read_name(unhinted(fold(typed)), limits.DENOMINATION).split()
    if len(words) > 1 and words[-1] in ("coin", "coins", "piece", "pieces"):
        words.pop()
    name = " ".join(words)
    return DENOMINATIONS.get(name, name)


def total(things: Iterable[Thing]) -> Counter[str]:
    coins: Counter[str] = Counter()
    for thing in things:
        if thing.coins:
            coins.update(dict(thing.coins))
    return coins


def slots_of(things: Iterable[Thing], *parts: ThingPart | None) -> list[Thing]:
    return [thing for thing in things if thing.coins and thing.part in parts]


def describe(coins: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in sorted(coins.items()) if count)


def purse(coins: Mapping[str, int], part: ThingPart | None, id: int = 0) -> Thing:
    return _holding(Thing(id, "", part), coins)


def slots_needed(coins: Counter[str], per_slot: int) -> int:
    return -(-coins.total() // per_slot)


def split(coins: Counter[str], per_slot: int) -> list[dict[str, int]]:
    slots: list[dict[str, int]] = []
    room = 0
    for name, count in sorted(coins.items()):
        while count > 0:
            if not room:
                slots.append({})
                room = per_slot
            slots[-1][name] = taken = min(count, room)
            count, room = count - taken, room - taken
    return slots


def repack(
    things: Iterable[Thing], part: ThingPart | None, coins: Counter[str], per_slot: int
) -> tuple[Thing, ...]:
    """Spread `coins` over the purse's slots, which keep their places. Emptied ones go."""
    slots = iter(split(coins, per_slot))
    packed = []
    for thing in things:
        if not thing.coins or thing.part != part:
            packed.append(thing)
        elif contents := next(slots, None):
            packed.append(_holding(thing, contents))
    return tuple(packed)


def _holding(thing: Thing, coins: Mapping[str, int]) -> Thing:
    name = shorten(describe(coins), limits.NAME.most)
    return replace(thing, name=name, coins=tuple(sorted(coins.items())))
