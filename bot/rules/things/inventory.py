"""Moves that pass things between characters, containers and the ground."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import NoRoom, Refusal, TooLate
from bot.rules.basics.text import listing, plural
from bot.rules.core import Move, Ref, Topic, Viewpoint, names
from bot.rules.core.viewpoint import require_alive
from bot.rules.model import GROUND, Character, Thing, without
from bot.rules.things import carrying, nesting
from bot.rules.things.carrying import carried


def drop(move: Move, item: Ref, character: Ref | None = None) -> None:
    who = parting(move, character)
    thing = carried(who, item)
    carrying.put_down(move, carrying.lift(move, who.id, thing))
    move.say(Topic.ITEMS, f"{who} drops {thing} on the ground.", who)


def discard(move: Move, item: Ref, character: Ref | None = None) -> None:
    """For what is eaten, burnt or sold: it leaves the game."""
    who = parting(move, character)
    thing = carried(who, item)
    spill = carrying.destroy(move, who.id, thing)
    carrying.repack(move, who.id)
    move.say(
        Topic.LOST,
        f"{who} uses up {thing}.{spill}",
        who,
        card=thing.id if thing.rigged else None,
    )


def give(move: Move, item: Ref, to: Ref, character: Ref | None = None) -> None:
    giver = parting(move, character)
    thing, receiver = carried(giver, item), recipient(move, giver, to)
    carrying.receive(move, receiver, carrying.lift(move, giver.id, thing))
    move.say(Topic.ITEMS, f"{giver} gives {thing} to {receiver}.", giver, receiver)


def take(move: Move, items: Sequence[Ref], character: Ref | None = None) -> None:
    who = _able(move, character)
    refs = [ref for item in items for ref in _heaps_of(move, item) or [item]]
    things = carrying.several(move.game.ground, refs, "On the ground there is nothing")
    for thing in sorted(nesting.outermost(things), key=carrying.stowing_order):
        if names.matching(move.game.ground, thing.id):  # or it came inside another
            carrying.receive(move, who, carrying.lift(move, GROUND, thing))
    move.say(Topic.ITEMS, f"{who} takes {listing(things)}.", who)


def clear_ground(move: Move, listed: int = 0) -> None:
    move.require_gm("clear the ground")
    things = move.game.ground
    if not things:
        raise Refusal("The ground is already clear. `/item paste` can put loot on it.")
    if listed != names.fingerprint(things):
        raise TooLate(0, "What lies on the ground has changed, so nothing was cleared.")
    move.update(ground=())
    move.say(Topic.ITEMS, f"The GM clears {plural(len(things), 'thing')} from the ground.")
    for thing in things:
        if thing.rigged:
            move.say(None, f"{thing} was left behind.", card=thing.id)


def stash(move: Move, item: Ref, inside: Ref | None, character: Ref | None = None) -> None:
    """Into a container, or with none named, out to the character's own slots."""
    who = move.character(character)
    container = None if inside is None else container_of(move, who, inside)
    target = container.id if container else None
    thing = names.pick(
        who.things, item, f"{who} carries nothing", prefer=lambda one: one.inside != target
    )
    if thing.inside == target:
        where = f"in {container}" if container else "in no container; name one with `inside`"
        raise Refusal(f"{thing} is already {where}.")
    if any(part.id == target for part in nesting.bundle(who.things, thing)):
        raise Refusal(f"Nothing goes inside itself. Pick a container outside {thing}.")
    carrying.alter(move, who.id, replace(thing, inside=target))
    if thing.coins:
        move.require_settled(who)
        carrying.repack(move, who.id)
    require_fitting(move, who)
    deed = f"puts {thing} in {container}" if container else f"unpacks {thing}"
    move.say(Topic.ITEMS, f"{who} {deed}.", who)


def container_of(view: Viewpoint, who: Character, ref: Ref) -> Thing:
    container = names.pick(
        who.things, ref, f"{who} carries nothing", prefer=lambda thing: thing.holds > 0
    )
    if not container.holds:
        raise Refusal(f"{container} isn't a container. {view.rules.gear.CONTAINER_ADVICE}")
    if container.broken:
        raise Refusal(f"{container} is broken and holds nothing. `/item repair` it first.")
    return container


def require_fitting(move: Move, who: Character) -> None:
    things = move.things(who.id)
    limits.NESTING.require(nesting.height(things), "Put it in a container further out.")
    if overfull := move.rules.gear.overfull(who.sheet, things):
        raise Refusal(f"That doesn't fit: {overfull}. Move or drop something first.")


def parting(move: Move, character: Ref | None) -> Character:
    """A character who is free to part with something."""
    who = move.character(character)
    move.require_settled(who)
    return who


def recipient(move: Move, giver: Character, to: Ref) -> Character:
    receiver = require_alive(move.anyone(to))
    if receiver.id == giver.id:
        raise Refusal(f"{giver} has it already. Name another character in `to`.")
    return receiver


def _able(move: Move, character: Ref | None) -> Character:
    who = move.character(character)
    if (plight := who.sheet.plight()) and not move.is_gm:
        raise Refusal(
            f"{who} is {plight}, and can't pick anything up. Somebody can give it to them."
        )
    return who


def _heaps_of(move: Move, item: Ref) -> list[Ref]:
    """A denomination means all the coins of that kind, unless a thing is called so."""
    if isinstance(item, int) or names.matching(move.game.ground, item):
        return []
    return [thing.id for thing in move.game.ground if names.fold(item) in dict(thing.coins)]


def take_all(move: Move, character: int, listed: int) -> None:
    """As much as there is room for."""
    who = _able(move, character)
    if listed != names.fingerprint(move.game.ground):
        raise TooLate(0, "What lies on the ground has changed, so nothing was taken.")
    loose = nesting.outermost(move.game.ground)
    if not (taken := carrying.gather(move, who, loose)):
        raise NoRoom(f"{who} has no room for any of it. Drop or pack something first.")
    left = f"No room for {listing(without(loose, *(one.id for one in taken)), room=300)}."
    move.say(
        Topic.ITEMS,
        f"{who} takes {listing(taken)}.",
        who,
        small_print=left * (len(taken) < len(loose)),
    )
