"""Reads a list of things as people write one: a thing or a sum of coins on each line."""

import re
from collections.abc import Iterator
from typing import Any

from bot.rules import limits
from bot.rules.model import GROUND, Thing
from bot.rules.move import Move
from bot.rules.refusal import NoRoom, Refusal
from bot.rules.ruleset import Design
from bot.rules.text import clean, plural, quote
from bot.rules.things import carrying, coins, gains, purses
from bot.rules.view import View

_BULLET = re.compile(r"(?:[•·◦▪‣●○■□☐☑✓✔]+ ?|[-*+–—>]+ |[-–—](?=[^\W\d])|\*(?=[^*]+$)|\[[ xX]?\] ?"
                     r"|\(?[0-9]{1,3}(?:\)|\.(?![0-9])) ?|#+ )*")  # fmt: skip
_ALWAYS_HEADINGS = "kit|shit|stuff|gear|inventory|items|equipment|misc|other"
_HEADINGS_OR_THINGS = "spells|books|weapons|tools|supplies|money|coins|treasure"
_HEADING = re.compile(
    rf"[*_]*({_ALWAYS_HEADINGS}|{_HEADINGS_OR_THINGS})(?: ?\([0-9/ ]+\))?[*_]*"
    r"(?:(?: ?:| [-–—] )[*_]* ?(.*)| ?-*)"
    r"|[*_]*([^:]+):[*_]*",
    re.I,
)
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
_KIND = r"spell|book|badge|symbol|contract"
_KIND_IN_NAME = re.compile(rf"^({_KIND}|scroll)(?::| of )|({_KIND})$", re.I)
_GEAR_IN_NAME = re.compile(r",? (armou?r|effect) \+?([0-9]+)$", re.I)
_UNDER = {
    **{pool: {"pool": pool} for pool in ("kit", "shit", "stuff")},
    "spells": {"kind": "spell"},
    "books": {"kind": "book"},
}
_TAGS = {
    "bonus": re.compile(r"\+ ?([0-9]+)"),
    "count": re.compile(r"[x×] ?([0-9]+)|([0-9]+) ?[x×]"),
    "slots": re.compile(r"([0-9]+) (?:slots?|pages?)"),
    "holds": re.compile(r"holds ([0-9]+)(?: slots?)?"),
    "effect": re.compile(r"effect \+?([0-9]+)|\+?([0-9]+) effect"),
    "armor": re.compile(r"armou?r \+?([0-9]+)|\+?([0-9]+) armou?r"),
    "goes_first": re.compile(r"(goes first|go[ -]first)"),
    "pool": re.compile(r"(kit|shit|stuff)"),
    "kind": re.compile(rf"({_KIND})"),
}
_MOST_PROBLEMS = 4


def paste(move: Move, typed: str, holder: int) -> None:
    if holder == GROUND:
        move.require_gm("put loot on the ground")
        gains.scatter(move, read_list(move, typed, limits.GROUND))
        return
    things = read_list(move, typed, limits.CARRIED)
    # Coins that are listed under a pool stay in it.
    pools_named = any("pool" in heading for _, _, heading in _entries(typed))
    try:
        gains.acquire(move, move.character(holder), things, any_pool=not pools_named)
    except NoRoom as refusal:
        size = sum(carrying.slots_for(move, thing) for thing in things)
        raise Refusal(
            f"{refusal.sentence}\nNothing was added. The whole list fills {plural(size, 'slot')}; "
            "a bundle in one slot is written `arrows (20)`."
        ) from None


def read_list(view: View, typed: str, limit: limits.Limit) -> list[Thing]:
    things: list[Thing] = []
    problems = []
    for number, line, heading in _entries(typed):
        try:
            things += _read_entry(view, line, heading, limit)
        except Refusal as refusal:
            problems.append(f"Line {number}, {quote(line, 40)}: {refusal.sentence}")
        limit.require(len(things), "Shorten the list.")
        if len(problems) == _MOST_PROBLEMS:
            break
    if problems:
        raise Refusal("\n".join(["Nothing was added yet.", *problems]))
    if not things:
        raise Refusal("That list is empty. Put one thing on each line.")
    return things


def _unbulleted(line: str) -> str:
    line = clean(line)
    return line[bullet.end() :] if (bullet := _BULLET.match(line)) else line


