"""Everyone has 1 HP. A hit kills, unless you sacrifice something."""

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal, TooLate
from bot.rules.basics.text import because
from bot.rules.campaign import characters
from bot.rules.core import Given, Move, Options, Topic, Viewpoint
from bot.rules.games.shit_and_kit.parts import TITLE, Hit, Item, Pool
from bot.rules.model import Character, Foe, Peril, Thing
from bot.rules.things import carrying
from bot.rules.turns import foes


class Blow(Options, frozen=True):
    nonlethal: bool = False


def hit(move: Move, victim: Character | Foe, given: Given, reason: str) -> None:
    nonlethal = Blow.read(move, given).nonlethal
    if isinstance(victim, Foe):
        return _hit_foe(move, victim, nonlethal, reason)
    if nonlethal:
        raise Refusal(
            f"In {TITLE} any damage to a character is fatal unless they sacrifice something. "
            "Leave out `nonlethal`."
        )
    limits.HITS.require(len(move.perils(victim)) + 1, "Settle one first.")
    unbroken = tuple(thing.id for thing in victim.things if not thing.broken)
    peril = Peril(move.new_id(), victim.id, Hit(unbroken, reason))
    move.put(peril)
    text = f"{victim} is hit{because(reason)}."
    return move.say(Topic.HARM, text, victim, card=peril.id, ping=(victim.player,))


def sacrificeable(view: Viewpoint, hit: Peril) -> list[Thing]:
    eligible = set(Hit.of(hit).eligible)
    return [one for one in view.things(hit.character) if one.id in eligible and not one.broken]


def breaks(thing: Thing) -> bool:
    """Sacrificed Shit is left broken. Kit, coins and kitbashes are gone."""
    return Item.of(thing).pool is Pool.SHIT and not thing.coins and not thing.rigged


def sacrifice(move: Move, card: int, item: int) -> None:
    hit = move.peril(Hit, card)
    who = move.character(hit.character)
    thing = next((one for one in sacrificeable(move, hit) if one.id == item), None)
    if thing is None:
        raise TooLate(card, f"{who} can no longer sacrifice that. Pick again.", explained=True)
    move.settle(hit)
    spill = carrying.destroy(
        move, who.id, thing, replace(thing, broken=True) if breaks(thing) else None
    )
    fate = "is broken until it is repaired" if breaks(thing) else "is gone"
    chooser = "" if who.player == move.actor.id else ", by the GM's choice"
    move.say(
        Topic.LOST,
        f"{who} survives the hit{because(Hit.of(hit).reason)} by sacrificing {thing}{chooser}. "
        f"It {fate}.{spill}",
        who,
        card=card,
    )
    if thing.rigged:
        move.say(None, f"{thing} took a hit for {who}.", who, card=thing.id)


def accept_death(move: Move, card: int) -> None:
    hit = move.peril(Hit, card)
    characters.die(move, move.character(hit.character), Hit.of(hit).reason)


def _hit_foe(move: Move, foe: Foe, nonlethal: bool, reason: str) -> None:
    """A hit NPC dies. With `nonlethal`, it loses 1 from its total instead."""
    if not nonlethal:
        foes.defeat(move, foe, f"💀 {foe} is hit{because(reason)} and dies.")
    elif foe.score:
        foes.put(move, replace(foe, score=foe.score - 1))
        foes.tell_of(move, foe, f"{foe} is hit{because(reason)}, and is down to {foe.score - 1}.")
    else:
        raise Refusal(f"{foe} has nothing left to lose. Leave out `nonlethal` to kill it.")
