"""Reading the journal. Each query walks an index, so a campaign's age costs nothing."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Select, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.rules.basics.text import above
from bot.rules.core import EVERYONE, Entry, Topic, Viewpoint
from bot.store.database import rows
from bot.store.tables import journal

_REVISION = journal.c.revision
_ENTRIES = select(*(journal.c[name] for name in Entry.__struct_fields__))
# A test of the topic for NULL would draw SQLite to the topic's index, and a sort.
IS_LOGGED = journal.c.topic.concat("") != ""
_SESSIONS_SEARCHED = 1_000
_MOVES_SEARCHED = 50

# Built once, as every `/table` asks it.
_RECENT = (journal.c.campaign == bindparam("id"), bindparam("after") < _REVISION)
_OWN_LAST = select(func.max(_REVISION)).where(
    *_RECENT, IS_LOGGED, journal.c.actor == bindparam("user")
)
_NEWS = (
    _ENTRIES.where(
        *_RECENT,
        func.coalesce(_OWN_LAST.correlate(None).scalar_subquery(), 0) < _REVISION,
        (journal.c.audience == EVERYONE) | (journal.c.audience == bindparam("user")),
        journal.c.topic.concat("") != Topic.TURNS.value,
        journal.c.what.is_(None),
        ~journal.c.undone,
    )
    .order_by(_REVISION.desc(), journal.c.position.desc())
    .limit(bindparam("most"))
)


class History:
    """Everything here is what the viewer may see, oldest first."""

    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine

    async def moves(
        self,
        view: Viewpoint,
        count: int,
        *,
        before: int | None = None,
        after: int | None = None,
        character: int | None = None,
        topic: Topic | None = None,
    ) -> list[Entry]:
        """The whole of the latest moves that match, or of those next to a revision."""
        matching = _seen_by(view, select(_REVISION).distinct()).where(
            journal.c.topic == topic.value if topic else IS_LOGGED
        )
        if character:
            matching = matching.where(journal.c.character == character)
        if before:
            matching = matching.where(before > _REVISION)
        if after:
            matching = matching.where(after < _REVISION)
        nearest = matching.order_by(_REVISION if after else _REVISION.desc()).limit(count)
        return await self._read(view, _REVISION.in_(nearest))

    async def of_move(self, view: Viewpoint, revision: int) -> list[Entry]:
        return await self._read(view, journal.c.revision == revision)

    async def between(self, view: Viewpoint, first: int, end: int | None, most: int) -> list[Entry]:
        """From one revision to just before another: the latest entries, if there are too many.

        A `first` of 0 is the very beginning, which in an imported log is below zero.
        """
        query = _seen_by(view, _ENTRIES).where(IS_LOGGED)
        query = query.where(first <= _REVISION) if first else query
        query = query.where(end > _REVISION) if end else query
        return (await self._latest(query, most))[::-1]

    async def since_last_move(self, view: Viewpoint, most: int) -> list[Entry]:
        """The latest of what others have done since a player last moved, turns aside."""
        campaign, after = view.campaign.id, view.campaign.revision - _MOVES_SEARCHED
        found = await rows(
            self._engine, _NEWS, id=campaign, user=view.actor.id, after=after, most=most
        )
        return [Entry(*row) for row in reversed(found)]

    async def session_starts(self, view: Viewpoint) -> dict[int, int]:
        """The revision at which each game session began, by its number."""
        query = _seen_by(view, _ENTRIES).where(
            journal.c.topic == Topic.SESSIONS.value, ~journal.c.undone
        )
        starts = await self._latest(query.where(journal.c.amount > 0), _SESSIONS_SEARCHED)
        return {entry.amount: entry.revision for entry in starts if entry.amount}

    async def story_of(self, view: Viewpoint, card: int) -> list[Entry]:
        """The whole of every move that said something of a card or roll, and still stands."""
        told = _seen_by(view, select(_REVISION)).where(journal.c.card == card, ~journal.c.undone)
        return await self._read(view, _REVISION.in_(told))

    async def last_words(self, view: Viewpoint, card: int) -> list[str]:
        """What the table was told of a card, by the latest move that said anything of it."""
        query = _seen_by(view.public(), _ENTRIES).where(journal.c.card == card, ~journal.c.undone)
        entries = await self._latest(query, 20)
        latest = [one for one in reversed(entries) if one.revision == entries[0].revision]
        return [above(entry.text, entry.small_print) for entry in latest]

    async def _read(self, view: Viewpoint, which: ColumnElement[bool]) -> list[Entry]:
        query = _seen_by(view, _ENTRIES).where(which, IS_LOGGED)
        return await self._entries(query.order_by(_REVISION, journal.c.position))

    async def _latest(self, query: Select[Any], most: int) -> list[Entry]:
        return await self._entries(
            query.order_by(_REVISION.desc(), journal.c.position.desc()).limit(most)
        )

    async def _entries(self, query: Select[Any]) -> list[Entry]:
        found: Sequence[Any] = await rows(self._engine, query)
        return [Entry(*row) for row in found]


def _seen_by(view: Viewpoint, query: Select[Any]) -> Select[Any]:
    query = query.where(journal.c.campaign == view.campaign.id).correlate(None)
    return query if view.is_gm else query.where(journal.c.audience.in_((EVERYONE, view.actor.id)))
