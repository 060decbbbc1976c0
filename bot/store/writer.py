"""The only writer. Whatever is waiting is committed together, so a busy bot shares each fsync."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, Executable, text
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.store.database import connect_blocking, file_of, lost_connection
from bot.store.tables import journal

Row = dict[str, Any]
Statement = Executable | tuple[Executable, Sequence[Row]]
"""On its own, or to be run once for each row."""

_APPEND = journal.insert()
# As text, because SQLAlchemy has no upsert common to its dialects, though their SQL is the same.
_SAVE = text(
    "INSERT INTO states (campaign, slot, depth, revision, format, document) "
    "VALUES (:campaign, :slot, :depth, :revision, :format, :document) "
    "ON CONFLICT (campaign, slot) DO UPDATE SET depth = excluded.depth, "
    "revision = excluded.revision, format = excluded.format, document = excluded.document"
)


@dataclass(slots=True)
class Write:
    """All or nothing. The statements run before the rows go in.

    It is sent again if the connection is lost. The journal's key stops a move from landing twice;
    a write with no events must be harmless to repeat.
    """

    statements: Sequence[Statement] = ()
    events: Sequence[Row] = ()
    states: Sequence[Row] = ()
    done: asyncio.Future[None] = field(default_factory=asyncio.Future)


class Writer:
    def __init__(self, engine: AsyncEngine) -> None:
        self._link = _FileLink(engine) if file_of(engine.url) else _ServerLink(engine)
        self._waiting: list[Write] = []
        self._worker: asyncio.Task[None] | None = None

    async def commit(self, write: Write) -> None:
        self._waiting.append(write)
        if self._worker is None:
            self._worker = asyncio.create_task(self._drain())
        await write.done

    async def close(self) -> None:
        if self._worker:
            await self._worker
        await self._link.close()

    async def _drain(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                await self._attempt(batch)
        finally:
            self._worker = None

    async def _attempt(self, batch: list[Write], again: bool = False) -> None:
        failure = None
        try:
            await self._link.execute(batch)
        except Exception as error:
            failure = error
        if failure and not again and lost_connection(failure):
            await self._attempt(batch, again=True)
            return
        if failure and len(batch) > 1 and not lost_connection(failure):
            for write in batch:  # so that one campaign's trouble fails no other's move
                await self._attempt([write])
            return
        for write in batch:
            if write.done.cancelled():
                continue
            if failure:
                write.done.set_exception(failure)
            else:
                write.done.set_result(None)


class _FileLink:
    """A whole transaction in one trip to a thread, where aiosqlite makes three for a statement."""

    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = connect_blocking(engine.url)
        self._thread = ThreadPoolExecutor(1)

    async def execute(self, batch: list[Write]) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self._execute, batch)

    async def close(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self._engine.dispose)

    def _execute(self, batch: list[Write]) -> None:
        with self._engine.connect() as connection:
            _execute(connection, batch)


class _ServerLink:
    """It keeps its connection, as taking one from the pool costs a ping."""

    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._connection: AsyncConnection | None = None

    async def execute(self, batch: list[Write]) -> None:
        try:
            self._connection = self._connection or await self._engine.connect()
            await self._connection.run_sync(_execute, batch)
        except Exception:
            await self.close()
            raise

    async def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            with suppress(Exception):  # whatever the driver raises, those waiting must be told
                await connection.close()


def _execute(connection: Connection, batch: list[Write]) -> None:
    with connection.begin():
        for write in batch:
            for statement in write.statements:
                connection.execute(*statement if isinstance(statement, tuple) else [statement])
        if events := [row for write in batch for row in write.events]:
            connection.execute(_APPEND, events)
        if states := [row for write in batch for row in write.states]:
            connection.execute(_SAVE, states)
