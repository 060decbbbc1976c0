"""What happens to a Challenge in play: Effect, healing, the passing of its Rounds, and triggers."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from msgspec.structs import replace

from bot.rules.basics.text import because, escape, plural
from bot.rules.core import GMS, Move, Topic
from bot.rules.games.open_adventure import kinds
from bot.rules.games.open_adventure.parts import Aspect, Challenge, Trait, When
from bot.rules.model import Character, Foe
from bot.rules.turns import foes


class Blow(NamedTuple):
    effect: int
    aspect: Aspect
    kinds: Collection[str] = ()
    reason: str = ""
    by: Character | None = None
    dealt: int = 0
    """By the same roll, before Story Points made it better."""


def damage(move: Move, foe: Foe, blow: Blow) -> int:
    """Gives the total that the roll has dealt."""
    it = Challenge.of(foe)
    if Trait.SOLO in it.traits and blow.by and is_through(it, blow.by):
        foes.tell_of(move, foe, f"{blow.by} is through {foe} already, and each faces it alone.")
        return blow.dealt
    total, sums = _past_protection(it, blow)
    if blow.dealt and total <= blow.dealt:
        total, sums = blow.dealt, "no more"
    text = f"{foe} {'now ' if blow.dealt else ''}takes {sums}{because(blow.reason)}"
    more = total - blow.dealt
    if Trait.ONE_SHOT in it.traits and blow.by and total < it.points:
        foes.tell_of(move, foe, f"{text}. That isn't enough in one go, so nothing is gained.")
        return 0
    if Trait.SOLO in it.traits and blow.by:
        it = replace(it, progress=it.progress | {blow.by.id: it.progress.get(blow.by.id, 0) + more})
        text += f". {blow.by} is through" if is_through(it, blow.by) else f" from {blow.by}"
    elif blow.aspect in it.pools:
        it = replace(it, pools=it.pools | {blow.aspect: max(0, it.pools[blow.aspect] - more)})
    else:
        it = replace(it, points=max(0, it.points - more))
    _become(move, foe, it, f"{text}.")
    return total


def is_through(it: Challenge, who: Character) -> bool:
    return it.progress.get(who.id, 0) >= it.points


def ease(move: Move, foe: Foe, effect: int, dealt: int) -> int:
    it = replace(Challenge.of(foe), eased=Challenge.of(foe).eased + effect - dealt)
    coming = max(0, it.escalating - it.eased)
    _become(move, foe, it, f"{foe} will escalate by {coming} as its Round ends.")
    return effect


def heal(move: Move, foe: Foe, points: int) -> None:
    it = Challenge.of(foe)
    gained = max(0, min(points, it.full_points - it.points))
    text = f"{foe} regains {plural(gained, 'Challenge Point') if gained else 'nothing'}."
    _become(move, foe, replace(it, points=it.points + gained), text)


def is_contested(foe: Foe) -> bool:
    return foe.has_card and not {Trait.RACE, Trait.OPPOSED}.isdisjoint(Challenge.of(foe).traits)


def contest(move: Move, foe: Foe, effect: int) -> None:
    """The other side's success: it adds to an Opposed Challenge, and gains ground in a Race."""
    it = Challenge.of(foe)
    if Trait.OPPOSED in it.traits:
        _become(move, foe, replace(it, points=it.points + effect), f"{foe} grows by {effect}.")
    elif it.rival + effect < it.full_points:
        _become(
            move,
            foe,
            replace(it, rival=it.rival + effect),
            f"The other side gains {effect} in {foe}.",
        )
    else:
        _lose(move, foe, f"🏁 The other side finishes first: {foe} is failed.")


def end_round(move: Move) -> None:
    for foe in move.encounter.foes:
        if not Challenge.of(foe).round_length:
            _age(move, foe, 1)


def pass_time(move: Move, seconds: int) -> None:
    """A Challenge's own Rounds follow the clock, from when it is revealed."""
    for foe in move.encounter.foes:
        if Challenge.of(foe).round_length and not foe.hidden:
            _age(move, foe, seconds)


def fire(
    move: Move, foe: Foe, when: When, due: Callable[[int], bool] = lambda _: True, times: int = 1
) -> None:
    for trigger in Challenge.of(foe).triggers:
        if trigger.when is when and due(trigger.at):
            linked = move.target(Challenge.of(foe).linked_to)
            subject = (
                f"{foe}{f' on {linked}' if linked else ''}{f', {times:,} times' * (times > 1)}"
            )
            move.say(Topic.STORY, f"⚡ {subject}: {escape(trigger.text)}", audience=GMS)


def _past_protection(it: Challenge, blow: Blow) -> tuple[int, str]:
    """Effect less Armor, then halved for Resistance, or nothing for Immunity."""
    if immunity := kinds.first_met(it.immune, blow.aspect, blow.kinds):
        return 0, f"no Effect, being immune to {immunity.title()}"
    armor = it.armor.get(blow.aspect, 0)
    total = max(0, blow.effect - armor)
    sums = f"{blow.effect} Effect" + (f" less {armor} Armor" if armor else "")
    if resistance := kinds.first_met(it.resists, blow.aspect, blow.kinds):
        return -(-total // 2), f"{sums}, halved" + f" as it is {resistance}" * (
            resistance != blow.aspect
        )
    return total, sums


def _age(move: Move, foe: Foe, span: int) -> None:
    was = Challenge.of(foe)
    if not (was.rounds_left or was.escalating or was.triggers):
        return None
    length = was.round_length or 1
    before = was.elapsed // length
    rounds = (was.elapsed + span) // length - before
    is_up = was.rounds_left is not None and rounds >= was.rounds_left
    rounds = min(rounds, was.rounds_left or rounds)
    if rounds:
        fire(move, foe, When.ROUND, lambda at: before < at <= before + rounds)
        fire(move, foe, When.EVERY_ROUND, times=rounds)
    if is_up:
        return _lose(move, foe, f"⌛ Time is up: {foe} is failed.")
    it = replace(
        was, elapsed=was.elapsed + span, rounds_left=was.rounds_left and was.rounds_left - rounds
    )
    if not (rounds and was.escalating):
        return foes.put(move, replace(foe, part=it))
    growth = was.escalating * rounds - min(was.eased, was.escalating)
    text = f"{foe} escalates." if growth else f"{foe} is held back."
    return _become(move, foe, replace(it, points=it.points + growth, eased=0), text)


def _become(move: Move, foe: Foe, it: Challenge, text: str) -> None:
    before, after = Challenge.of(foe).points, it.points
    foes.put(move, replace(foe, part=it.stored()))
    foes.tell_of(move, foe, text)
    fire(move, foe, When.POINTS, lambda at: before < at <= after or after <= at < before)
    if any(one.when is When.LIMIT and before < one.at <= after for one in it.triggers):
        fire(move, foe, When.LIMIT, lambda at: before < at <= after)
        _lose(move, foe, f"❌ {foe} has gone too far, and is failed.")
        return
    all_through = it.progress and all(is_through(it, who) for who in move.party)
    if all_through or not all((it.points, *it.pools.values())):
        foes.defeat(move, foe, f"🏆 {foe} is overcome.")
        fire(move, foe, When.OVERCOME)


def _lose(move: Move, foe: Foe, text: str) -> None:
    foes.tell_of(move, foe, text)
    fire(move, foe, When.LOST)
    foes.dismiss(move, foe)
