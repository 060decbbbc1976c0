"""Opening a database with the settings that make each commit durable, and reading from it."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Executable, event, make_url, text
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

_ASYNC_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}
_SQLITE_PRAGMAS = (
    "busy_timeout = 30000",
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",
)


def connect(database_url: str) -> AsyncEngine:
    url = make_url(database_url)
    url = url.set(drivername=_ASYNC_DRIVERS.get(url.drivername, url.drivername))
    on_sqlite = url.get_backend_name() == "sqlite"
    # Without hide_parameters, an error would print a whole campaign into the log.
    engine = create_async_engine(
        url, hide_parameters=True, pool_size=4, max_overflow=0, pool_pre_ping=not on_sqlite
    )
    if on_sqlite:
        event.listen(engine.sync_engine, "connect", _configure_sqlite)
    return engine


async def rows(engine: AsyncEngine, query: Executable, **values: object) -> Sequence[Any]:
    async with engine.connect() as connection:
        return (await connection.execute(query, values)).all()


async def scrub(engine: AsyncEngine) -> None:
    """Deleted rows linger in SQLite's write-ahead log until it is folded in and emptied."""
    if engine.dialect.name == "sqlite":
        await rows(engine, text("PRAGMA wal_checkpoint(TRUNCATE)"))


def _configure_sqlite(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    for pragma in _SQLITE_PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
