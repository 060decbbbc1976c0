"""The campaign store: each move is applied under its campaign's lock, and is on disk on return."""

import asyncio
import logging
import random
import time
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache
from sqlalchemy import bindparam, func, select
from sqlalchemy.exc import IntegrityError

from bot.rules import engine
from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.core.move import Dice, Move
from bot.rules.core.viewpoint import Actor
from bot.rules.engine import Result
from bot.rules.model import Campaign
from bot.store import database, documents, revisions, schema
from bot.store.cards import CardTable
from bot.store.directory import Directory
from bot.store.history import History
from bot.store.tables import campaigns, journal, states
from bot.store.writer import Statement, Write, Writer

log = logging.getLogger(__name__)

T = TypeVar("T")

Rule = Callable[[Move], object]
Also = Callable[[Result], Awaitable[Sequence[Statement]]]
"""Further statements for a move's own transaction."""

_CACHE_BYTES = 8 * 1024 * 1024
_CACHE_OVERHEAD = 2048
_REMEMBERED_INTERACTIONS = 64
_ATTEMPTS = 25
_SYSTEM_RANDOM = random.SystemRandom()

_OF_CAMPAIGN = states.c.campaign == bindparam("id")
_DOCUMENT = select(states.c.format, states.c.document).where(_OF_CAMPAIGN)
_REVISION = select(func.max(states.c.revision)).where(_OF_CAMPAIGN)
_LATEST = _DOCUMENT.where(states.c.revision == _REVISION.scalar_subquery())
_AT_DEPTH = _DOCUMENT.where(states.c.depth == bindparam("depth"))
_INTERACTIONS = select(journal.c.interaction).where(
    journal.c.campaign == bindparam("id"),
    journal.c.revision.between(bindparam("after"), bindparam("upto")),
    journal.c.position == 0,
)


class NotSaved(Exception):
    """The write failed, and the move did not happen."""


class MaybeSaved(Exception):
    """The write failed in a way that leaves it unknown whether the move happened."""


@dataclass(slots=True, frozen=True)
class _Loaded:
    campaign: Campaign
    size: int
    interactions: tuple[int, ...]


def fair_die(sides: int) -> int:
    return _SYSTEM_RANDOM.randint(1, sides)


