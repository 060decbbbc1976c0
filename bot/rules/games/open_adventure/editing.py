"""Filling in a character sheet from a couple of forms."""

import re
from collections.abc import Mapping

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import clean, escape, listing, quote, read_name, read_number, signed
from bot.rules.campaign import characters
from bot.rules.core import Move, Topic
from bot.rules.games.open_adventure import sheets
from bot.rules.games.open_adventure.parts import GROUPS, Aspect


def set_attributes(
    move: Move, character: int, groups: Mapping[Aspect, str], mo: str, specializations: str
) -> None:
    who = move.character(character)
    known = sheets.of(move, who).specializations
    attributes: dict[str, int] = {}
    for aspect, group in GROUPS.items():
        numbers = _three(groups[aspect], limits.ATTRIBUTE, listing(map(str.title, group)))
        attributes |= dict(zip(group, numbers, strict=True))
    scored = re.fullmatch(r"(.*?)[ ,:(]*([0-9]+)\)?", clean(mo))
    named = (clean(one).lstrip("-•* ") for one in re.split(r"[,;\n]", specializations))
    sheet = sheets.change(
        move,
        who,
        attributes=attributes,
        mo=read_name(scored[1] if scored else mo),
        mo_score=int(scored[2]) if scored else sheets.of(move, who).mo_score,
        specializations=tuple(dict.fromkeys(read_name(one) for one in named if one)),
    )
    sheet.vet()
    if sheet == who.sheet:
        raise characters.no_change(who)
    spread = " / ".join(", ".join(str(attributes[one]) for one in g) for g in GROUPS.values())
    now_known = listing(map(escape, sheet.specializations)) or "none"
    total = sum(attributes.values())
    unusual = f" That is {total} points; a new character spreads {sheets.STARTING_POINTS}."
    move.say(
        Topic.CHARACTERS,
        f"{who} is now {escape(sheet.mo)} {sheet.mo_score}, with attributes {spread}."
        + ("" if sheet.specializations == known else f" Specializations: {now_known}.")
        + ("" if total == sheets.STARTING_POINTS else unusual),
        who,
    )


def set_bonuses(
    move: Move,
    character: int,
    mo_defense: str,
    points: str,
    defenses: str,
    reaction: str,
    death: str,
) -> None:
    who, limit = move.character(character), limits.SHEET_BONUS
    numbers = [
        *_three(points, limit, "Body, Mind and Spirit Points"),
        *_three(defenses, limit, "Body, Mind and Spirit Defense"),
        read_number(reaction, limit),
        read_number(death, limit),
    ]
    bonuses = {name: n for name, n in zip(sheets.BONUSES, numbers, strict=True) if n}
    sheet = sheets.change(move, who, bonuses=bonuses, mo_defense=sheets.read_aspect(mo_defense))
    if sheet == who.sheet:
        raise characters.no_change(who)
    listed = (f"{signed(n)} {name.replace('_', ' ').title()}" for name, n in bonuses.items())
    move.say(
        Topic.CHARACTERS,
        f"{who}'s MO adds to {sheet.mo_defense.title()} Defense. "
        f"Bonuses: {listing(listed) or 'none'}.",
        who,
    )


def _three(typed: str, limit: limits.Limit, what: str) -> list[int]:
    words = re.findall(r"[^\s,;/]+", clean(typed))
    if len(words) != 3:
        raise Refusal(f"{quote(typed)} isn't three numbers. Give {what} in order, as in `3 2 2`.")
    return [read_number(word, limit) for word in words]
