"""Putting things into and out of a holder's hands. No permissions here: the moves check those."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import NoRoom, Refusal
from bot.rules.basics.text import listing, plural
from bot.rules.core import Move, Ref, Viewpoint, names
from bot.rules.model import GROUND, Character, Thing, replacing, without
from bot.rules.model.parts import ThingPart
from bot.rules.things import nesting, purses

Bundle = tuple[Thing, ...]
"""A thing, followed by its contents."""


def carried(who: Character, ref: Ref) -> Thing:
    return names.pick(who.things, ref, f"{who} carries nothing")


def several(things: Sequence[Thing], refs: Sequence[Ref], nothing: str) -> list[Thing]:
    """A different thing for each name, so that "dagger" twice means two daggers."""
    found: list[Thing] = []
    for ref in refs:
        rest = without(things, *(thing.id for thing in found))
        if names.matching(found, ref) and not names.matching(rest, ref):
            raise Refusal(f"{names.matching(found, ref)[0]} is named twice. Name each thing once.")
        found.append(names.pick(rest, ref, nothing, prefer=lambda thing: not thing.broken))
    return found


def load_of(view: Viewpoint, who: Character) -> str:
    load = view.rules.gear.load(view.anyone(who.id))
    return f"\n-# Now {load}" if load else ""


def alter(move: Move, holder: int, thing: Thing) -> None:
    move.set_things(holder, replacing(move.things(holder), thing))


def lift(move: Move, holder: int, thing: Thing) -> Bundle:
    """Take a thing and its contents away from their holder."""
    bundle = nesting.bundle(move.things(holder), thing)
    move.set_things(holder, without(move.things(holder), *(part.id for part in bundle)))
    return bundle


def receive(
    move: Move, who: Character, bundle: Bundle, inside: int | None = None, any_purse: bool = True
) -> None:
    if any(thing.coins for thing in bundle):  # they would mix with those that are at stake
        move.require_settled(who)
    if try_receive(move, who, bundle, inside, any_purse):
        return
    things = move.things(who.id)
    limits.CARRIED.require(len(things) + len(bundle), "Drop something first.")
    limits.DENOMINATIONS.require(len(purses.total((*things, *bundle))), "Spend one kind first.")
    if inside:
        nested = (*things, replace(bundle[0], inside=inside), *bundle[1:])
        limits.NESTING.require(nesting.height(nested), "Put it in a container further out.")
    where = f" in {carried(move.anyone(who.id), inside)}" if inside else ""
    needed = slots_for(move, bundle[0])
    raise NoRoom(
        f"{who} has no room{where} for {bundle[0]}, which fills {plural(needed, 'slot')}. "
        "Take less, make room with `/item drop` or `/item move`, or ask a GM for a container."
    )


def slots_for(view: Viewpoint, thing: Thing) -> int:
    """A sum of coins is one thing until it is stowed, however many slots it takes."""
    gear = view.rules.gear
    return purses.slots_needed(purses.total([thing]), gear.COINS_PER_SLOT) or gear.size(thing)


def try_receive(
    move: Move, who: Character, bundle: Bundle, inside: int | None = None, any_purse: bool = True
) -> bool:
    """Stow a bundle if there is room. Loose coins top up their purse, or another if need be."""
    who, first = move.anyone(who.id), bundle[0]
    if first.coins:
        parts = [first.part, *move.rules.gear.PURSES] if any_purse else [first.part]
        tries = (_with_coins(move, who, part, purses.total(bundle)) for part in parts)
        things = next(filter(None, tries), None)
    else:
        things = move.rules.gear.fit(who.sheet, who.things, bundle, inside)
    if things is None or len(things) > limits.CARRIED.most:
        return False
    if any(thing.coins for thing in bundle):
        if len(purses.total(things)) > limits.DENOMINATIONS.most:
            return False
        things = packed(move, things)
    move.set_things(who.id, things)
    return True


def stow_or_drop(move: Move, holder: int, bundle: Bundle) -> bool:
    """Into a free slot, or else onto the ground: nothing vanishes for lack of room."""
    if holder != GROUND and (who := move.anyone(holder)).alive and try_receive(move, who, bundle):
        return True
    move.update(ground=(*move.game.ground, *bundle))
    return False


def put_down(move: Move, bundle: Bundle) -> None:
    limits.GROUND.require(
        len(move.game.ground) + len(bundle), "A GM can clear it from `/item ground`."
    )
    move.update(ground=(*move.game.ground, *bundle))


def heap(move: Move, coins: Thing) -> Bundle:
    """Coins as things that can lie on the ground, a slot's worth each."""
    slots = purses.split(purses.total([coins]), move.rules.gear.COINS_PER_SLOT)
    limits.GROUND.require(len(slots), "Put down fewer coins.")
    return tuple(purses.purse(slot, coins.part, move.new_id()) for slot in slots)


def destroy(move: Move, holder: int, thing: Thing, remains: Thing | None = None) -> str:
    """Remove a thing, or leave its `remains` in its slot. Says where its contents spilled."""
    contents = nesting.bundle(move.things(holder), thing)[1:]
    things = without(move.things(holder), *(inner.id for inner in contents))
    move.set_things(holder, replacing(things, remains) if remains else without(things, thing.id))
    loose = nesting.outermost(contents)
    fallen = [
        inner for inner in loose if not stow_or_drop(move, holder, nesting.bundle(contents, inner))
    ]
    if fallen:
        return f" Out onto the ground: {listing(fallen, room=400)}."
    return " What it held goes into free slots." if loose else ""


def packed(view: Viewpoint, things: tuple[Thing, ...]) -> tuple[Thing, ...]:
    for part in view.rules.gear.PURSES:
        coins = purses.total(purses.slots_of(things, part))
        things = purses.repack(things, part, coins, view.rules.gear.COINS_PER_SLOT)
    return things


def with_new_ids(move: Move, things: Sequence[Thing]) -> Bundle:
    """Copies that belong to this campaign. Links among them are kept; others are left alone."""
    fresh = [move.new_id() for _ in things]
    ids = {thing.id: new for thing, new in zip(things, fresh, strict=True) if thing.id}
    return tuple(
        replace(thing, id=new, inside=ids.get(thing.inside or 0, thing.inside))
        for thing, new in zip(things, fresh, strict=True)
    )


def _with_coins(
    move: Move, who: Character, part: ThingPart | None, more: Counter[str]
) -> Bundle | None:
    gear, things = move.rules.gear, who.things
    held = purses.slots_of(things, part)
    coins = purses.total(held) + more
    for _ in range(purses.slots_needed(coins, gear.COINS_PER_SLOT) - len(held)):
        roomier = gear.fit(who.sheet, things, (purses.purse(more, part, move.new_id()),), None)
        if roomier is None or len(roomier) > limits.CARRIED.most:
            return None
        things = roomier
    return purses.repack(things, part, coins, gear.COINS_PER_SLOT)
