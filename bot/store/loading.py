"""Reading a campaign, from the cache if it is there."""

from dataclasses import dataclass
from typing import Final

from cachetools import LRUCache
from sqlalchemy import bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.model import Campaign
from bot.store import documents
from bot.store.database import rows
from bot.store.tables import DELETED, campaigns, journal, libraries, states

REMEMBERED_INTERACTIONS: Final = 64

_CACHE_BYTES = limits.PLAYED_CAMPAIGN_BYTES.most + 7 * 1024 * 1024  # or about 700 usual campaigns
_CACHE_OVERHEAD = 2048

_IS_THERE = select(campaigns.c.id).where(
    campaigns.c.id == bindparam("id"), campaigns.c.server != DELETED
)
_OF_CAMPAIGN = states.c.campaign == _IS_THERE.scalar_subquery()
_DOCUMENT = select(states.c.format, states.c.document).where(_OF_CAMPAIGN)
_REVISION = select(func.max(states.c.revision)).where(_OF_CAMPAIGN)
_LIBRARY = select(libraries.c.document).where(libraries.c.campaign == bindparam("id"))
_LATEST = _DOCUMENT.add_columns(_LIBRARY.scalar_subquery().label("library")).where(
    states.c.revision == _REVISION.scalar_subquery()
)
_AT_DEPTH = _DOCUMENT.where(states.c.depth == bindparam("depth"))
_RECENT = (
    select(journal.c.interaction, journal.c.log_bytes)
    .where(
        journal.c.campaign == bindparam("id"),
        journal.c.revision.between(bindparam("after"), bindparam("upto")),
        journal.c.position == 0,
    )
    .order_by(journal.c.revision)
)


@dataclass(slots=True, frozen=True)
class Loaded:
    campaign: Campaign
    size: int = 0
    log_bytes: int = 0
    interactions: tuple[int, ...] = ()
    library_bytes: int = 0


class Loader:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self.cache: LRUCache[int, Loaded] = LRUCache(_CACHE_BYTES, _weight)

    async def load(self, id: int) -> Loaded:
        if loaded := self.cache.get(id):
            return loaded
        async with self._engine.connect() as connection:
            row = (await connection.execute(_LATEST, {"id": id})).first()
            if row is None:
                raise Refusal("That campaign no longer exists. `/campaign start` begins a new one.")
            campaign = documents.decode(*row)
            window = {
                "after": campaign.revision - REMEMBERED_INTERACTIONS,
                "upto": campaign.revision,
            }
            recent = (await connection.execute(_RECENT, {"id": id, **window})).all()
        log_bytes = max((move.log_bytes or 0 for move in recent), default=0)
        interactions = tuple(move.interaction for move in recent)
        loaded = self.cache[id] = Loaded(
            campaign, len(row.document), log_bytes, interactions, len(row.library or b"")
        )
        return loaded

    async def at_depth(self, id: int, depth: int) -> Campaign | None:
        found = await rows(self._engine, _AT_DEPTH, id=id, depth=depth)
        return documents.decode(*found[0]) if found else None

    async def is_overtaken(self, cached: Campaign) -> bool:
        """Whether another process has moved since. A write finds out by failing; a refusal asks."""
        try:
            [(stored,)] = await rows(self._engine, _REVISION, id=cached.id)
        except Exception:
            return False
        return bool(stored != cached.revision)


def _weight(loaded: Loaded) -> int:
    return min(loaded.size + loaded.library_bytes + _CACHE_OVERHEAD, _CACHE_BYTES)
