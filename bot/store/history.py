"""Reading the journal. Each query walks an index backwards, so a campaign's age costs nothing."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Select, select, tuple_
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.rules.core.events import EVERYONE, Topic
from bot.rules.core.viewpoint import Viewpoint
from bot.store.database import rows
from bot.store.tables import journal

Cursor = tuple[int, int]
"""An event's revision and position."""

_MOST_OF_ONE_MOVE = 20


class Entry(NamedTuple):
    revision: int
    position: int
    at: int
    topic: str | None
    audience: int
    text: str
    undone: bool
    people: str

    @property
    def cursor(self) -> Cursor:
        return self.revision, self.position

    @property
    def users(self) -> tuple[int, ...]:
        """The players whose characters it names."""
        return tuple(map(int, re.findall("[0-9]+", self.people)))


_ORDER = (journal.c.revision, journal.c.position)


class History:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine

    async def page(
        self,
        view: Viewpoint,
        size: int,
        *,
        before: Cursor | None = None,
        after: Cursor | None = None,
        since: Cursor | None = None,
        character: int | None = None,
        topic: Topic | None = None,
    ) -> list[Entry]:
        """Events that the viewer may see, oldest first: the latest, or those next to a cursor."""
        # A test of the topic for NULL would draw SQLite to the topic's index, and a sort.
        query = _seen_by(view).where(
            journal.c.topic == topic.value if topic else journal.c.topic.concat("") != ""
        )
        if character:
            query = query.where(journal.c.character == character)
        if since:
            query = query.where(tuple_(*_ORDER) > since)
        if after:
            return await self._read(query.where(tuple_(*_ORDER) > after).order_by(*_ORDER), size)
        if before:
            query = query.where(tuple_(*_ORDER) < before)
        return await self._latest(query, size)

    async def of_move(self, view: Viewpoint, revision: int) -> list[Entry]:
        query = _seen_by(view).where(journal.c.revision == revision).order_by(journal.c.position)
        return [entry for entry in await self._read(query, _MOST_OF_ONE_MOVE) if entry.topic]

    async def last_words(self, view: Viewpoint, card: int) -> list[str]:
        """What the table was told of a card, by the latest move that said anything of it."""
        query = _seen_by(view.public()).where(journal.c.card == card, ~journal.c.undone)
        entries = await self._latest(query, _MOST_OF_ONE_MOVE)
        return [entry.text for entry in entries if entry.revision == entries[-1].revision]

    async def _latest(self, query: Select[Any], size: int) -> list[Entry]:
        return (await self._read(query.order_by(*(key.desc() for key in _ORDER)), size))[::-1]

    async def _read(self, query: Select[Any], size: int) -> list[Entry]:
        found: Sequence[Any] = await rows(self._engine, query.limit(size))
        return [Entry(*row) for row in found]


def _seen_by(view: Viewpoint) -> Select[Any]:
    columns = [journal.c[name] for name in Entry._fields]
    query = select(*columns).where(journal.c.campaign == view.campaign.id)
    return query if view.is_gm else query.where(journal.c.audience.in_((EVERYONE, view.actor.id)))
