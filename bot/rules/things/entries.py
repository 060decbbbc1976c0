"""Reads one entry of a typed list, such as `3x dagger`, `gun (+2)` or `1,200 gold`."""

import re
from collections.abc import Mapping
from typing import Any

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import clean, quote
from bot.rules.core import Viewpoint, templates
from bot.rules.model import Thing
from bot.rules.things import coins, purses

_NUMBER = r"[0-9]{1,3}(?:[, ][0-9]{3})+|[0-9]+"
_COIN = rf"(?:{'|'.join(purses.DENOMINATIONS)})(?: coins?| pieces?)?|[^\W\d]+ coins?"
_SUM = re.compile(rf"({_NUMBER}) ?(?:[x×] )?({_COIN})\.?|({_COIN}) ?[:x×]? ?({_NUMBER})", re.I)
_COUNT = re.compile(
    r"^([0-9]+) ?[x×](?: |(?=[^\W\d]{3}))|(?:^| )[x×] ?([0-9]+)$| ([0-9]+)[x×]$", re.I
)
_BONUS = re.compile(r"(?:^|,? |(?<=[^\W\d]))\+ ?([0-9]+)(?= |$)")
_MEASURE = re.compile(
    r"[0-9][0-9.,]*[ -]?(?:['’\"”]|(?:ft|foot|feet|m|metres?|meters?|yards?|inch|inches|in|lbs?"
    r"|pounds?|kg|oz|l|litres?|liters?|days?|weeks?|sided|person|man|gauge|cal|mm)\b)",
    re.I,
)
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_TAGS = {"bonus": r"\+ ?([0-9]+)", "count": r"[x×] ?([0-9]+)|([0-9]+) ?[x×]"}


def is_sum(entry: str) -> bool:
    return _SUM.fullmatch(entry) is not None


def split(line: str) -> list[str]:
    """At commas and semicolons, but not those in a number or in brackets."""
    pieces = re.findall(r"(?:\([^()]*\)|(?<=[0-9]),(?=[0-9]{3}\b)|[^,;])+", line)
    return [piece.strip() for piece in pieces if piece.strip()]


def read(view: Viewpoint, entry: str, heading: str, limit: limits.Limit) -> list[Thing]:
    limits.NOTE.require(len(entry), "Put one thing on each line.")
    gear = view.rules.gear
    said: dict[str, Any] = {}
    tags, under = {**_TAGS, **gear.LIST_TAGS}, gear.LIST_HEADINGS.get(heading, {})
    name = clean(_BRACKETS.sub(lambda brackets: _read_tags(brackets[1], tags, said), entry))
    if money := _SUM.fullmatch(name):
        if said.keys() - {option for given in gear.LIST_HEADINGS.values() for option in given}:
            raise Refusal("Coins have no such trait. Write them as `200 gold`.")
        amount = int(re.sub("[, ]", "", money[1] or money[4]))
        return [coins.purse_for(view, coins.Sum(amount, money[2] or money[3], {**under, **said}))]
    if re.fullmatch(_NUMBER, name):
        raise Refusal("That is only a number. Say what of, as in `50 gold`.")
    name, trailing = gear.split_entry(name)
    said = {**under, **trailing, **said}
    for _ in range(2):  # a count and a bonus come in either order
        name = _COUNT.sub(lambda found: _note(said, "count", found), name)
        name = clean(_BONUS.sub(lambda found: _note(said, "bonus", found), name))
    name = _plain_name(name, counted="count" in said)
    count = limit.require(said.pop("count", 1), "Shorten the list.")
    if count == 0:
        raise Refusal("That is none of it. Remove the line, or give a count from 1.")
    saved = templates.item_called(view, name)
    implied = {} if saved else gear.implied(name, heading, said)
    return [gear.design(view, {**implied, **said, "name": name}, saved)] * count


def read_traits(view: Viewpoint, typed: str) -> dict[str, Any]:
    """What a list would have in brackets."""
    said: dict[str, Any] = {}
    unread = _read_tags(typed, {"bonus": _TAGS["bonus"], **view.rules.gear.LIST_TAGS}, said).strip()
    if unread:
        raise Refusal(f"I don't know the trait {quote(unread[1:-1])}. Put that in the description.")
    return said


def _read_tags(bracketed: str, tags: Mapping[str, str], said: dict[str, Any]) -> str:
    """Take the traits out of a pair of brackets. Anything else in them is part of the name."""
    others = []
    for tag in filter(None, map(clean, bracketed.split(","))):
        for trait, pattern in tags.items():
            if found := re.fullmatch(pattern, tag.lower()):
                _note(said, trait, found)
                break
        else:
            others.append(tag)
    return f"({', '.join(others)})" if others else " "


def _note(said: dict[str, Any], trait: str, found: re.Match[str]) -> str:
    if trait in said:
        raise Refusal(f"That gives its {trait.replace('_', ' ')} twice. Keep one.")
    value = next(filter(None, found.groups()), "")  # a tag with no value is a switch
    said[trait] = int(value) if value.isdigit() else value or True
    return " "


def _plain_name(name: str, counted: bool) -> str:
    if quoted := re.fullmatch(r'["“](.+)["”]', name):
        return quoted[1]
    if emphasised := re.fullmatch(r"(\*\*|__|\*|_)(.+)\1", name):
        name = emphasised[2]
    if re.match(r"[0-9]+[.,][0-9]+ ?", name) and not _MEASURE.match(name):
        raise Refusal("I can't tell which number that is. Write whole numbers, as in `1200 gold`.")
    if (number := re.match(r"([0-9]+) ", name)) and not _MEASURE.match(name) and not counted:
        if int(number[1]) == 1:
            return _plain_name(name[number.end() :], counted=True)
        raise Refusal(
            f"Is that several things or one? Write `{number[1][:9]}x …` for several, "
            "or put the line in quotes for one."
        )
    if not all(_MEASURE.match(piece) for piece in split(name)[1:]):
        raise Refusal("Is that several things or one? Give each a line, or put one in quotes.")
    return name
