"""Counting slots: what a pool holds, what it amounts to, and how heavy a character is."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.core import names
from bot.rules.core.events import Topic
from bot.rules.core.move import Move
from bot.rules.core.names import Ref
from bot.rules.model import Pool, Sheet, SlotSheet, Thing
from bot.rules.things import inventory

_POOL_WORDS = {"kit": Pool.KIT, "shit": Pool.SHIT, "stuff": Pool.SHIT}


def read_pool(typed: str) -> Pool:
    return names.pick_word(
        {word.title(): pool for word, pool in _POOL_WORDS.items()}, typed, "a pool"
    )


def capacity(sheet: Sheet, pool: Pool) -> int:
    assert isinstance(sheet, SlotSheet)
    return sheet.kit_slots if pool is Pool.KIT else sheet.shit_slots


def own_slots_filled(things: Iterable[Thing], pool: Pool) -> int:
    return sum(thing.slots for thing in things if thing.pool is pool and thing.inside is None)


def amount(things: Iterable[Thing], pool: Pool) -> int:
    """What you roll under: the slots that a pool's unbroken things fill, at any depth."""
    return sum([thing.slots for thing in things if thing.pool is pool and not thing.broken])


def total(things: Iterable[Thing]) -> int:
    """What slows you down: every filled slot, broken and nested ones too."""
    return sum([thing.slots for thing in things])


def check_sheet(sheet: Sheet) -> None:
    for pool in Pool:
        limits.POOL_SLOTS.require(capacity(sheet, pool))


def resize(move: Move, character: Ref | None, pool: str, count: int) -> None:
    move.require_gm("change a character's slots")
    who = move.controlled(character)
    if not isinstance(who.sheet, SlotSheet):
        raise Refusal(f"Characters in {move.rules.title} have no slots. Use `/character edit`.")
    resized = read_pool(pool)
    sheet = replace(who.sheet, **{f"{resized}_slots": limits.POOL_SLOTS.require(count)})
    inventory.require_fitting(move, move.change(who, sheet=sheet))
    move.say(Topic.CHARACTERS, f"{who} now has {count} {resized.title()} slots.", who)
