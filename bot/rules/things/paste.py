"""Reads a list as people write one, with its bullets and headings, and adds what is on it."""

import re
from collections.abc import Iterator

from bot.rules.basics import limits
from bot.rules.basics.refusal import NoRoom, Refusal
from bot.rules.basics.text import clean, plural, quote
from bot.rules.core import Move, Viewpoint
from bot.rules.model import GROUND, Thing
from bot.rules.things import carrying, entries, gains

_BULLETS = re.compile(
    r"""(?:
        [•·◦▪‣●○■□☐☑✓✔]+[ ]?
      | [-*+–—>]+[ ] | [-–—](?=[^\W\d]) | \*(?=[^*]+$)   # but not "+2 gun" or "*gun*"
      | \[[ xX]?\][ ]?                                   # a checkbox
      | \(?[0-9]{1,3}(?:\)|\.(?![0-9]))[ ]?              # a number, but not "1.200"
      | \#+[ ]
    )*""",
    re.VERBOSE,
)
_HEADING_WORDS = "gear|inventory|items|equipment|misc|other"
# Without a colon or other mark, each of these could as well be a thing.
_DOUBTFUL_WORDS = "spells|books|weapons|tools|supplies|money|coins|treasure"
_AFTER_HEADING = (
    r"(?: ?\([0-9/ ]+\))?[*_]*(?:(?: ?:| [-–—] )[*_]* ?(?P<list>.*)| ?-*)"
    r"|[^:]+:[*_]*"  # or anything else that ends in a colon
)
_DOUBTFUL = re.compile(rf"{_DOUBTFUL_WORDS}|(\*\*|__)[^*_]+\1", re.IGNORECASE)
_MOST_PROBLEMS = 4


def paste(move: Move, typed: str, holder: int) -> None:
    if holder == GROUND:
        move.require_gm("put loot on the ground")
        gains.scatter(move, read_list(move, typed, limits.GROUND))
        return
    things = read_list(move, typed, limits.CARRIED)
    # Coins that a heading puts in one purse stay in it.
    placed = any(heading in move.rules.gear.LIST_HEADINGS for *_, heading in _entries(move, typed))
    try:
        gains.acquire(move, move.character(holder), things, any_purse=not placed)
    except NoRoom as refusal:
        size = sum(carrying.slots_for(move, thing) for thing in things)
        raise Refusal(
            f"{refusal.sentence}\nNothing was added. The whole list fills {plural(size, 'slot')}; "
            "a bundle in one slot is written `arrows (20)`."
        ) from None


def read_list(view: Viewpoint, typed: str, limit: limits.Limit) -> list[Thing]:
    things: list[Thing] = []
    problems = []
    for number, line, heading in _entries(view, typed):
        try:
            if _DOUBTFUL.fullmatch(line):
                raise Refusal("Is that a heading or a thing? Add a colon, or put it in quotes.")
            things += entries.read(view, line, heading, limit)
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


def _entries(view: Viewpoint, typed: str) -> Iterator[tuple[int, str, str]]:
    """Each entry with its line number, and the word of the heading above it."""
    words = "|".join([*view.rules.gear.LIST_HEADINGS, _HEADING_WORDS, _DOUBTFUL_WORDS])
    pattern, under = re.compile(rf"[*_]*(?P<word>{words}){_AFTER_HEADING}", re.IGNORECASE), ""
    is_one_line = "\n" not in typed.strip()
    for number, raw in enumerate(map(clean, typed.splitlines()), start=1):
        line = _BULLETS.sub("", raw, count=1)
        if heading := _heading(pattern, line, marked=raw.startswith(("# ", "## ", "### "))):
            under, found = heading[0], entries.split(heading[1])
        else:
            found = _on_line(line, is_one_line)
        yield from ((number, entry, under) for entry in found if entry.strip("-=_*`~ •+"))


def _heading(pattern: re.Pattern[str], line: str, marked: bool) -> tuple[str, str] | None:
    """If the line is a heading: its word, and any list that follows on the same line."""
    found = pattern.fullmatch(line)
    if not marked:
        could_be_a_thing = entries.is_sum(line) or re.fullmatch(_DOUBTFUL_WORDS, line.lower())
        if could_be_a_thing or not found:
            return None
    return ((found["word"] or "").lower(), found["list"] or "") if found else ("", "")


def _on_line(line: str, is_only_line: bool) -> list[str]:
    sums = entries.split(re.sub(r"(?<=[^\W\d]) (?=[0-9])", ", ", line))
    if all(map(entries.is_sum, sums)):
        return sums
    # A lone line of three or more is a list. Otherwise a comma may be part of a name.
    pieces = entries.split(line)
    return pieces if is_only_line and len(pieces) > 2 else [line.rstrip(",;")]
