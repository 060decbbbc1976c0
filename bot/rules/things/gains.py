"""Moves that make a character better off, and so may wait for the GM: add, edit, repair."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import escape, listing, read_note
from bot.rules.core import (
    GMS,
    Given,
    Move,
    NextStep,
    Ref,
    Topic,
    Viewpoint,
    names,
    templates,
    waiting,
)
from bot.rules.model import Approval, Character, Thing, Wish
from bot.rules.things import carrying, inventory, nesting
from bot.rules.things.carrying import carried


def add(move: Move, design: Given, inside: Ref | None = None, character: Ref | None = None) -> None:
    who = move.character(character)
    thing = move.rules.gear.design(move, design, templates.item_called(move, str(design["name"])))
    container = None if inside is None else inventory.container_of(move, who, inside).id
    acquire(move, who, [replace(thing, inside=container)])


def acquire(move: Move, who: Character, things: Sequence[Thing], any_purse: bool = True) -> None:
    """Add all these things as one move, with at most one approval."""
    reasons = (move.rules.gear.why_ask(move, thing, None) for thing in things)
    why = listing(dict.fromkeys(filter(None, reasons)))
    own = who.id if who.player == move.actor.id else 0
    fresh = carrying.with_new_ids(move, [replace(thing, added_by=own) for thing in things])
    _grant_or_ask(move, Approval(move.new_id(), who.id, Wish.ADD, fresh, why, any_purse=any_purse))


def scatter(move: Move, things: Sequence[Thing], heading: str = "On the ground") -> None:
    move.require_gm("put loot on the ground")
    for thing in things:
        if thing.coins:
            carrying.put_down(move, carrying.heap(move, thing))
        else:
            carrying.put_down(move, carrying.with_new_ids(move, [thing]))
    move.say(Topic.ITEMS, f"{heading}: {listing(things)}.", next_step=NextStep.LOOT)


def edit(move: Move, item: Ref, design: Given, character: Ref | None = None) -> None:
    who = move.character(character)
    before = carried(who, item)
    if before.coins:
        raise Refusal("Coins can't be edited. Use `/coins add` or `/coins spend`.")
    if _asked_about(move, who, before, Wish.EDIT):
        raise Refusal(f"A change to {before} is with the GM. Settle that first; see `/table`.")
    thing = move.rules.gear.design(move, design, before)
    if thing.rigged and thing.holds:
        raise Refusal("A kitbash can't be a container. Grant one with `/item add holds:`.")
    if thing == before:
        raise Refusal(f"That leaves {before} as it was. Fill in an option to change.")
    if replace(thing, note=before.note) != before:
        move.require_settled(who)
        if before.rigged or before.drawbacks:
            move.require_gm("change something that was built to the GM's terms")
    why = move.rules.gear.why_ask(move, thing, before) or ""
    _grant_or_ask(move, Approval(move.new_id(), who.id, Wish.EDIT, (thing,), why))


def repair(move: Move, item: Ref, character: Ref | None = None) -> None:
    who = move.character(character)
    thing = names.pick(who.things, item, f"{who} carries nothing", prefer=lambda one: one.broken)
    if not thing.broken:
        raise Refusal(f"{thing} isn't broken. `/character show` marks what is.")
    asked = _asked_about(move, who, thing, Wish.REPAIR)
    if asked is None:
        why = move.rules.gear.why_ask(move, replace(thing, broken=False), thing) or ""
        _grant_or_ask(move, Approval(move.new_id(), who.id, Wish.REPAIR, (thing,), why))
    elif move.is_gm:
        approve(move, asked.id)
    else:
        raise Refusal(f"The repair of {thing} is with the GM. `/table` has the card.")


def name_price(move: Move, card: int, price: str) -> None:
    move.require_gm("name the price of a repair")
    approval = replace(move.pending(Approval, card), price=read_note(price))
    who = move.anyone(approval.character)
    move.put(approval)
    move.say(
        Topic.ITEMS,
        f"What it takes to repair {approval.things[0]}: {escape(approval.price)}",
        who,
        card=card,
        ping=(who.player,),
        small_print="Pay it in coins or in the story, and the GM presses **Approve**.",
    )


def approve(move: Move, card: int) -> None:
    move.require_gm("approve a request")
    approval = move.pending(Approval, card)
    who = move.anyone(approval.character)
    move.settle(approval)
    done = _grant(move, approval)
    move.say(Topic.ITEMS, f"Approved: {done}", who, card=card, ping=(who.player,))


def summary(view: Viewpoint, thing: Thing) -> str:
    traits = view.rules.gear.traits(thing)
    return f"{thing} ({', '.join(traits)})" if traits else str(thing)


def _asked_about(view: Viewpoint, who: Character, thing: Thing, wish: Wish) -> Approval | None:
    wanted = (who.id, thing.id, wish)
    asked = view.waiting(Approval)
    return next(
        (one for one in asked if (one.character, one.things[0].id, one.wish) == wanted), None
    )


def _grant_or_ask(move: Move, approval: Approval) -> None:
    who = move.anyone(approval.character)
    if move.is_gm or not approval.why:
        move.say(Topic.ITEMS, _grant(move, approval), who)
        return
    _grant(Move.trial(move), approval)  # so that the GM is never asked for what can't fit
    waiting.open_request(move, approval)
    move.say(
        Topic.ITEMS,
        f"{who} has a {waiting.describe(approval)}, which needs approval: {approval.why}.",
        who,
        card=approval.id,
        ping=(GMS,),
    )


def _grant(move: Move, approval: Approval) -> str:
    who = move.anyone(approval.character)
    if approval.wish is Wish.ADD:
        return _grant_things(move, who, approval)
    wanted = approval.things[0]
    if not names.matching(who.things, wanted.id):
        raise Refusal(f"{who} no longer carries {wanted}. Deny the request, or wait until they do.")
    before = carried(who, wanted.id)
    if approval.wish is Wish.REPAIR:
        carrying.alter(move, who.id, replace(before, broken=False))
        return f"{who}'s {before} is repaired."
    thing = replace(wanted, inside=before.inside, broken=before.broken, rigged=before.rigged)
    carrying.alter(move, who.id, thing)
    inventory.require_fitting(move, who)
    if thing.name == before.name:
        noted = ", with a new note" * (thing.note != before.note)
        return f"{who} now has {summary(move, thing)}{noted}."
    return f"{who}'s {before} is now {summary(move, thing)}."


def _grant_things(move: Move, who: Character, approval: Approval) -> str:
    things = approval.things
    loose = sum(not thing.coins for thing in things)
    limits.CARRIED.require(len(who.things) + loose, "Drop something first.")
    containers = {thing.id for thing in who.things if thing.holds and not thing.broken}
    for thing in sorted(nesting.outermost(things), key=carrying.stowing_order):
        inside = thing.inside if thing.inside in containers else None
        carrying.receive(move, who, nesting.bundle(things, thing), inside, approval.any_purse)
    if things[1:]:
        gained = move.rules.gear.list_gains(things)
    else:
        gained = str(things[0]) if things[0].coins else summary(move, things[0])
    return f"{who} gains {gained}."
