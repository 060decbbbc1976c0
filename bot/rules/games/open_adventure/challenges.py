"""Challenges: any obstacle or NPC that is worn down by successes."""

import re

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import because, listing, plural, read_name, read_note
from bot.rules.core import GMS, Move, Ref, Topic, names
from bot.rules.games.open_adventure import sheets
from bot.rules.games.open_adventure.parts import Aspect, Challenge
from bot.rules.model import Foe
from bot.rules.turns import flow, foes

_INSTEAD = "Use `/initiative add`, `edit` or `remove` for an NPC, and `/call` for an obstacle."


class Traits(Struct, frozen=True):
    """What the GM says of a Challenge. None leaves a trait as it is."""

    name: str | None = None
    points: int | None = None
    defense: str | None = None
    armor: int | None = None
    type: str | None = None
    resists: str | None = None
    immune: str | None = None
    escalating: int | None = None
    timed: int | None = None
    note: str | None = None


def add(move: Move, traits: Traits, hidden: bool = False) -> None:
    _require_gm(move)
    flow.require_room(move, 1)
    foe = _with_traits(move, Foe(move.new_id(), "", hidden=hidden), traits)
    foes.put(move, foe)
    secretly = " It is hidden until `/initiative reveal`." if hidden else ""
    foes.tell_of(move, foe, f"A Challenge: {foe}, with {describe(foe)}.{secretly}")


def edit(move: Move, ref: Ref, traits: Traits) -> None:
    """Naming a group changes each of its members."""
    _require_gm(move)
    members = foes.members_of(move, foes.find_foes(move, ref))
    if traits.name is not None and members[1:]:
        raise Refusal("Rename one member of a group at a time.")
    edited = [_with_traits(move, foe, traits) for foe in members]
    if edited == members:
        raise Refusal(f"That leaves {listing(members)} as before. Fill in an option to change.")
    for foe in edited:
        foes.put(move, foe)
    # The tracker shows an NPC's points, but its Defenses and Armor are the GM's to give away.
    for foe in edited:
        move.say(Topic.HARM, f"{foe} now has {describe(foe)}.", audience=GMS)


def remove(move: Move, ref: Ref) -> None:
    _require_gm(move)
    foes.remove(move, foes.find_foes(move, ref).id)


def damage(
    move: Move,
    foe: Foe,
    effect: int,
    aspect: Aspect,
    dealt: int = 0,
    reason: str = "",
) -> int:
    """Effect less Armor, then halved for Resistance, or nothing for Immunity. Gives the total."""
    challenge = Challenge.of(foe)
    armor = challenge.armor.get(aspect, 0)
    total = max(0, effect - armor)
    sums = f"{effect} Effect" + (f" less {armor} Armor" if armor else "")
    if aspect in challenge.immune:
        total, sums = 0, f"no Effect, being immune to {aspect.title()}"
    elif aspect in challenge.resists:
        total, sums = -(-total // 2), f"{sums}, halved"
    if dealt and total <= dealt:
        total, sums = dealt, "no more"
    left = max(0, challenge.points - (total - dealt))
    blow = f"{foe} {'now ' if dealt else ''}takes {sums}{because(reason)}."
    foes.put(move, Challenge.change(foe, points=left))
    foes.tell_of(move, foe, blow)
    if not left:
        foes.defeat(move, foe, f"🏆 {foe} is overcome.")
    return total


def end_round(move: Move) -> None:
    for foe in move.encounter.foes:
        was = Challenge.of(foe)
        if was.rounds_left == 1:
            foes.tell_of(move, foe, f"⌛ Time is up: {foe} is failed.")
            foes.dismiss(move, foe)
        elif was.rounds_left or was.escalating:
            points, rounds = was.points + was.escalating, was.rounds_left and was.rounds_left - 1
            foes.put(move, Challenge.change(foe, points=points, rounds_left=rounds))
            if was.escalating:
                foes.tell_of(move, foe, f"{foe} escalates.")


def describe(foe: Foe) -> str:
    return ", ".join([plural(Challenge.of(foe).points, "Challenge Point"), *traits_of(foe)])


def traits_of(foe: Foe) -> list[str]:
    it = Challenge.of(foe)
    alike = len(it.defenses) == len(Aspect) and len(set(it.defenses.values())) == 1
    defenses = [f"{a.title()} Defense {it.defenses[a]}" for a in Aspect if a in it.defenses]
    return [
        *([f"Defense {it.defenses[Aspect.BODY]}"] if alike else defenses),
        *(f"{a.title()} Armor {it.armor[a]}" for a in Aspect if it.armor.get(a)),
        *(f"Resistance to {aspect.title()}" for aspect in it.resists),
        *(f"Immunity to {aspect.title()}" for aspect in it.immune),
        *([f"Escalating ({it.escalating})"] if it.escalating else []),
        *([f"Timed ({plural(it.rounds_left, 'Round')} left)"] if it.rounds_left else []),
    ]


def _require_gm(move: Move) -> None:
    sheets.require_game(move, _INSTEAD)
    move.require_gm("set a Challenge")


def _with_traits(move: Move, foe: Foe, traits: Traits) -> Foe:
    aspect, it = sheets.read_aspect(traits.type), Challenge.of(foe)
    if traits.type and traits.defense is None and traits.armor is None:
        raise Refusal("`type` says which Defense or Armor you mean. Give `defense` or `armor` too.")
    name = read_name(foe.name if traits.name is None else traits.name)
    note = read_note(foe.note if traits.note is None else traits.note)
    it = replace(it, resists=_read_aspects(traits.resists, it.resists))
    it = replace(it, immune=_read_aspects(traits.immune, it.immune))
    if traits.points is not None:
        if limits.AMOUNT.require(traits.points) < 1:
            raise Refusal("A Challenge has at least 1 point. `/challenge remove` ends one.")
        it = replace(it, points=traits.points, full_points=max(traits.points, it.full_points))
    if traits.defense is not None:
        defense = move.rules.checks.read_difficulty(traits.defense)
        defended = [aspect] if traits.type else list(Aspect)
        it = replace(it, defenses=it.defenses | dict.fromkeys(defended, defense))
    if traits.armor is not None:
        it = replace(it, armor=it.armor | {aspect: limits.AMOUNT.require(traits.armor)})
    if traits.escalating is not None:
        it = replace(it, escalating=limits.AMOUNT.require(traits.escalating))
    if traits.timed is not None:
        it = replace(it, rounds_left=limits.AMOUNT.require(traits.timed) or None)
    return replace(foe, name=name, note=note, part=it.stored())


def _read_aspects(typed: str | None, current: tuple[Aspect, ...]) -> tuple[Aspect, ...]:
    if typed is None:
        return current
    words = [word for word in re.findall(r"\w+", names.fold(typed)) if word not in ("and", "none")]
    named = {sheets.read_aspect(word) for word in words}
    return tuple(aspect for aspect in Aspect if aspect in named)
