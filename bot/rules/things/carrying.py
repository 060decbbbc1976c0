"""Putting things into and out of a holder's hands. No permissions here: the moves check those."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import NoRoom, Refusal
from bot.rules.basics.text import listing, plural
from bot.rules.core import Move, Ref, Viewpoint, names
from bot.rules.model import GROUND, Character, Thing, coins_in, replacing, without
from bot.rules.things import nesting, purses

Bundle = tuple[Thing, ...]
"""A thing, followed by its contents."""


def carried(who: Character, ref: Ref) -> Thing:
    return names.pick(who.things, ref, f"{who} carries nothing", lambda one: one.inside is None)


def several(
    things: Sequence[Thing], refs: Sequence[Ref], nothing: str, nearest: Collection[Thing] = ()
) -> list[Thing]:
    """A different thing for each name, so that "dagger" twice means two daggers."""
    found: list[Thing] = []
    for ref in refs:
        rest = without(things, *(thing.id for thing in found))
        if names.matching(found, ref) and not names.matching(rest, ref):
            raise Refusal(f"{names.matching(found, ref)[0]} is named twice. Name each thing once.")
        rest = tuple(one for one in names.matching(rest, ref) if one in nearest) or rest
        found.append(names.pick(rest, ref, nothing, prefer=lambda thing: not thing.broken))
    return found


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
    limits.DENOMINATIONS.require(len(coins_in((*things, *bundle))), "Spend one kind first.")
    if inside:
        nested = (*things, replace(bundle[0], inside=inside), *bundle[1:])
        limits.NESTING.require(nesting.height(nested), "Put it in a container further out.")
    where = f" in {carried(move.anyone(who.id), inside)}" if inside else ""
    needed = slots_for(move, bundle[0])
    raise NoRoom(
        f"{who} has no room{where} for {bundle[0]}, which fills {plural(needed, 'slot')}. "
        "Drop or pack something to make room, or ask a GM for a container."
    )


def slots_for(view: Viewpoint, thing: Thing) -> int:
    """A sum of coins is one thing until it is stowed, however many slots it takes."""
    gear = view.rules.gear
    return purses.slots_needed(coins_in([thing]), gear.COINS_PER_SLOT) or gear.size(thing)


def try_receive(
    move: Move, who: Character, bundle: Bundle, inside: int | None = None, any_purse: bool = True
) -> bool:
    """Stow a bundle if there is room. Loose coins go where they take up the fewest slots."""
    who, first = move.anyone(who.id), bundle[0]
    if first.coins:
        parts = [first.part, *move.rules.gear.PURSES] if any_purse else [first.part]
        tries = (_with_coins(move, who, replace(first, part=part)) for part in dict.fromkeys(parts))
        things = min(filter(None, tries), key=len, default=None)
    else:
        things = move.rules.gear.fit(who.sheet, who.things, bundle, inside)
    if things is None or len(things) > limits.CARRIED.most:
        return False
    if any(thing.coins for thing in bundle) and len(coins_in(things)) > limits.DENOMINATIONS.most:
        return False
    move.set_things(who.id, things)
    return True


def stow_or_drop(move: Move, holder: int, bundle: Bundle) -> bool:
    """Into a free slot, or else onto the ground: nothing vanishes for lack of room."""
    if holder != GROUND and (who := move.anyone(holder)).alive and try_receive(move, who, bundle):
        return True
    move.update(ground=(*move.game.ground, *bundle))
    return False


def gather(move: Move, who: Character, things: Sequence[Thing]) -> list[Thing]:
    """Pick up from the ground as many of these as there is room for."""
    taken = []
    for thing in sorted(nesting.outermost(things), key=stowing_order):
        bundle = nesting.bundle(move.game.ground, thing)
        still_there = names.matching(move.game.ground, thing.id)  # or it came inside another
        if still_there and try_receive(move, who, bundle):
            move.set_things(GROUND, without(move.game.ground, *(part.id for part in bundle)))
            taken.append(thing)
    return taken


def put_down(move: Move, bundle: Bundle) -> None:
    limits.GROUND.require(
        len(move.game.ground) + len(bundle), "A GM can clear it from `/item ground`."
    )
    move.update(ground=(*move.game.ground, *bundle))


def heap(move: Move, coins: Thing) -> Bundle:
    """Coins as things that can lie on the ground, a slot's worth each."""
    limits.GROUND.require(slots_for(move, coins), "Put down fewer coins.")
    slots = purses.split(coins_in([coins]), move.rules.gear.COINS_PER_SLOT)
    return tuple(purses.purse(slot, coins.part, move.new_id()) for slot in slots)


def destroy(move: Move, holder: int, thing: Thing, remains: Thing | None = None) -> str:
    """Remove a thing, or leave its `remains` in its slot. Says where its contents spilled."""
    contents = nesting.bundle(move.things(holder), thing)[1:]
    things = without(move.things(holder), *(inner.id for inner in contents))
    move.set_things(holder, replacing(things, remains) if remains else without(things, thing.id))
    loose = sorted(nesting.outermost(contents), key=stowing_order)
    fallen = [
        inner for inner in loose if not stow_or_drop(move, holder, nesting.bundle(contents, inner))
    ]
    if fallen:
        return f" Out onto the ground: {listing(fallen, room=400)}."
    either = ", coins in either pool" if any(inner.coins for inner in loose) else ""
    return f" What it held goes into free slots{either}." if loose else ""


def stowing_order(thing: Thing) -> tuple[bool, bool]:
    """Containers go first, to make room for the rest; coins last, as they can top up a purse."""
    return not thing.holds, bool(thing.coins)


def repack(move: Move, holder: int) -> None:
    move.set_things(holder, purses.packed(move.things(holder), move.rules.gear.COINS_PER_SLOT))


def with_new_ids(move: Move, things: Sequence[Thing]) -> Bundle:
    """Copies that belong to this campaign. Links among them are kept; others are left alone."""
    fresh = [move.new_id() for _ in things]
    ids = {thing.id: new for thing, new in zip(things, fresh, strict=True) if thing.id}
    return tuple(
        replace(thing, id=new, inside=ids.get(thing.inside or 0, thing.inside))
        for thing, new in zip(things, fresh, strict=True)
    )


def _with_coins(move: Move, who: Character, coins: Thing) -> Bundle | None:
    """A slot of coins that needs a slot of its own stays the same thing, with the same id."""
    gear = move.rules.gear
    things, rest = purses.topped_up(who.things, coins.part, coins_in([coins]), gear.COINS_PER_SLOT)
    for number, slot in enumerate(purses.split(rest, gear.COINS_PER_SLOT)):
        id = coins.id if coins.id and not number else move.new_id()
        roomier = gear.fit(who.sheet, things, (purses.purse(slot, coins.part, id),), None)
        if roomier is None or len(roomier) > limits.CARRIED.most:
            return None
        things = roomier
    return things
