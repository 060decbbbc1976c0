"""Finding campaigns without reading them: by channel, by server, by person, or by a due nudge."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cachetools import LRUCache
from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.database import rows
from bot.store.tables import campaigns, channels, journal, people

_SERVERS_CACHED = 5_000
_FIRST_LINE = journal.c.campaign == campaigns.c.id, journal.c.revision == 1, journal.c.position == 0
_BEGAN = select(journal.c.at).where(*_FIRST_LINE).scalar_subquery()
STARTER = select(journal.c.actor).where(*_FIRST_LINE).scalar_subquery()
_LISTINGS = select(
    campaigns.c.id, campaigns.c.name, campaigns.c.gms, _BEGAN, STARTER, channels.c.id
).outerjoin(channels)
_OF_SERVER = _LISTINGS.where(campaigns.c.server == bindparam("server"))


class Listing(NamedTuple):
    id: int
    name: str
    gms: list[int]
    """Users and roles."""
    began: int
    starter: int
    channels: list[int]


class Server(NamedTuple):
    campaigns: list[Listing]
    channels: dict[int, int]
    """The campaign of each linked channel."""


class Directory:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._servers: LRUCache[int, Server] = LRUCache(_SERVERS_CACHED)
        self._changes = 0

    async def locate(self, server: int, *places: int) -> int | None:
        """The campaign of the first of these channels to have one: a thread, then its parent."""
        known = self._servers.get(server)
        if known is None or known.channels.keys().isdisjoint(places):
            known = await self.read(server)
        return next((known.channels[place] for place in places if place in known.channels), None)

    async def recall(self, server: int) -> Server:
        """From the cache, if it is there."""
        return self._servers.get(server) or await self.read(server)

    async def read(self, server: int) -> Server:
        changes = self._changes
        listings = _listings(await rows(self._engine, _OF_SERVER, server=server))
        known = Server(listings, {at: one.id for one in listings for at in one.channels})
        if changes == self._changes:  # or else the answer may be older than a link just made
            self._servers[server] = known
        return known

    def forget(self, server: int) -> None:
        self._changes += 1
        self._servers.pop(server, None)

    async def with_person(self, user: int) -> list[Listing]:
        query = _LISTINGS.join(people, people.c.campaign == campaigns.c.id)
        return _listings(await rows(self._engine, query.where(people.c.person == user)))

    async def due_for_nudge(self, now: int) -> dict[int, int]:
        """Each campaign's server, by the campaign's id."""
        query = select(campaigns.c.id, campaigns.c.server).where(campaigns.c.nudge_due <= now)
        return {row.id: row.server for row in await rows(self._engine, query)}


def _listings(found: Sequence[Any]) -> list[Listing]:
    """Oldest first."""
    listings: dict[int, Listing] = {}
    for id, name, gms, began, starter, channel in found:
        listing = listings.setdefault(id, Listing(id, name, gms, began, starter, []))
        listing.channels.extend([channel] if channel else [])
    return sorted(listings.values(), key=lambda one: (one.began, one.id))
