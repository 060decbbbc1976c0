"""The only writer. Whatever is waiting is committed together, so a busy bot shares each fsync."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, Executable, Insert, TextClause, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.store.database import lost_connection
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
        self._engine = engine
        self._connection: AsyncConnection | None = None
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
        await self._disconnect()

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
            self._connection = self._connection or await self._engine.connect()
            await self._connection.run_sync(_execute, batch)
        except Exception as error:
            failure = error
            await self._disconnect()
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

    async def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            with suppress(Exception):  # whatever the driver raises, those waiting must be told
                await connection.close()


def _execute(connection: Connection, batch: list[Write]) -> None:
    with connection.begin():
        for write in batch:
            for statement in write.statements:
                connection.execute(*statement if isinstance(statement, tuple) else [statement])
        _insert(connection, _APPEND, [row for write in batch for row in write.events])
        _insert(connection, _SAVE, [row for write in batch for row in write.states])


def _insert(connection: Connection, statement: Insert | TextClause, rows: list[Row]) -> None:
    """`connection.execute`, on a cursor that is kept.

    Opening and closing one are a trip each to aiosqlite's thread, and took a third of a write.
    """
    if not rows:
        return
    dialect, driver = connection.dialect, connection.connection
    if statement not in driver.info:
        driver.info[statement] = (statement.compile(dialect=dialect), driver.cursor())
    sql, cursor = driver.info[statement]
    try:
        cursor.executemany(sql.string, [[row[name] for name in sql.positiontup] for row in rows])
    except dialect.loaded_dbapi.Error as error:
        lost = dialect.is_disconnect(error, driver, cursor)
        raise DBAPIError.instance(
            sql.string,
            None,
            error,
            dialect.loaded_dbapi.Error,
            connection_invalidated=lost,
            dialect=dialect,
        ) from error
