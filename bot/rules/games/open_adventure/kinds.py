"""Kinds of attack, such as stabbing, and the Resistance and Immunity that name them."""

import re
from collections.abc import Collection, Sequence

from bot.rules.core import names
from bot.rules.games.open_adventure.parts import KINDS, MAGIC, NON_MAGIC, Aspect, Challenge, Gear
from bot.rules.model import Thing

WORDS = {kind: kind for kind in KINDS} | {
    "piercing": "stabbing",
    "cutting": "slashing",
    "blunt": "crushing",
    "bludgeoning": "crushing",
    "magical": MAGIC,
}
_ASPECTS = {aspect.title(): aspect.value for aspect in Aspect}
_STABBING = re.compile(
    r"\b(dagger|rapier|spear|trident|lance|pike|dart|javelin|blowgun|(cross|short|long)?bow)s?\b",
    re.IGNORECASE,
)


def read(typed: str) -> tuple[str, ...]:
    words = (word for word in re.findall(r"\w+", names.fold(typed)) if word not in ("and", "none"))
    named = {names.pick_word(WORDS, word, "a kind of attack") for word in words}
    return tuple(kind for kind in KINDS if kind in named)


def read_type(typed: str | None) -> tuple[Aspect | None, str]:
    """A type, or a kind of attack on the Body."""
    word = typed and names.pick_word(_ASPECTS | WORDS, typed, "a type or a kind of attack")
    if word in KINDS:
        return Aspect.BODY, word
    return Aspect(word) if word else None, ""


def read_protections(typed: str) -> tuple[str, ...]:
    known = _ASPECTS | WORDS | {NON_MAGIC: NON_MAGIC}
    words = re.findall(r"non[ -]?\w+|\w+", names.fold(typed).replace("magical", MAGIC))
    named = {
        names.pick_word(known, word, "a type or a kind of attack")
        for word in words
        if word not in ("and", "none")
    }
    return tuple(word for word in dict.fromkeys(known.values()) if word in named)


def of_thing(thing: Thing) -> tuple[str, ...]:
    """Of the book's weapons, only those that stab meet any Resistance in it."""
    said = Gear.of(thing).kinds
    return said if set(said) - {MAGIC} or not _STABBING.search(thing.name) else ("stabbing", *said)


def first_met(protections: Sequence[str], aspect: Aspect, kinds: Collection[str]) -> str:
    """The first of them that applies to an attack, if any does."""
    mundane = [NON_MAGIC] if aspect is Aspect.BODY and MAGIC not in kinds else []
    return next((one for one in protections if one in (aspect, *kinds, *mundane)), "")


def that_matter(challenge: Challenge) -> list[str]:
    named = {one.replace(NON_MAGIC, MAGIC) for one in (*challenge.resists, *challenge.immune)}
    return [kind for kind in KINDS if kind in named]
