"""Counting slots: what a pool holds, what it amounts to, and how heavy a character is."""

from collections import Counter
from collections.abc import Iterable
from typing import cast

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import plural
from bot.rules.core import Move, Ref, Topic, Viewpoint, names
from bot.rules.games.shit_and_kit.parts import SHIT, TITLE, Item, Pool, SlotSheet
from bot.rules.model import Thing
from bot.rules.model.parts import Sheet
from bot.rules.things import carrying, coins, inventory


def pools(view: Viewpoint) -> list[Pool]:
    """Empty in a campaign of another game, where this one's commands can still be typed."""
    return list(Pool) if view.rules.title == TITLE else []


def read_pool(typed: str) -> Pool:
    return names.pick_word({"Kit": Pool.KIT, SHIT: Pool.SHIT, "Stuff": Pool.SHIT}, typed, "a pool")


def capacity(sheet: Sheet, pool: Pool) -> int:
    assert isinstance(sheet, SlotSheet)
    return sheet.kit_slots if pool is Pool.KIT else sheet.shit_slots


def total(things: Iterable[Thing], pool: Pool | None = None) -> int:
    """Every filled slot, broken and nested ones too. Both pools together slow you down."""
    usual = Item()  # `Item.of` for each would treble the cost of a roster
    items = cast("list[Item]", [thing.part or usual for thing in things])
    return sum([item.slots for item in items if pool is None or item.pool is pool])


def own_slots_filled(things: Iterable[Thing], pool: Pool) -> int:
    return total([thing for thing in things if thing.inside is None], pool)


def free(sheet: Sheet, things: Iterable[Thing], pool: Pool) -> int:
    return capacity(sheet, pool) - own_slots_filled(things, pool)


def amount(things: Iterable[Thing], pool: Pool) -> int:
    """What you roll under: the slots that a pool's unbroken things fill, at any depth."""
    return total([thing for thing in things if not thing.broken], pool)


def filled(things: Iterable[Thing]) -> Counter[int]:
    """The slots taken in each container."""
    taken: Counter[int] = Counter()
    for thing in things:
        if thing.inside is not None:
            taken[thing.inside] += Item.of(thing).slots
    return taken


def resize(move: Move, character: Ref | None, pool: str, count: int) -> None:
    move.require_gm("change a character's slots")
    who = move.controlled(character)
    if not isinstance(who.sheet, SlotSheet):
        raise Refusal(f"Characters in {move.rules.title} have no slots. Use `/character edit`.")
    resized = read_pool(pool)
    sheet = replace(who.sheet, **{f"{resized}_slots": limits.POOL_SLOTS.require(count)})
    inventory.require_fitting(move, move.change(who, sheet=sheet))
    move.say(Topic.CHARACTERS, f"{who} now has {plural(count, f'{resized.word} slot')}.", who)


def shift_coins(move: Move, moved: coins.Sum, pool: str, character: Ref | None = None) -> None:
    """Into this pool, from the other."""
    if not pools(move):
        raise Refusal(f"Coins in {move.rules.title} have no pools. `/coins give` hands them over.")
    who, target = inventory.parting(move, character), read_pool(pool)
    source = next(other for other in Pool if other is not target)
    taken = coins.take_out(move, who, replace(moved, purse={"pool": source}))
    carrying.receive(move, who, (Item.change(taken, pool=target),), any_purse=False)
    move.say(Topic.ITEMS, f"{who} moves {taken} into {target.word}.", who)
