"""Copying a whole database into an empty one, of either kind.

The target's tables and rows are made and verified in one transaction, so no copy is left half done.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from hashlib import blake2b
from operator import methodcaller
from typing import Any

from sqlalchemy import URL, Connection, LargeBinary, Select, Table, func, inspect, select, table
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import database, schema, sole_use, upgrades
from bot.store.database import Unusable, describe
from bot.store.progress import Advance, Progress
from bot.store.tables import DELETED, campaigns, journal, metadata

_ROWS_AT_ONCE = 2000
_DOCUMENTS_AT_ONCE = 4  # each can be 5 MiB


async def copy(
    source: URL, target: URL, progress: Progress, committing: Callable[[], object] = lambda: None
) -> int:
    """Returns the number of rows. It may be cancelled only until it calls `committing`."""
    source_file, target_file = database.file_of(source), database.file_of(target)
    if source_file and not source_file.is_file():
        raise Unusable(f"There is no database at {source_file}. Check DATABASE_URL.")
    if describe(source) == describe(target):
        raise Unusable(f"{describe(target)} is the database itself. Name an empty one to copy to.")
    new_file = target_file if target_file and not target_file.exists() else None
    try:
        if new_file:
            new_file.touch(mode=0o600)
        async with _connected(source) as reading, _connected(target) as writing:
            assert reading.sync_connection
            rows = await writing.run_sync(_copy, reading.sync_connection, progress)
            committing()
            await asyncio.sleep(0)  # so that a cancellation on its way lands before the commit
            await writing.commit()
            return rows
    except BaseException as error:
        if new_file:
            with suppress(OSError):
                new_file.unlink()
        if isinstance(error, Unusable) or not isinstance(error, Exception):
            raise
        raise Unusable(
            f"Could not copy {describe(source)} to {describe(target)}: "
            f"{database.reason_for(error)}\nNothing was copied."
        ) from None


@asynccontextmanager
async def _connected(url: URL) -> AsyncIterator[AsyncConnection]:
    engine = database.connect(url, for_upkeep=True)
    try:
        try:
            database.try_file(url)
            connection = await engine.connect()
        except Exception as error:
            if sole_use.is_refused(getattr(error, "orig", error)):
                raise sole_use.in_use(url) from None
            raise Unusable(
                f"Could not open {describe(url)}: {database.reason_for(error)}"
            ) from None
        try:
            yield connection
        finally:
            await connection.close()
    finally:
        await engine.dispose()


def _copy(target: Connection, source: Connection, progress: Progress) -> int:
    _require_empty(target)  # first, so that the source under another name is refused for this
    for connection in (source, target):
        with _reading(connection):
            sole_use.take(connection)
    _require_empty(target)
    with _reading(source):
        _require_current(source)
    if database.file_of(target.engine.url):
        target.exec_driver_sql(database.ROOMY_CACHE)
    upgrades.make_tables(target)
    tables = metadata.sorted_tables
    total = sum(_count(source, _wanted(one)) for one in tables)
    with progress("Copying", total) as advance:
        digests = {one: _copy_table(source, target, one, advance) for one in tables}
    with progress("Verifying", total) as advance:
        for one in tables:
            if sum(map(_digest, _batches(target, one, select(one), advance))) != digests[one]:
                raise Unusable(f"The copy of {one.name} came out different, so nothing was copied.")
    return total


@contextmanager
def _reading(connection: Connection) -> Iterator[None]:
    """Names the database at fault, which the driver's error doesn't."""
    try:
        yield
    except Unusable:
        raise
    except Exception as error:
        raise Unusable(
            f"Could not read {describe(connection.engine.url)}: {database.reason_for(error)}\n"
            "Nothing was copied."
        ) from None


def _require_empty(target: Connection) -> None:
    for name in set(inspect(target).get_table_names()) - {"alembic_version"}:
        if target.scalar(select(1).select_from(table(name)).limit(1)):
            raise Unusable(
                f"{describe(target.engine.url)} already holds data. Name an empty database."
            )


def _require_current(source: Connection) -> None:
    current = schema.version_of(source)
    upgrades.require_known(current)
    if current != schema.LATEST:
        raise Unusable(
            f"This release has not yet run on {describe(source.engine.url)}. Check DATABASE_URL, "
            "or start the bot once to bring it up to date."
        )


def _wanted(one: Table) -> Select[Any]:
    if one is not journal:
        return select(one)
    # A half-deleted log holds zeros, which PostgreSQL refuses as text.
    deleted = select(campaigns.c.id).where(campaigns.c.server == DELETED)
    return select(one).where(one.c.campaign.not_in(deleted))


def _count(connection: Connection, query: Select[Any]) -> int:
    with _reading(connection):
        return connection.execute(select(func.count()).select_from(query.subquery())).scalar_one()


def _copy_table(source: Connection, target: Connection, one: Table, advance: Advance) -> int:
    """Returns the digest of its rows."""
    digest = 0
    for batch in _batches(source, one, _wanted(one), advance):
        _insert(target, one, batch)
        digest += _digest(batch)
    if (serial := one.autoincrement_column) is not None and target.dialect.name == "postgresql":
        sequence = func.pg_get_serial_sequence(one.name, serial.name)
        target.execute(select(func.setval(sequence, func.max(serial))))
    return digest


def _insert(target: Connection, one: Table, batch: Sequence[Any]) -> None:
    """Straight through the driver, which is several times as fast."""
    dialect, columns = target.dialect, list(zip(*batch, strict=True))
    for at, column in enumerate(one.columns):
        if stored_form := column.type.dialect_impl(dialect).bind_processor(dialect):
            columns[at] = tuple(map(stored_form, columns[at]))
    rows = list(zip(*columns, strict=True))
    if dialect.name == "sqlite":
        target.exec_driver_sql(str(one.insert().compile(dialect=dialect)), rows)
    else:
        copy_in = methodcaller(
            "copy_records_to_table", one.name, records=rows, columns=one.columns.keys()
        )
        target.connection.run_async(copy_in)


def _batches(
    connection: Connection, one: Table, query: Select[Any], advance: Advance
) -> Iterator[Sequence[Any]]:
    holds_documents = any(isinstance(column.type, LargeBinary) for column in one.columns)
    size = _DOCUMENTS_AT_ONCE if holds_documents else _ROWS_AT_ONCE
    with (
        _reading(connection),
        connection.execute(query.execution_options(yield_per=size)) as result,
    ):
        for batch in result.partitions():
            yield batch
            advance(len(batch))


def _digest(rows: Sequence[Any]) -> int:
    """A sum, as the two databases may give the same rows in different orders."""
    return sum(int.from_bytes(blake2b(repr(tuple(row)).encode()).digest()) for row in rows)
