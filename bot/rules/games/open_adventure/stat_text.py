"""A stat block as the lines of a form, and back. What is written here reads back the same."""

import re
from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import clean, listing, quote, read_name, read_number
from bot.rules.core import names, times
from bot.rules.games.open_adventure import challenges, chart, kinds
from bot.rules.games.open_adventure.parts import ASPECT_OF, Action, Aspect, Challenge, Trigger, When
from bot.rules.model import Sort, Template

_LABELS = {
    "Challenge Points": "points",
    "Reaction": "reaction",
    "Attributes": "attributes",
    "Defenses": "defenses",
    "Armor": "armor",
    "Resists": "resists",
    "Immune": "immune",
    "Mind Points": "mind",
    "Spirit Points": "spirit",
    "Escalating": "escalating",
    "Timed": "timed",
    "Round length": "round_length",
    "Traits": "traits",
}
_OTHER_LABELS = {
    "CP": "points",
    "HP": "points",
    "Points": "points",
    "Armour": "armor",
    "Defences": "defenses",
    "Resistance": "resists",
    "Immunity": "immune",
}
_ALWAYS_SHOWN = {
    Sort.NPC: ("points", "reaction", "attributes", "defenses", "armor", "resists", "immune"),
    Sort.OBSTACLE: ("points", "defenses", "escalating", "timed", "round_length", "traits"),
}
_POINTS = r"(?:at )?(?:([0-9]{1,3}) ?(?:cp|(?:challenge )?points?)|cp ([0-9]{1,3})|half)"
# How each is written, and what is read as it.
_TRIGGERS = {
    When.ROUND: ("Round {}", r"(?:(?:on|in|at|after) )?(?:(?:the )?end of )?round ([0-9]{1,3})"),
    When.EVERY_ROUND: ("Every Round", r"(?:(?:at )?(?:the )?end of )?(?:every |each )?round"),
    When.POINTS: ("At {} points", _POINTS),
    When.LIMIT: ("Failed at {} points", rf"(?:fail(?:s|ed)|lost) {_POINTS}"),
    When.FAILURE: ("Failure", r"(?:on )?(?:a )?fail(?:ure|ed action)?"),
    When.CRITICAL: ("Critical Failure", r"(?:on )?(?:a )?crit(?:ical)?(?: fail(?:ure)?)?"),
    When.OVERCOME: ("Overcome", r"(?:when |once |if )?(?:overcome|defeated|killed)"),
    When.LOST: ("Time up", r"(?:when |if )?time(?:'s| is| runs)? (?:up|out)"),
}
_AMOUNTS = {
    "score": ("score|as", limits.SCORE),
    "difficulty": ("difficulty|ds", limits.DIFFICULTY),
    "effect": ("effect", limits.AMOUNT),
}
_FLAGS = ("piercing", "heals", "eases", "aside")


def numbers(template: Template) -> str:
    it = Challenge.of(template)
    values: dict[str, object] = {
        "points": it.full_points or 10,
        "reaction": template.score,
        "attributes": _three(it.attributes),
        "defenses": _three(it.defenses),
        "armor": _three(it.armor, "0"),
        "resists": ", ".join(it.resists),
        "immune": ", ".join(it.immune),
        **{aspect.value: points for aspect, points in it.pools.items()},
        "escalating": it.escalating,
        "timed": it.rounds_left,
        "round_length": it.round_length and times.name_span(it.round_length),
        "traits": ", ".join(it.traits),
    }
    shown = _ALWAYS_SHOWN[template.sort]
    return "\n".join(
        f"{label}: {values.get(key) or ''}".strip()
        for label, key in _LABELS.items()
        if values.get(key) or key in shown
    )


def action_line(action: Action) -> str:
    parts = [
        f"score {action.score}" if action.score else "",
        "" if action.difficulty is None else f"difficulty {action.difficulty}",
        f"attacks {action.attacks}" if action.attacks else "",
        f"against {action.against}" if action.against else "",
        f"effect {action.effect}" if action.effect else "",
        action.attribute,
        *(flag for flag in _FLAGS if getattr(action, flag)),
    ]
    note = f" - {action.note}" if action.note else ""
    return f"{action.name}: {', '.join(filter(None, parts))}{note}"


def trigger_line(trigger: Trigger) -> str:
    return f"{_TRIGGERS[trigger.when][0].format(trigger.at)}: {trigger.text}"


def read(template: Template, numbers: str, actions: str, notes: str) -> Template:
    said = _read_numbers(numbers)

    def amount(key: str) -> int:
        return read_number(said.get(key, "0").lower().split()[0], limits.AMOUNT)

    if not amount("points"):
        raise Refusal("Give it at least 1 point, in a line such as `Challenge Points: 10`.")
    read_notes = [_read_note(line, amount("points")) for line in _lines(notes)]
    armor = _read_three(said.get("armor", ""), limits.AMOUNT, alone=[Aspect.BODY])
    it = Challenge(
        amount("points"),
        amount("points"),
        pools={aspect: amount(aspect) for aspect in Aspect if amount(aspect)},
        attributes=_read_three(said.get("attributes", ""), limits.ATTRIBUTE),
        defenses=_read_three(said.get("defenses", ""), limits.DIFFICULTY),
        armor={aspect: points for aspect, points in armor.items() if points},
        resists=kinds.read_protections(said.get("resists", "")),
        immune=kinds.read_protections(said.get("immune", "")),
        actions=tuple(_read_action(line, template.sort) for line in _lines(actions)),
        powers=tuple(one for one in read_notes if isinstance(one, str)),
        triggers=tuple(one for one in read_notes if isinstance(one, Trigger)),
        traits=challenges.read_traits(said.get("traits", "")),
        escalating=amount("escalating"),
        rounds_left=amount("timed") or None,
        round_length=times.read_span(said["round_length"]) if "round_length" in said else 0,
    )
    it.vet()
    return replace(template, score=amount("reaction"), part=it)


