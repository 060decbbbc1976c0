"""Moves with sums of coins. Denominations are never exchanged for one another."""

from collections import Counter

from msgspec import Struct

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import because, escape, read_note
from bot.rules.core.events import Topic
from bot.rules.core.move import Move
from bot.rules.core.names import Ref
from bot.rules.core.ruleset import Design
from bot.rules.core.viewpoint import Viewpoint
from bot.rules.model import Character, Pool, Thing
from bot.rules.things import carrying, gains, inventory, purses
from bot.rules.things.carrying import load_of


class Sum(Struct, frozen=True):
    amount: int
    denomination: str | None = None
    pool: str | None = None


def purse_for(view: Viewpoint, coins: Sum) -> Thing:
    """The sum as one thing, however large. It is split into slots when it is put somewhere."""
    name = purses.read_denomination(coins.denomination or purses.USUAL_DENOMINATION)
    pool = _read_pool(view, coins.pool) or view.rules.gear.POOLS[0]
    return purses.purse({name: limits.COINS.require(coins.amount)}, pool)


def add(move: Move, coins: Sum, character: Ref | None = None) -> None:
    gains.acquire(move, move.character(character), [purse_for(move, coins)], coins.pool is None)


def spend(move: Move, coins: Sum, reason: str | None = None, character: Ref | None = None) -> None:
    who = inventory.parting(move, character)
    purse = _take_out(move, who, coins)
    left = escape(purses.describe(purses.total(move.things(who.id))) or "no coins")
    move.say(Topic.SPENT, f"{who} spends {purse}{because(read_note(reason))}: {left} left.", who)


def give(move: Move, coins: Sum, to: Ref, character: Ref | None = None) -> None:
    giver = inventory.parting(move, character)
    receiver = inventory.recipient(move, giver, to)
    purse = _take_out(move, giver, coins)
    carrying.receive(move, receiver, (purse,))
    inventory.announce_gift(move, giver, receiver, str(purse))


def drop(move: Move, coins: Sum, character: Ref | None = None) -> None:
    who = inventory.parting(move, character)
    purse = _take_out(move, who, coins)
    carrying.put_down(move, carrying.heap(move, purses.total([purse]), purse.pool))
    move.say(Topic.ITEMS, f"{who} drops {purse} on the ground.{load_of(move, who)}", who)


def shift(move: Move, coins: Sum, character: Ref | None = None) -> None:
    """Into the sum's pool, from the other."""
    who = inventory.parting(move, character)
    target = purse_for(move, coins).pool
    source = next(pool for pool in Pool if pool is not target)
    taken = _take_out(move, who, Sum(coins.amount, coins.denomination, source))
    carrying.receive(move, who, (purses.purse(purses.total([taken]), target),), any_pool=False)
    move.say(Topic.ITEMS, f"{who} moves {taken} into {target.title()}.{load_of(move, who)}", who)


def _read_pool(view: Viewpoint, typed: str | None) -> Pool | None:
    return view.rules.gear.design(Design("coins", typed)).pool if typed else None


def _take_out(move: Move, who: Character, coins: Sum) -> Thing:
    pool = _read_pool(move, coins.pool)
    held = purses.total(who.things, pool)
    holdings = escape(purses.describe(held))
    if not held:
        raise Refusal(
            f"{who} has no coins{f' in {pool.title()}' if pool else ''}. `/coins add` gives some."
        )
    if coins.denomination is None and len(held) > 1:
        raise Refusal(f"{who} has {holdings}. Say which with `denomination`.")
    name = purses.read_denomination(coins.denomination or next(iter(held)))
    owed = limits.COINS.require(coins.amount)
    if held[name] < owed:
        where = f" in {pool.title()}" if pool else ""
        raise Refusal(
            f"{who} has {holdings}{where}, not {owed:,} {escape(name)}. "
            "Coins aren't exchanged, so name a sum that they have."
        )
    things = who.things
    sources = [one for one in Pool if pool in (None, one) and purses.total(things, one)[name]]
    for source in sources:
        rest = purses.total(things, source)
        paid = min(owed, rest[name])
        owed -= paid
        things = purses.repack(
            things, source, rest - Counter({name: paid}), move.rules.gear.COINS_PER_SLOT
        )
    move.set_things(who.id, things)
    return purses.purse({name: coins.amount}, sources[0])
