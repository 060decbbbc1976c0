"""Coins. A slot of them is one thing, and in each place they fill as few slots as they can.

Slots whose parts are equal make up one purse. Coins never pass between purses or containers
by themselves.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.text import read_name, shorten
from bot.rules.core.names import fold, unhinted
from bot.rules.model import Thing, coins_in, replacing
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


def slots_of(things: Iterable[Thing], *parts: ThingPart | None) -> list[Thing]:
    return [thing for thing in things if thing.coins and thing.part in parts]


def describe(coins: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in sorted(coins.items()) if count)


def purse(coins: Mapping[str, int], part: ThingPart | None, id: int = 0) -> Thing:
    return _holding(Thing(id, "", part), coins)


def slots_needed(coins: Counter[str], per_slot: int) -> int:
    return -(-coins.total() // per_slot)


def split(coins: Counter[str], per_slot: int) -> Iterator[Counter[str]]:
    while coins:
        yield (slot := _first(coins, per_slot))
        coins = coins - slot


def packed(things: Sequence[Thing], per_slot: int) -> tuple[Thing, ...]:
    """Each purse's coins in each place, in its first slots. Emptied ones go."""
    places: defaultdict[object, list[Thing]] = defaultdict(list)
    for thing in things:
        if thing.coins:
            places[thing.part, thing.inside].append(thing)
    contents = {place: split(coins_in(slots), per_slot) for place, slots in places.items()}
    kept = []
    for thing in things:
        if not thing.coins:
            kept.append(thing)
        elif coins := next(contents[thing.part, thing.inside], None):
            kept.append(_holding(thing, coins))
    return tuple(kept)


def topped_up(
    things: tuple[Thing, ...], part: ThingPart | None, more: Counter[str], per_slot: int
) -> tuple[tuple[Thing, ...], Counter[str]]:
    """With as many more coins as the purse's slots have room for, and those left over."""
    for slot in slots_of(things, part):
        held = coins_in([slot])
        if added := _first(more, per_slot - held.total()):
            things, more = replacing(things, _holding(slot, held + added)), more - added
    return things, more


def less(things: Sequence[Thing], slots: Sequence[Thing], name: str, count: int) -> list[Thing]:
    """With so many coins taken out of these slots, in order."""
    left = {}
    for slot in slots:
        held = coins_in([slot])
        paid = min(count, held[name])
        left[slot.id], count = held - Counter({name: paid}), count - paid
    return [
        _holding(one, left[one.id]) if one.id in left else one
        for one in things
        if left.get(one.id, True)
    ]


def _first(coins: Counter[str], count: int) -> Counter[str]:
    taken: Counter[str] = Counter()
    for name, held in sorted(coins.items()):
        taken[name] = min(held, count - taken.total())
    return +taken


def _holding(thing: Thing, coins: Mapping[str, int]) -> Thing:
    name = shorten(describe(coins), limits.NAME.most)
    return replace(thing, name=name, coins=tuple(sorted(coins.items())))