def _three(by_aspect: Mapping[Aspect, int], missing: str = "NA") -> str:
    return " ".join(str(by_aspect.get(aspect, missing)) for aspect in Aspect) if by_aspect else ""


def _lines(typed: str) -> list[str]:
    return [line for raw in typed.splitlines() if (line := clean(raw).lstrip("-•* "))]


def _read_numbers(typed: str) -> dict[str, str]:
    said: dict[str, str] = {}
    for line in _lines(typed):
        label, value = re.split(r" ?[:=] ?| (?=[0-9])|$", line, maxsplit=1)
        key = names.pick_word(_LABELS | _OTHER_LABELS, label, "a line of a stat block")
        if value and key in said:
            raise Refusal(f"{quote(label)} is given twice. Keep one.")
        said |= {key: value} if value else {}
    return said


def _read_three(
    typed: str, limit: limits.Limit, alone: Iterable[Aspect] = Aspect
) -> dict[Aspect, int]:
    words = re.findall(r"[^\s,;/]+", typed.lower().replace("n/a", "na"))
    if len(words) not in (0, 1, 3):
        raise Refusal(f"{quote(typed)} isn't one number or three. Give Body, Mind and Spirit.")
    given = zip(Aspect, words, strict=True) if words[1:] else product(alone, words)
    return {aspect: read_number(word, limit) for aspect, word in given if word not in ("na", "-")}


def _read_note(line: str, points: int) -> Trigger | str:
    heading, _, text = map(str.strip, line.partition(":"))
    for when, (_, pattern) in _TRIGGERS.items():
        if text and (found := re.fullmatch(pattern, names.fold(heading))):
            half = points // 2 if found[0].endswith("half") else 0
            return Trigger(when, text, int(next(filter(None, found.groups()), half)))
    if text and re.match(r"(at|on|when|after|every|each|round) ", heading, re.IGNORECASE):
        known = listing((f"`{one.format(2)}:`" for one, _ in _TRIGGERS.values()), "or")
        raise Refusal(
            f"I can't watch for {quote(heading)}. Start a trigger with {known}, "
            "or leave out the colon to keep it as a note."
        )
    return line


def _read_action(line: str, sort: Sort) -> Action:
    """Also as the book writes one: `Bite (Melee Attack): AS 7 (d6 + d8); Effect +4`."""
    name, colon, rest = line.partition(":")
    if bracketed := re.fullmatch(r"(.+?) ?\(([^()]*)\)", name):
        is_attack = colon and re.search(r"(?:(mind|spirit) )?attack", bracketed[2].lower())
        name, rest = bracketed[1], rest if colon else bracketed[2]
        rest = f"{is_attack[1] or 'body'},{rest}" if is_attack else rest
    terms, note = [*re.split(r" [-–—] ", rest, maxsplit=1), ""][:2]
    said: dict[str, Any] = {}
    for term in filter(None, map(clean, re.split("[,;]", re.sub(r"\([^()]*\)", " ", terms)))):
        if re.match("range |special$", term, re.IGNORECASE):
            note = f"{note} {term}"
        elif term.isdecimal():
            said |= _read_term(f"{'score' if sort is Sort.NPC else 'difficulty'} {term}", line)
        else:
            said |= _read_term(names.fold(term), line)
    if sort is Sort.NPC and said.get("score", 0) < chart.LEAST_SCORE:
        raise Refusal(f"{quote(line)} needs a score from 2, as in `Bite: score 4, attacks body`.")
    if sort is Sort.OBSTACLE and ("score" in said or "difficulty" not in said):
        raise Refusal(
            f"{quote(line)} needs a difficulty and no score, as in `Climb: difficulty 6`."
        )
    if sort is Sort.NPC and not note and said.keys() <= {"score", "effect", "piercing"}:
        said["attacks"] = Aspect.BODY  # with nothing else said of it, it is a plain attack
    return Action(read_name(name), note=note.strip(), **said)


def _read_term(term: str, line: str) -> dict[str, object]:
    for key, (words, limit) in _AMOUNTS.items():
        if found := re.fullmatch(rf"(?:{words}) ?\+?([0-9]+)", term):
            return {key: read_number(found[1], limit)}
    if found := re.fullmatch(r"(?:(attacks?|against) )?(body|mind|spirit)", term):
        return {"against" if found[1] == "against" else "attacks": Aspect(found[2])}
    if term in _FLAGS:
        return {term: True}
    if term in ASPECT_OF:
        return {"attribute": term}
    raise Refusal(
        f"In {quote(line)}, I don't know {quote(term)}. Write `score 7`, `difficulty 6`, "
        "`attacks body`, `against mind`, `effect 2` or an attribute, and any note after ` - `."
    )