def _entries(typed: str) -> Iterator[tuple[int, str, dict[str, str]]]:
    """Each entry with its line number, and what the heading above it says of it."""
    under: dict[str, str] = {}
    is_one_line = "\n" not in typed.strip()
    for number, raw in enumerate(typed.splitlines(), start=1):
        line = _unbulleted(raw)
        unmarked = re.fullmatch(
            _HEADINGS_OR_THINGS, clean(raw).lower().lstrip("-*• ")
        ) or _SUM.fullmatch(line)
        heading = None if unmarked else _HEADING.fullmatch(line)
        if heading or raw.lstrip().startswith(("# ", "## ", "### ")):
            under = _UNDER.get(((heading and heading[1]) or "").lower(), {})
            entries = _split((heading and heading[2]) or "")
        else:
            entries = _split(re.sub(r"(?<=[^\W\d]) (?=[0-9])", ", ", line))
            if not all(_SUM.fullmatch(entry) for entry in entries):
                # A lone line of three or more is a list. Otherwise a comma may be part of a name.
                entries = _split(line) if is_one_line and _split(line)[2:] else [line.rstrip(",;")]
        yield from ((number, entry, under) for entry in entries if entry.strip("-=_*`~ •+"))


def _split(line: str) -> list[str]:
    """At commas and semicolons, but not those in a number or in brackets."""
    pieces = re.findall(r"(?:\([^()]*\)|(?<=[0-9]),(?=[0-9]{3}\b)|[^,;])+", line)
    return [piece.strip() for piece in pieces if piece.strip()]


def _read_entry(
    view: View, entry: str, heading: dict[str, str], limit: limits.Limit
) -> list[Thing]:
    limits.NOTE.require(len(entry), "Put one thing on each line.")
    said: dict[str, Any] = {}
    name = clean(re.sub(r"[(\[]([^()\[\]]*)[)\]]", lambda tags: _read_tags(tags, said), entry))
    pool = said.pop("pool", heading.get("pool"))
    if money := _SUM.fullmatch(name):
        if said:
            raise Refusal("Coins take a pool and nothing else. Write them as `200 gold`.")
        amount = int(re.sub("[, ]", "", money[1] or money[4]))
        return [coins.purse_for(view, coins.Sum(amount, money[2] or money[3], pool))]

    if re.fullmatch(rf"(\*\*|__)[^*_]+\1|{_HEADINGS_OR_THINGS}", entry, re.I):
        raise Refusal("Is that a heading or a thing? End a heading with a colon, or quote a thing.")
    if re.fullmatch(_NUMBER, name):
        raise Refusal("That is only a number. Say what of, as in `50 gold`.")
    if gear := _GEAR_IN_NAME.search(name):
        said.setdefault("effect" if gear[1].lower() == "effect" else "armor", int(gear[2]))
        name = name[: gear.start() if "effect" in said else gear.end(1)]
    for _ in range(2):  # a count and a bonus come in either order
        name = _COUNT.sub(lambda found: _note(said, "count", found), name)
        name = clean(_BONUS.sub(lambda found: _note(said, "bonus", found), name))
    name = _plain_name(name, counted="count" in said)
    if pool is None and view.rules.gear.POOLS[1:]:
        named = _KIND_IN_NAME.search(name)
        if kind := heading.get("kind") or (named and (named[1] or named[2]).lower()):
            said.setdefault("kind", "spell" if kind == "scroll" else kind)
    count = limit.require(said.pop("count", 1), "Shorten the list.")
    if count == 0:
        raise Refusal("That is none of it. Remove the line, or give a count from 1.")
    return [view.rules.gear.design(Design(name, pool, **said))] * count


def _read_tags(brackets: re.Match[str], said: dict[str, Any]) -> str:
    """Take the traits out of a pair of brackets. Anything else in them is part of the name."""
    others = []
    for tag in filter(None, map(clean, brackets[1].split(","))):
        for trait, pattern in _TAGS.items():
            if found := pattern.fullmatch(tag.lower()):
                _note(said, trait, found)
                break
        else:
            others.append(tag)
    return f"({', '.join(others)})" if others else " "


def _note(said: dict[str, Any], trait: str, found: re.Match[str]) -> str:
    if trait in said:
        raise Refusal(f"That gives its {trait.replace('_', ' ')} twice. Keep one.")
    value = next(filter(None, found.groups()))
    said[trait] = int(value) if value.isdigit() else True if trait == "goes_first" else value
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
    if not all(_MEASURE.match(piece) for piece in _split(name)[1:]):
        raise Refusal("Is that several things or one? Give each a line, or put one in quotes.")
    return name
