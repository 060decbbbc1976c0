"""Deleting a campaign without holding anyone up, even on a full disk, and leaving no trace.

One small write hides it for good. Its rows then go a few at a time, now or after a restart.
"""

import asyncio
import logging
import sqlite3
import time
from contextlib import suppress
from pathlib import Path

from sqlalchemy import Executable, LargeBinary, cast, func, select
from sqlalchemy.exc import OperationalError
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store import disk
from bot.store.database import file_of, rows
from bot.store.tables import DELETED, campaigns, channels, journal, libraries, people, states
from bot.store.writer import Write, Writer

log = logging.getLogger(__name__)

RETRY_SECONDS = 1.0

_REVISIONS_AT_ONCE = 250
_REST_PER_REWRITE = 20  # so that a stream of deletions leaves 95% of the time to moves
# Zeros of the same length, which SQLite writes in place.
_BLANKS = {
    column: func.zeroblob(func.length(cast(column, LargeBinary)))
    for column in (journal.c.text, journal.c.small_print, journal.c.what, journal.c.people)
}


class Deletions:
    def __init__(self, engine: AsyncEngine, writer: Writer) -> None:
        self._engine = engine
        self._writer = writer
        self._file = file_of(engine.url)
        self._scrubbing = asyncio.Lock()
        self._retrying: asyncio.Task[None] | None = None
        self._unfinished = False
        self._rewrite_due = False
        self._rested_at = 0.0

    async def hide(self, campaign: int) -> None:
        nameless = {"server": DELETED, "name": "", "gms": [], "nudge_due": None}
        await self._commit(
            campaigns.update().where(campaigns.c.id == campaign).values(nameless),
            channels.delete().where(channels.c.campaign == campaign),
            libraries.delete().where(libraries.c.campaign == campaign),
            people.delete().where(people.c.campaign == campaign),
        )

    async def finish(self) -> None:
        """Remove what is hidden, and all traces. If that can't be done yet, keep on trying."""
        self._rewrite_due = True
        try:
            if await self._try_to_finish():
                return
        except Exception:  # it is deleted all the same
            log.warning("Could not yet clear away what was deleted", exc_info=True)
        self._unfinished = True
        if self._retrying is None or self._retrying.done():
            self._retrying = asyncio.create_task(self._retry())

    async def close(self) -> None:
        if self._retrying:
            self._retrying.cancel()
            await asyncio.wait([self._retrying])
        if self._file:
            disk.release_reserve(self._file)

    async def _retry(self) -> None:
        while self._unfinished:
            await asyncio.sleep(RETRY_SECONDS)
            self._unfinished = False  # first, as another deletion may set it meanwhile
            try:
                finished = await self._try_to_finish()
            except Exception:
                finished = False
            self._unfinished |= not finished

    async def _try_to_finish(self) -> bool:
        hidden = select(campaigns.c.id).where(campaigns.c.server == DELETED)
        for (campaign,) in await rows(self._engine, hidden):
            await self._remove(campaign)
            self._rewrite_due = True
        async with self._scrubbing:
            return self._file is None or await asyncio.to_thread(self._scrub, self._file)

    def _scrub(self, file: Path) -> bool:
        if not disk.empty_log(file):
            return False
        if self._rewrite_due and (began := time.monotonic()) >= self._rested_at:
            self._rewrite_due = False
            disk.rewrite(file)
            self._rested_at = began + (time.monotonic() - began) * _REST_PER_REWRITE
            return self._scrub(file)
        disk.keep_reserve(file)
        return not self._rewrite_due

    async def _remove(self, campaign: int) -> None:
        its_states, its_log = states.c.campaign == campaign, journal.c.campaign == campaign
        for (slot,) in await rows(self._engine, select(states.c.slot).where(its_states)):
            await self._commit(states.delete().where(its_states, states.c.slot == slot))
        [(oldest,)] = await rows(self._engine, select(func.min(journal.c.revision)).where(its_log))
        [(last,)] = await rows(self._engine, select(func.max(journal.c.revision)).where(its_log))
        parts = [
            its_log & journal.c.revision.between(first, first + _REVISIONS_AT_ONCE - 1)
            for first in range(oldest or 1, 1 + (last or 0), _REVISIONS_AT_ONCE)
        ]
        for part in parts if self._file else ():  # deleting rows scatters copies of those nearby
            await self._commit(journal.update().where(part).values(_BLANKS))
        for part in parts:
            await self._commit(journal.delete().where(part))
        await self._commit(campaigns.delete().where(campaigns.c.id == campaign))

    async def _commit(self, *statements: Executable) -> None:
        try:
            await self._writer.commit(Write(statements))
        except OperationalError:  # on a full disk, even deleting needs room
            if self._file is None:
                raise
            disk.release_reserve(self._file)
            with suppress(sqlite3.Error):
                await asyncio.to_thread(disk.empty_log, self._file)
            await self._writer.commit(Write(statements))
