"""A campaign's log on its way into an export file, and back out of one into the journal.

Imported moves take the revisions below zero, so the import is still the campaign's first move.
"""

import re
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, Final

from msgspec.structs import replace
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.rules.basics import marks
from bot.rules.basics.limits import Limit
from bot.rules.basics.text import clean, shorten
from bot.rules.campaign.imports import PastLine, PastMove
from bot.rules.core import Event, Topic
from bot.rules.model import Campaign
from bot.store import entries
from bot.store.database import rows
from bot.store.history import IS_LOGGED
from bot.store.tables import journal
from bot.store.writer import Row

LINES: Final = Limit("Lines in an imported log", 20_000)
"""They go in as one write, and other tables' moves wait for it."""
TEXT: Final = Limit("Characters in a line of the log", 20_000)
PEOPLE: Final = Limit("People in an imported log", 1_000)
MENTIONS: Final = Limit("Mentions in an imported log", 5 * LINES.most)

_ID = Limit("An id in the log", 2**63 - 1)
_DIGITS = Limit("Digits in an id in the log", 19)
_MOVES_AT_ONCE = 500
_CHARACTER = re.compile("\x01([0-9]+)")
_MENTION = re.compile("<@(&?)([0-9]+)")
_BETWEEN_MARKS = re.compile(r"[^ \t\n\x01-\x03]+")
# What `text.escape` would have broken up, had it been typed: an address, or a masked link.
_LINK = re.compile(r"://|\w\.\w++/|\]\(")
_UNESCAPED = re.compile(r"(?<!\\)[/(]")


async def newest_first(engine: AsyncEngine, campaign: Campaign) -> AsyncIterator[list[PastMove]]:
    """Every line, whatever its audience, a page of moves at a time."""
    logged, end = (journal.c.campaign == campaign.id) & IS_LOGGED, campaign.revision + 1
    latest = journal.c.revision.desc()
    while True:
        page = select(journal.c.revision).distinct().where(logged, journal.c.revision < end)
        page = page.order_by(latest).limit(_MOVES_AT_ONCE).correlate(None)
        query = select(journal).where(logged, journal.c.revision.in_(page))
        if not (found := await rows(engine, query.order_by(latest, journal.c.position))):
            return
        yield [_move_of(list(lines)) for _, lines in groupby(found, lambda row: row.revision)]
        end = found[-1].revision


def _move_of(found: Sequence[Any]) -> PastMove:
    lines = tuple(
        PastLine(
            Topic(row.topic),
            shorten(row.text, TEXT.most),
            shorten(row.small_print, TEXT.most),
            row.audience,
            row.character,
            tuple(map(int, re.findall("[0-9]+", row.people))),
            row.what and shorten(row.what, TEXT.most),
            row.amount,
        )
        for row in found
    )
    return PastMove(found[0].at, lines, max(row.actor for row in found), found[0].undone)


class Census:
    """Counts a log, and refuses the move that takes it past a limit."""

    def __init__(self) -> None:
        self.people: set[int] = set()
        self._lines = self._mentions = 0

    def add(self, move: PastMove) -> None:
        advice = "Take out the oldest moves."
        self._lines = LINES.require(self._lines + len(move.lines), advice)
        self.people.add(_ID.require(move.by))
        for line in move.lines:
            self.people.update(map(_ID.require, (line.audience, *line.people)))
            for text in (line.text, line.small_print, line.what or ""):
                self._add_text(text)
        MENTIONS.require(self._mentions, advice)
        PEOPLE.require(len(self.people), advice)

    def _add_text(self, text: str) -> None:
        TEXT.require(len(text), "Shorten it.")
        for digits in _CHARACTER.findall(text):
            _read_id(digits)
        for of_role, digits in _MENTION.findall(marks.shown(text)):
            id = _read_id(digits)
            self._mentions += 1
            if not of_role:
                self.people.add(id)


def _read_id(digits: str) -> int:
    _DIGITS.require(len(digits), "Shorten it.")
    return _ID.require(int(digits))


def people_in(log: Iterable[PastMove]) -> set[int]:
    census = Census()
    for move in log:
        census.add(move)
    return census.people


def made_safe(move: PastMove) -> PastMove:
    """A file can be edited, so it may hold what nobody could have made the bot say."""
    lines = (
        replace(
            line,
            text=_safe(line.text),
            small_print=_safe(line.small_print),
            what=line.what and _safe(line.what),
        )
        for line in move.lines
    )
    return replace(move, lines=tuple(lines))


def _safe(text: str) -> str:
    visible = text if text.isprintable() else _BETWEEN_MARKS.sub(_cleaned, text)
    return _UNESCAPED.sub(r"\\\g<0>", visible) if _LINK.search(marks.shown(visible)) else visible


def _cleaned(word: re.Match[str]) -> str:
    return word[0] if word[0].isprintable() else clean(word[0])


def rows_of(campaign: int, log: Sequence[PastMove]) -> Iterator[Row]:
    for revision, move in enumerate(log, -len(log)):
        shared = entries.of_move(campaign, revision, move.at, move.by, 0) | {"undone": move.undone}
        for position, line in enumerate(move.lines):
            told = Event(
                line.topic,
                line.text,
                line.audience,
                line.character,
                line.people,
                small_print=line.small_print,
            )
            figures = {"position": position, "what": line.what, "amount": line.amount}
            yield shared | entries.of_event(told) | figures
