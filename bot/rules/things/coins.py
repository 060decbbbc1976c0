"""Moves with sums of coins. Denominations are never exchanged for one another."""

from collections import Counter

from msgspec import Struct

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import because, escape, read_note
from bot.rules.core import Given, Move, Ref, Topic, Viewpoint
from bot.rules.model import Character, Thing
from bot.rules.things import carrying, gains, inventory, purses
from bot.rules.things.carrying import load_of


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
    left = escape(purses.describe(purses.total(move.things(who.id))) or "no coins")
    move.say(Topic.SPENT, f"{who} spends {purse}{because(read_note(reason))}: {left} left.", who)


def give(move: Move, coins: Sum, to: Ref, character: Ref | None = None) -> None:
    giver = inventory.parting(move, character)
    receiver = inventory.recipient(move, giver, to)
    purse = take_out(move, giver, coins)
    carrying.receive(move, receiver, (purse,))
    inventory.announce_gift(move, giver, receiver, str(purse))


def drop(move: Move, coins: Sum, character: Ref | None = None) -> None:
    who = inventory.parting(move, character)
    purse = take_out(move, who, coins)
    carrying.put_down(move, carrying.heap(move, purse))
    move.say(Topic.ITEMS, f"{who} drops {purse} on the ground.{load_of(move, who)}", who)


def take_out(move: Move, who: Character, coins: Sum) -> Thing:
    gear = move.rules.gear
    parts = gear.read_purses(move, coins.purse)
    where = f" in {gear.PURSES[parts[0]]}" if len(parts) < len(gear.PURSES) else ""
    held = purses.total(purses.slots_of(who.things, *parts))
    holdings = escape(purses.describe(held))
    if not held:
        raise Refusal(f"{who} has no coins{where}. `/coins add` gives some.")
    if coins.denomination is None and len(held) > 1:
        raise Refusal(f"{who} has {holdings}. Say which with `denomination`.")
    name = purses.read_denomination(coins.denomination or next(iter(held)))
    owed = limits.COINS.require(coins.amount)
    if held[name] < owed:
        raise Refusal(
            f"{who} has {holdings}{where}, not {owed:,} {escape(name)}. "
            "Coins aren't exchanged, so name a sum that they have."
        )
    things = who.things
    totals = {part: purses.total(purses.slots_of(things, part)) for part in parts}
    sources = [part for part in parts if totals[part][name]]
    for source in sources:
        paid = min(owed, totals[source][name])
        owed -= paid
        rest = totals[source] - Counter({name: paid})
        things = purses.repack(things, source, rest, gear.COINS_PER_SLOT)
    move.set_things(who.id, things)
    return purses.purse({name: coins.amount}, sources[0])
