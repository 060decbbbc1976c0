"""Bringing a database's tables up to date, once, however many processes start together."""

import asyncio
import logging

from sqlalchemy import Connection, func, inspect, select, text
from sqlalchemy.exc import OperationalError
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store import database
from bot.store.database import Unusable

log = logging.getLogger(__name__)

LATEST = "0002"
"""The newest migration. A test holds it to Alembic's head."""

_ADVISORY_LOCK = int.from_bytes(b"kitbash")
_WAL_RETRY_SECONDS = 0.05


async def migrate(engine: AsyncEngine) -> None:
    """All of the way or not at all."""
    migrator = database.connect(engine.url, for_upkeep=True)
    file = database.file_of(engine.url)
    try:
        database.try_file(engine.url)
        async with migrator.begin() as connection:
            await connection.run_sync(_upgrade)
        if file:
            await _use_write_ahead_log(migrator)
            await _shrink_on_deleting(migrator)
    except Unusable:
        raise
    except Exception as error:
        reason = database.reason_for(error)
        raise Unusable(
            f"Could not open the database at {database.describe(engine.url)}: {reason}\n"
            "Check DATABASE_URL, and that its server is running or its folder can be written to."
        ) from error
    finally:
        await migrator.dispose()


def version_of(connection: Connection) -> str | None:
    stamped = inspect(connection).has_table("alembic_version")
    return connection.scalar(text("SELECT version_num FROM alembic_version")) if stamped else None


def _upgrade(connection: Connection) -> None:
    file = database.file_of(connection.engine.url)
    if file:
        # SQLite alters a table by replacing it, which would otherwise delete its rows' children.
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        # Besides locking, this puts DDL in a transaction, which the driver would not.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execute(select(func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
    current = version_of(connection)
    if current != LATEST:
        from bot.store import upgrades  # Alembic takes 11 MB, and most starts have no use for it

        upgrades.upgrade(connection, current)


async def _use_write_ahead_log(engine: AsyncEngine) -> None:
    """The mode is kept in the file, so it is set only once the file is known to be ours."""
    async with asyncio.timeout(database.PATIENCE_SECONDS):
        while True:
            try:
                await database.rows(engine, text("PRAGMA journal_mode = WAL"))
            except OperationalError as error:
                # For this statement, SQLite doesn't wait for another process's lock.
                if getattr(error.orig, "sqlite_errorname", "") != "SQLITE_BUSY":
                    raise
                await asyncio.sleep(_WAL_RETRY_SECONDS)
            else:
                return


async def _shrink_on_deleting(engine: AsyncEngine) -> None:
    """This mode is kept in the file too, but only rewriting the file turns it on."""
    try:
        async with engine.connect() as connection:
            if not await connection.scalar(text("PRAGMA auto_vacuum")):
                await connection.exec_driver_sql("PRAGMA auto_vacuum = FULL")
                await connection.exec_driver_sql("VACUUM")
    except OperationalError as error:
        log.warning(
            "The database won't shrink until a start has room to rewrite it: %s", error.orig
        )
