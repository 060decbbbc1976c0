"""Everyone has 1 HP. A hit kills, unless you sacrifice something."""

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import because
from bot.rules.campaign import characters
from bot.rules.core import names
from bot.rules.core.events import Topic
from bot.rules.core.move import Move
from bot.rules.core.ruleset import Blow
from bot.rules.core.viewpoint import Viewpoint
from bot.rules.model import Character, Foe, Hit, Kind, Pool, Sheet, Thing
from bot.rules.things import carrying
from bot.rules.turns import foes

HAS_CHALLENGE_POINTS = False


def hit_character(move: Move, who: Character, blow: Blow) -> None:
    _require_plain(blow)
    queued = sum(hit.character == who.id for hit in move.waiting(Hit))
    limits.HITS.require(queued + 1, "Settle one first.")
    unbroken = tuple(thing.id for thing in who.things if not thing.broken)
    hit = Hit(move.new_id(), who.id, unbroken, blow.reason)
    move.put(hit)
    text = f"{who} is hit{because(blow.reason)}."
    move.say(Topic.HARM, text, who, card=hit.id, ping=(who.player,))


def sacrificeable(view: Viewpoint, hit: Hit) -> list[Thing]:
    eligible = set(hit.eligible)
    return [one for one in view.things(hit.character) if one.id in eligible and not one.broken]


def breaks(thing: Thing) -> bool:
    """Sacrificed Shit is left broken. Kit, coins and kitbashes are gone."""
    return thing.pool is Pool.SHIT and thing.kind is not Kind.COINS and not thing.rigged


def sacrifice(move: Move, card: int, item: int) -> None:
    hit = move.pending(Hit, card)
    who = move.character(hit.character)
    thing = names.pick(sacrificeable(move, hit), item, f"{who} has nothing to sacrifice")
    move.settle(hit)
    spill = carrying.destroy(
        move, who.id, thing, replace(thing, broken=True) if breaks(thing) else None
    )
    fate = "is broken until `/item repair`" if breaks(thing) else "is gone"
    chooser = "" if who.player == move.actor.id else ", by the GM's choice"
    move.say(
        Topic.LOST,
        f"{who} survives the hit{because(hit.reason)} by sacrificing {thing}{chooser}. "
        f"It {fate}.{spill}{carrying.load_of(move, who)}",
        who,
        card=card,
    )
    if thing.rigged:
        move.say(None, f"{thing} took a hit for {who}.", who, card=thing.id)


def accept_death(move: Move, card: int) -> None:
    hit = move.pending(Hit, card)
    characters.die(move, move.character(hit.character), hit.reason)


def hit_foe(move: Move, foe: Foe, blow: Blow) -> None:
    """A hit NPC dies. With `nonlethal`, it loses 1 from its total instead."""
    if blow.nonlethal:
        _weaken(move, foe, blow.reason)
    else:
        foes.tell_of(move, foe, f"💀 {foe} is hit{because(blow.reason)} and dies.")
        foes.dismiss(move, foe)


def revived(sheet: Sheet) -> Sheet:
    return sheet


def _weaken(move: Move, foe: Foe, reason: str) -> None:
    if foe.score == 0:
        raise Refusal(f"{foe} has nothing left to lose. Leave out `nonlethal` to kill it.")
    foes.put(move, replace(foe, score=foe.score - 1))
    foes.tell_of(move, foe, f"{foe} is hit{because(reason)}, and is down to {foe.score - 1}.")


def _require_plain(blow: Blow) -> None:
    if blow.nonlethal or blow.amount == 0:
        raise Refusal(
            "In Shit & Kit any damage to a character is fatal unless they sacrifice something. "
            "Leave out `nonlethal` and `amount`."
        )
