"""The campaign store: each move is applied under its campaign's lock, and is on disk on return."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy.exc import IntegrityError

from bot.rules import engine
from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.campaign.imports import Resumption
from bot.rules.core import Actor
from bot.rules.core.move import Dice, Move
from bot.rules.engine import Result
from bot.rules.model import Campaign
from bot.settings import Settings
from bot.store import database, documents, growth, logbook, revisions, schema
from bot.store.budget import MIB, Budget
from bot.store.cards import CardTable
from bot.store.deletion import Deletions
from bot.store.directory import Directory
from bot.store.history import History
from bot.store.loading import REMEMBERED_INTERACTIONS, Loaded, Loader
from bot.store.writer import Row, Statement, Write, Writer

T = TypeVar("T")

Rule = Callable[[Move], object]
Also = Callable[[Result], Awaitable[Sequence[Statement]]]
"""Further statements for a move's own transaction."""

_ATTEMPTS = 25
_SYSTEM_RANDOM = random.SystemRandom()


class NotSaved(Exception):
    """The write failed, and the move did not happen."""


class MaybeSaved(Exception):
    """The write failed in a way that leaves it unknown whether the move happened."""


def fair_die(sides: int) -> int:
    return _SYSTEM_RANDOM.randint(1, sides)


class Store:
    def __init__(
        self,
        database_url: str,
        dice: Dice = fair_die,
        clock: Callable[[], float] = time.time,
        *,
        budget_mib: float = Settings.server_budget_mib,
    ) -> None:
        self.dice = dice
        self.clock = clock
        self.engine = database.connect(database_url)
        self.writer = Writer(self.engine)
        self.directory = Directory(self.engine)
        self.history = History(self.engine)
        self.cards = CardTable(self.engine, self.writer)
        self._loader = Loader(self.engine)
        self._budget = Budget(self.engine, self.writer, int(budget_mib * MIB))
        self._deletions = Deletions(self.engine, self.writer)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._tasks: set[asyncio.Task[Any]] = set()
        self._migrated = False

    async def open(self) -> None:
        if not self._migrated:
            await schema.migrate(self.engine)
            self._migrated = True
            await self.writer.commit(Write())  # its connection stays open, and `sole_use` sees it
            await self.scrub()  # the last run may have stopped part-way

    async def close(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)
        await self._deletions.close()
        await self.writer.close()
        await self.engine.dispose()

    async def read(self, campaign: int) -> Campaign:
        """Once a campaign is cached, this waits for neither the database nor the lock."""
        loaded = self._loader.cache.get(campaign) or await self._locked(
            campaign, self._loader.load(campaign)
        )
        return loaded.campaign

    def forget(self, campaign: int) -> None:
        self._loader.cache.pop(campaign, None)

    async def forget_in_turn(self, campaign: int) -> None:
        """After any read of it that is under way, which might put back what it found."""

        async def forget() -> None:
            self.forget(campaign)

        await self._locked(campaign, forget())

    async def earlier(self, campaign: Campaign) -> Campaign | None:
        """The state that undo would bring back, if it is still kept."""
        return await self._loader.at_depth(campaign.id, campaign.depth - 1)

    async def create(self, blank: Campaign, actor: Actor, rule: Rule, interaction: int) -> Result:
        """Store a new campaign, with `rule` as its first move."""
        result = engine.apply(blank, actor, self.dice, self.clock(), rule)
        past: list[Row] = []
        if isinstance(rule, Resumption):
            past = await asyncio.to_thread(list, logbook.rows_of(blank.id, rule.log))

        async def save() -> None:
            others = (await self.directory.read(blank.setup.server)).campaigns
            limits.CAMPAIGNS.require(len(others) + 1, "`/campaign delete` removes one.")
            if not actor.manages_server:
                limits.OWN_CAMPAIGNS.require(
                    sum(one.starter == actor.id for one in others) + 1,
                    "`/campaign delete` removes one, and a server manager can start more.",
                )
            if not await self._save(Loaded(blank), result, interaction, (), past):
                await self._require_free_channels(result)
                raise NotSaved

        await self._locked(blank.setup.server, save())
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
                loaded = await self._loader.load(campaign)
                if interaction and interaction in loaded.interactions:
                    raise Refusal("That was already done. `/log` shows it.")
                before = loaded.campaign
                earlier = await self.earlier(before) if rewinds else None
                try:
                    result = engine.apply(before, actor, self.dice, self.clock(), rule, earlier)
                except Refusal:
                    if not await self._loader.is_overtaken(before):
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
        async def delete() -> Campaign:
            doomed = (await self._loader.load(campaign)).campaign
            permit(doomed)
            try:
                await self._deletions.hide(campaign)
            except Exception as error:
                if await self._reload_after(error, campaign):
                    raise _verdict_on(error) from error
            finally:
                self.forget(campaign)
                self.directory.forget(doomed.setup.server)
            await self.scrub()
            return doomed

        return await self._locked(campaign, delete())

    async def scrub(self) -> None:
        """Leave no trace on disk of what was just deleted: now, or once a backup has ended."""
        await self._deletions.finish()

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

    async def _save(
        self,
        loaded: Loaded,
        result: Result,
        interaction: int,
        extra: Sequence[Statement],
        past: Sequence[Row] = (),
    ) -> bool:
        """False if it is worth another try on a freshly loaded campaign."""
        after, document = result.campaign, documents.state_of(result.campaign)
        growth.require_fit(result, loaded.size, len(document))
        library = b"" if after.library == result.before.library else documents.encode(after.library)
        if len(library) > loaded.library_bytes and result.actor:
            limits.LIBRARY_BYTES.require(len(library), "Delete something from `/prep show` first.")
        relisted = not loaded.size or revisions.listing(after) != revisions.listing(result.before)
        if relisted:
            await self._require_free_channels(result)
        write, logged = revisions.write_of(result, interaction, document, loaded.log_bytes, past)
        write.statements = [*write.statements, *revisions.shelving(after.id, library), *extra]
        try:
            await self._budget.admit(result, len(document) + len(library), logged, loaded.log_bytes)
            await self.writer.commit(write)
        except Refusal:
            raise
        except Exception as error:
            return await self._recover(after, interaction, error)
        finally:
            if relisted:
                self.directory.forget(after.setup.server)
        recent = (*loaded.interactions[1 - REMEMBERED_INTERACTIONS :], interaction)
        self._loader.cache[after.id] = Loaded(
            after,
            len(document),
            loaded.log_bytes + logged,
            recent,
            len(library) or loaded.library_bytes,
        )
        return True

    async def _recover(self, attempted: Campaign, interaction: int, error: Exception) -> bool:
        stored = await self._reload_after(error, attempted.id)
        if stored and stored.campaign == attempted and interaction in stored.interactions:
            return True
        if isinstance(error, IntegrityError):
            return False  # another process wrote first
        raise _verdict_on(error) from error

    async def _reload_after(self, error: Exception, campaign: int) -> Loaded | None:
        """After a failed write, only the database knows what happened. Ask it."""
        self.forget(campaign)
        try:
            return await self._loader.load(campaign)
        except Refusal:
            return None
        except Exception:
            raise MaybeSaved from error

    async def _require_free_channels(self, result: Result) -> None:
        taken = (await self.directory.read(result.campaign.setup.server)).channels
        for channel in revisions.gained_channels(result) & taken.keys():
            raise Refusal(
                f"<#{channel}> already has a campaign. Use another channel or a thread, "
                "or have its GM run `/campaign unlink` there."
            )


def _verdict_on(error: Exception) -> Exception:
    """For a write that isn't there. A server that went silent may yet commit it."""
    return MaybeSaved() if database.lost_connection(error) else NotSaved()