class Store:
    def __init__(
        self, database_url: str, dice: Dice = fair_die, clock: Callable[[], float] = time.time
    ) -> None:
        self.dice = dice
        self.clock = clock
        self.engine = database.connect(database_url)
        self.writer = Writer(self.engine)
        self.directory = Directory(self.engine)
        self.history = History(self.engine)
        self.cards = CardTable(self.engine, self.writer)
        self._cache: LRUCache[int, _Loaded] = LRUCache(_CACHE_BYTES, _weight)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._tasks: set[asyncio.Task[Any]] = set()
        self._migrated = False

    async def open(self) -> None:
        if not self._migrated:
            await schema.migrate(self.engine)
            self._migrated = True

    async def close(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)
        await self.writer.close()
        await self.engine.dispose()

    async def read(self, campaign: int) -> Campaign:
        """Once a campaign is cached, this waits for neither the database nor the lock."""
        loaded = self._cache.get(campaign) or await self._locked(campaign, self._load(campaign))
        return loaded.campaign

    def forget(self, campaign: int) -> None:
        self._cache.pop(campaign, None)

    async def forget_in_turn(self, campaign: int) -> None:
        """After any read of it that is under way, which might put back what it found."""

        async def forget() -> None:
            self.forget(campaign)

        await self._locked(campaign, forget())

    async def earlier(self, campaign: Campaign) -> Campaign | None:
        """The state that undo would bring back, if it is still kept."""
        found = await database.rows(
            self.engine, _AT_DEPTH, id=campaign.id, depth=campaign.depth - 1
        )
        return documents.decode(*found[0]) if found else None

    async def create(self, blank: Campaign, actor: Actor, rule: Rule, interaction: int) -> Result:
        """Store a new campaign, with `rule` as its first move."""
        result = engine.apply(blank, actor, self.dice, self.clock(), rule)
        await self._locked(blank.setup.server, self._create(result, interaction))
        return result

    async def make_move(
        self,
        campaign: int,
        actor: Actor,
        rule: Rule,
        interaction: int = 0,
        *,
        rewinds: bool = False,
        also: Also | None = None,
    ) -> Result:
        """`interaction` is 0 for the bot's own moves. One that `rewinds` gets `Move.earlier`."""

        async def until_saved() -> Result:
            for _ in range(_ATTEMPTS):
                loaded = await self._load(campaign)
                if interaction and interaction in loaded.interactions:
                    raise Refusal("That was already done. `/log` shows it.")
                before = loaded.campaign
                earlier = await self.earlier(before) if rewinds else None
                try:
                    result = engine.apply(before, actor, self.dice, self.clock(), rule, earlier)
                except Refusal:
                    if not await self._is_overtaken(before):
                        raise
                    self.forget(campaign)
                    continue
                if not result.changed:
                    return result
                if await self._save(
                    loaded, result, interaction, await also(result) if also else ()
                ):
                    return result
            raise NotSaved

        return await self._locked(campaign, until_saved())

    async def delete(self, campaign: int, permit: Callable[[Campaign], None]) -> Campaign:
        return await self._locked(campaign, self._delete(campaign, permit))

    async def scrub(self) -> None:
        """Leave no trace on disk of what was just deleted."""
        try:
            await database.scrub(self.engine)
        except Exception:  # it is deleted all the same
            log.warning("Could not empty the write-ahead log after a deletion", exc_info=True)

    async def _locked(self, key: int, work: Coroutine[Any, Any, T]) -> T:
        """In a task of the store's own, so that a cancelled caller can't leave a move half made."""
        lock = self._locks.setdefault(key, asyncio.Lock())

        async def in_turn() -> T:
            async with lock:
                return await work

        task = asyncio.create_task(in_turn())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return await asyncio.shield(task)

    async def _load(self, campaign_id: int) -> _Loaded:
        if loaded := self._cache.get(campaign_id):
            return loaded
        async with self.engine.connect() as connection:
            row = (await connection.execute(_LATEST, {"id": campaign_id})).first()
            if row is None:
                raise Refusal("That campaign has been deleted. `/campaign start` begins a new one.")
            campaign = documents.decode(*row)
            window = {
                "after": campaign.revision - _REMEMBERED_INTERACTIONS,
                "upto": campaign.revision,
            }
            recent = await connection.scalars(_INTERACTIONS, {"id": campaign_id, **window})
            return self._remember(_Loaded(campaign, len(row.document), tuple(recent)))

    def _remember(self, loaded: _Loaded) -> _Loaded:
        self._cache[loaded.campaign.id] = loaded
        return loaded

    async def _create(self, result: Result, interaction: int) -> None:
        others = (await self.directory.read(result.campaign.setup.server)).campaigns
        limits.CAMPAIGNS.require(len(others) + 1, "`/campaign delete` removes one.")
        if not await self._save(_Loaded(result.before, 0, ()), result, interaction, ()):
            await self._require_free_channels(result)
            raise NotSaved

    async def _is_overtaken(self, cached: Campaign) -> bool:
        """Whether another process has moved since. A write finds out by failing; a refusal asks."""
        try:
            [(stored,)] = await database.rows(self.engine, _REVISION, id=cached.id)
        except Exception:
            return False
        return bool(stored != cached.revision)

    async def _save(
        self, loaded: _Loaded, result: Result, interaction: int, extra: Sequence[Statement]
    ) -> bool:
        """False if it is worth another try on a freshly loaded campaign."""
        after, document = result.campaign, documents.encode(result.campaign)
        if len(document) > loaded.size:
            advice = "Clear the ground, or drop some things or characters, first."
            limits.CAMPAIGN_BYTES.require(len(document), advice)
        relisted = not loaded.size or revisions.listing(after) != revisions.listing(result.before)
        if relisted:
            await self._require_free_channels(result)
        write = revisions.write_of(result, interaction, document)
        write.statements = [*write.statements, *extra]
        try:
            await self.writer.commit(write)
        except Exception as error:
            return await self._recover(after, interaction, error)
        finally:
            if relisted:
                self.directory.forget(after.setup.server)
        recent = (*loaded.interactions[1 - _REMEMBERED_INTERACTIONS :], interaction)
        self._remember(_Loaded(after, len(document), recent))
        return True

    async def _recover(self, attempted: Campaign, interaction: int, error: Exception) -> bool:
        stored = await self._reload_after(error, attempted.id)
        if stored and stored.campaign == attempted and interaction in stored.interactions:
            return True
        if isinstance(error, IntegrityError):
            return False  # another process wrote first
        raise _verdict_on(error) from error

    async def _reload_after(self, error: Exception, campaign: int) -> _Loaded | None:
        """After a failed write, only the database knows what happened. Ask it."""
        self.forget(campaign)
        try:
            return await self._load(campaign)
        except Refusal:
            return None
        except Exception:
            raise MaybeSaved from error

    async def _require_free_channels(self, result: Result) -> None:
        taken = (await self.directory.read(result.campaign.setup.server)).channels
        if not revisions.gained_channels(result).isdisjoint(taken):
            raise Refusal(
                "This channel already has a campaign: see `/campaign show`. "
                "Use another channel or a thread, or free this one with `/campaign unlink`."
            )

    async def _delete(self, campaign_id: int, permit: Callable[[Campaign], None]) -> Campaign:
        campaign = (await self._load(campaign_id)).campaign
        permit(campaign)
        try:
            await self.writer.commit(
                Write([campaigns.delete().where(campaigns.c.id == campaign_id)])
            )
        except Exception as error:
            if await self._reload_after(error, campaign_id):
                raise _verdict_on(error) from error
        finally:
            self.forget(campaign_id)
            self.directory.forget(campaign.setup.server)
        await self.scrub()
        return campaign


def _verdict_on(error: Exception) -> Exception:
    """For a write that isn't there. A server that went silent may yet commit it."""
    return MaybeSaved() if database.lost_connection(error) else NotSaved()


def _weight(loaded: _Loaded) -> int:
    return min(loaded.size + _CACHE_OVERHEAD, _CACHE_BYTES)
