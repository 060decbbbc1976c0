"""Finding campaigns: by channel, by server, by person, or by a nudge that is due."""

from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.rules.model import Named
from bot.store.cache import Cache
from bot.store.database import rows
from bot.store.tables import campaigns, channels, people

_SERVERS_CACHED = 5_000
_CHANNELS = (
    select(channels.c.id, channels.c.campaign)
    .join(campaigns)
    .where(campaigns.c.server == bindparam("server"))
)


class Directory:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._servers: Cache[dict[int, int]] = Cache(_SERVERS_CACHED)
        self._changes = 0

    async def locate(self, server: int, *places: int) -> int | None:
        """The campaign of the first of these channels to have one: a thread, then its parent."""
        known = self._servers.get(server) or {}
        if not any(place in known for place in places):
            known = await self.channels_of(server)
        return next((known[place] for place in places if place in known), None)

    async def channels_of(self, server: int) -> dict[int, int]:
        changes = self._changes
        found = {row.id: row.campaign for row in await rows(self._engine, _CHANNELS, server=server)}
        if changes == self._changes:  # or else the answer may be older than a link just made
            self._servers.put(server, found)
        return found

    def forget(self, server: int) -> None:
        self._changes += 1
        self._servers.forget(server)

    async def in_server(self, server: int) -> list[Named]:
        query = select(campaigns.c.id, campaigns.c.name).where(campaigns.c.server == server)
        return [Named(row.id, row.name) for row in await rows(self._engine, query)]

    async def with_person(self, user: int) -> list[int]:
        query = select(people.c.campaign).where(people.c.person == user)
        return [row.campaign for row in await rows(self._engine, query)]

    async def due_for_nudge(self, now: int) -> dict[int, int]:
        """Each campaign's server, by the campaign's id."""
        query = select(campaigns.c.id, campaigns.c.server).where(campaigns.c.nudge_due <= now)
        return {row.id: row.server for row in await rows(self._engine, query)}
