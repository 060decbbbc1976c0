"""Moves with sums of coins. Denominations are never exchanged for one another."""

from msgspec import Struct

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import because, escape, read_note
from bot.rules.core import Given, Move, Ref, Topic, Viewpoint
from bot.rules.model import Character, Thing, coins_in
from bot.rules.things import carrying, gains, inventory, purses


class Sum(Struct, frozen=True):
    amount: int
    denomination: str | None = None
    purse: Given = {}


def purse_for(view: Viewpoint, coins: Sum) -> Thing:
    """The sum as one thing, however large. It is split into slots when it is put somewhere."""
    name = purses.read_denomination(coins.denomination or purses.USUAL_DENOMINATION)
    part = view.rules.gear.read_purses(view, coins.purse)[0]
    return purses.purse({name: limits.COINS.require(coins.amount)}, part)


def add(move: Move, coins: Sum, character: Ref | None = None) -> None:
    any_purse = not any(coins.purse.values())
    gains.acquire(move, move.character(character), [purse_for(move, coins)], any_purse)


def spend(move: Move, coins: Sum, reason: str | None = None, character: Ref | None = None) -> None:
    who = inventory.parting(move, character)
    purse = take_out(move, who, coins)
    move.say(Topic.SPENT, f"{who} spends {purse}{because(read_note(reason))}.", who)


def give(move: Move, coins: Sum, to: Ref, character: Ref | None = None) -> None:
    giver = inventory.parting(move, character)
    receiver = inventory.recipient(move, giver, to)
    purse = take_out(move, giver, coins)
    carrying.receive(move, receiver, (purse,))
    move.say(Topic.ITEMS, f"{giver} gives {purse} to {receiver}.", giver, receiver)


def drop(move: Move, coins: Sum, character: Ref | None = None) -> None:
    who = inventory.parting(move, character)
    purse = take_out(move, who, coins)
    carrying.put_down(move, carrying.heap(move, purse))
    move.say(Topic.ITEMS, f"{who} drops {purse} on the ground.", who)


def take_out(move: Move, who: Character, coins: Sum) -> Thing:
    gear = move.rules.gear
    parts = gear.read_purses(move, coins.purse)
    where = f" in {gear.PURSES[parts[0]]}" if len(parts) < len(gear.PURSES) else ""
    held = coins_in(purses.slots_of(who.things, *parts))
    holdings = escape(purses.describe(held))
    if not held:
        advice = "Leave out `pool`." if coins_in(who.things) else "`/coins add` gives some."
        raise Refusal(f"{who} has no coins{where}. {advice}")
    if coins.denomination is None and len(held) > 1:
        raise Refusal(f"{who} has {holdings}. Say which with `denomination`.")
    name = purses.read_denomination(coins.denomination or next(iter(held)))
    owed = limits.COINS.require(coins.amount)
    if held[name] < owed:
        raise Refusal(
            f"{who} has {holdings}{where}, not {owed:,} {escape(name)}. "
            "Coins aren't exchanged, so name a sum that they have."
        )
    slots = [one for one in purses.slots_of(who.things, *parts) if name in dict(one.coins)]
    slots.sort(key=lambda one: (parts.index(one.part), one.inside is not None))  # loose ones first
    move.set_things(who.id, purses.less(who.things, slots, name, owed))
    carrying.repack(move, who.id)
    return purses.purse({name: coins.amount}, slots[0].part)
