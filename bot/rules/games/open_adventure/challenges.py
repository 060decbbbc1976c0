"""Setting a Challenge: any obstacle or NPC that is worn down by successes."""

import re

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import escape, listing, plural, quote, read_name, read_note
from bot.rules.core import GMS, Move, Ref, Topic, names, templates, times
from bot.rules.games.open_adventure import kinds, sheets
from bot.rules.games.open_adventure.parts import Aspect, Challenge, Trait
from bot.rules.model import Foe, Sort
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
    round_length: str | None = None
    traits: str | None = None


def add(move: Move, traits: Traits, hidden: bool = False) -> None:
    _require_gm(move)
    flow.require_room(move, 1)
    entry = templates.called(move, traits.name or "", Sort.OBSTACLE)
    if entry is None and traits.points is None:
        known = (one.name for one in templates.known(move, Sort.OBSTACLE))
        raise Refusal(
            f"There is no Challenge called {quote(traits.name or '')}, so give its "
            f"`challenge_points`. {names.nearest(traits.name or '', known)}"
        )
    foe = Foe(move.new_id(), "", hidden=hidden)
    if entry:
        foe = replace(foe, name=entry.name, note=entry.note, part=entry.part)
        traits = replace(traits, name=None)
        foe = Challenge.change(foe, full_points=0) if traits.points else foe
    foe = _with_traits(move, foe, traits)
    foes.put(move, foe)
    secretly = " It is hidden until you reveal it." if hidden else ""
    told = f", with {describe(foe)}" if hidden or move.public().sees_gauges(foe) else ""
    foes.tell_of(move, foe, f"A Challenge: {foe}{told}.{secretly}")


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
    foes.remove_foe(move, ref)


def describe(foe: Foe) -> str:
    return ", ".join(
        [plural(Challenge.of(foe).points, "Challenge Point"), *traits_of(Challenge.of(foe))]
    )


def traits_of(it: Challenge) -> list[str]:
    alike = len(it.defenses) == len(Aspect) and len(set(it.defenses.values())) == 1
    defenses = [f"{a.title()} Defense {it.defenses[a]}" for a in Aspect if a in it.defenses]
    return [
        *([f"Defense {it.defenses[Aspect.BODY]}"] if alike else defenses),
        *(f"{a.title()} Armor {it.armor[a]}" for a in Aspect if it.armor.get(a)),
        *qualities_of(it),
    ]


def qualities_of(it: Challenge) -> list[str]:
    return [
        *(f"Resistance to {escape(kind.title())}" for kind in it.resists),
        *(f"Immunity to {escape(kind.title())}" for kind in it.immune),
        *([f"Escalating ({it.escalating})"] if it.escalating else []),
        *([f"Timed ({plural(it.rounds_left, 'Round')} left)"] if it.rounds_left else []),
        *(trait.title() for trait in it.traits),
        *([f"{times.name_span(it.round_length)} a Round"] if it.round_length else []),
    ]


def read_traits(typed: str) -> tuple[Trait, ...]:
    if re.search(r"linked to\b", names.fold(typed)):
        raise Refusal("Write just `Linked`. Once it is in play, its page in `/table` says to whom.")
    words = re.findall(r"one[ -]?shot|\w+", names.fold(typed))
    known = {trait.title(): trait for trait in Trait}
    named = {
        names.pick_word(known, word, "a trait") for word in words if word not in ("and", "none")
    }
    return tuple(trait for trait in Trait if trait in named)


def link(move: Move, challenge: int, character: int) -> None:
    _require_gm(move)
    (foe, *_), who = (
        foes.members_of(move, foes.find_foes(move, challenge)),
        move.character(character),
    )
    foes.put(move, Challenge.change(foe, linked_to=who.id))
    foes.tell_of(move, foe, f"{foe} is linked to {who}.")


def _require_gm(move: Move) -> None:
    sheets.require_game(move, _INSTEAD)
    move.require_gm("set a Challenge")


def _with_traits(move: Move, foe: Foe, traits: Traits) -> Foe:
    aspect, it = sheets.read_aspect(traits.type), Challenge.of(foe)
    if traits.type and traits.defense is None and traits.armor is None:
        raise Refusal("`type` says which Defense or Armor you mean. Give `defense` or `armor` too.")
    name = read_name(foe.name if traits.name is None else traits.name)
    note = read_note(foe.note if traits.note is None else traits.note)
    if traits.resists is not None:
        it = replace(it, resists=kinds.read_protections(traits.resists))
    if traits.immune is not None:
        it = replace(it, immune=kinds.read_protections(traits.immune))
    if traits.traits is not None:
        it = replace(it, traits=read_traits(traits.traits))
    if traits.round_length is not None:
        it = replace(it, round_length=times.read_span(traits.round_length), elapsed=0)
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
