"""Opening a database with the settings that make each commit durable, and reading from it."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, Executable, create_engine, event, make_url, text
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

PATIENCE_SECONDS = 30
"""How long a statement may wait for a lock, or for a server that has gone silent."""

BOT_NAME = "kitbash"
"""What a running bot's connections are called in PostgreSQL."""

ROOMY_CACHE = "PRAGMA cache_size = -32768"
"""For work that goes over every index of a SQLite file."""

_CONNECT_SECONDS = 10
_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}
_SQLITE_PRAGMAS = (
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",
    "journal_size_limit = 16777216",  # or the write-ahead log would keep the largest size it had
    "cache_size = -512",  # in KiB; campaigns have a cache of their own
)
URL_SHAPES = (
    "sqlite:///path/to/kitbash.db or postgresql://user:password@host/name "
    "(write an @ in a password as %40)"
)
_URL_ADVICE = (
    f"DATABASE_URL must look like {URL_SHAPES}. "
    "Leave it out to use a SQLite file in your data folder."
)


class Unusable(Exception):
    """The database can't be used. The message tells whoever hosts the bot what to do."""


def read_url(database_url: str | URL) -> URL:
    """The URL with the driver that Kitbash uses. No error repeats it, as it may hold a password."""
    try:
        url = make_url(database_url)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise Unusable(_URL_ADVICE) from None
    in_memory = url.get_backend_name() == "sqlite" and url.database in (None, "", ":memory:")
    if in_memory or "@" in (url.host or ""):
        raise Unusable(_URL_ADVICE)
    # Hosted databases hand out URLs with libpq's name for this option.
    query = {"ssl" if name == "sslmode" else name: value for name, value in url.query.items()}
    return url.set(query=query)


def file_of(url: URL) -> Path | None:
    """None unless it is SQLite."""
    return Path(url.database or "").absolute() if url.get_backend_name() == "sqlite" else None


def describe(url: URL) -> str:
    """Where the database is, without its password."""
    return str(file_of(url) or url.set(drivername="postgresql", query={}))


def connect(database_url: str | URL, *, for_upkeep: bool = False) -> AsyncEngine:
    """Upkeep, such as a migration, may take any time, and doesn't count as a running bot."""
    url = read_url(database_url)
    on_sqlite = file_of(url) is not None
    options: dict[str, object] = {"timeout": PATIENCE_SECONDS if on_sqlite else _CONNECT_SECONDS}
    if not on_sqlite and not for_upkeep:
        options["command_timeout"] = PATIENCE_SECONDS
        options["server_settings"] = {"application_name": BOT_NAME}
    try:
        engine = create_async_engine(
            url,
            hide_parameters=True,  # or an error would carry a whole campaign
            pool_size=4,
            max_overflow=0,
            pool_pre_ping=not on_sqlite,
            connect_args=options,
        )
    except ModuleNotFoundError:
        raise Unusable(
            'PostgreSQL needs asyncpg. In the project\'s folder, run: pip install ".[postgres]"'
        ) from None
    except ArgumentError:
        raise Unusable(_URL_ADVICE) from None
    if on_sqlite:
        event.listen(engine.sync_engine, "connect", _configure_sqlite)
    return engine


def try_file(url: URL) -> None:
    """aiosqlite, failing to open a file, leaves a thread that outlives the event loop."""
    if file := file_of(url):
        sqlite3.connect(file).close()


def connect_blocking(url: URL) -> Engine:
    """To SQLite, for work that has a thread of its own."""
    engine = create_engine(
        url.set(drivername="sqlite"),
        hide_parameters=True,
        connect_args={"timeout": PATIENCE_SECONDS},
    )
    event.listen(engine, "connect", _configure_sqlite)
    return engine


async def rows(engine: AsyncEngine, query: Executable, **values: object) -> Sequence[Any]:
    async with engine.connect() as connection:
        return (await connection.execute(query, values)).all()


async def ping(engine: AsyncEngine) -> None:
    await rows(engine, text("SELECT 1 FROM campaigns LIMIT 1"))


def lost_connection(error: Exception) -> bool:
    """If so, a commit that was under way may or may not have happened."""
    return isinstance(error, OSError) or getattr(error, "connection_invalidated", False)


def reason_for(error: Exception) -> str:
    """The driver's or the system's own words, without the statement."""
    cause = getattr(error, "strerror", None) or getattr(error, "orig", error)
    return str(cause) or "it did not answer"


def _configure_sqlite(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    for pragma in _SQLITE_PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
