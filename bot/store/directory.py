"""Finding campaigns: by channel, by server, by person, or by a nudge that is due."""

from typing import NamedTuple

from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.rules.model import Named
from bot.store.cache import Cache
from bot.store.database import rows
from bot.store.tables import campaigns, channels, people

_SERVERS_CACHED = 5_000
_SERVER = (
    select(campaigns.c.id, campaigns.c.name, channels.c.id.label("channel"))
    .outerjoin(channels)
    .where(campaigns.c.server == bindparam("server"))
)


class Server(NamedTuple):
    campaigns: list[Named]
    channels: dict[int, int]
    """The campaign of each linked channel."""


class Directory:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._servers: Cache[Server] = Cache(_SERVERS_CACHED)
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
        found = await rows(self._engine, _SERVER, server=server)
        known = Server(
            list({row.id: Named(row.id, row.name) for row in found}.values()),
            {row.channel: row.id for row in found if row.channel},
        )
        if changes == self._changes:  # or else the answer may be older than a link just made
            self._servers.put(server, known)
        return known

    def forget(self, server: int) -> None:
        self._changes += 1
        self._servers.forget(server)

    async def with_person(self, user: int) -> list[int]:
        query = select(people.c.campaign).where(people.c.person == user)
        return [row.campaign for row in await rows(self._engine, query)]

    async def due_for_nudge(self, now: int) -> dict[int, int]:
        """Each campaign's server, by the campaign's id."""
        query = select(campaigns.c.id, campaigns.c.server).where(campaigns.c.nudge_due <= now)
        return {row.id: row.server for row in await rows(self._engine, query)}
