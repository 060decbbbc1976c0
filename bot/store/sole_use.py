"""Having a database to oneself, with no bot on it.

A running bot keeps a connection open, which the database knows of and a killed bot can't leave
behind. So there is no file of process ids to go stale.
"""

from typing import Final

from sqlalchemy import URL, Connection, inspect, text
from sqlalchemy.exc import DBAPIError

from bot.store import database
from bot.store.database import Unusable

LOCK_SQLITE: Final = (
    "PRAGMA busy_timeout = 500",
    "PRAGMA locking_mode = EXCLUSIVE",  # even an idle connection to a write-ahead log blocks this
    "BEGIN EXCLUSIVE",
)

_LOCK_REFUSED = ("SQLITE_BUSY", "55P03")
_BOTS = text(
    "SELECT count(*) FROM pg_stat_activity "
    "WHERE datname = current_database() AND application_name = :name"
).bindparams(name=database.BOT_NAME)


def take(connection: Connection) -> None:
    """Begin a transaction that keeps everybody else out. A bot that starts meanwhile waits."""
    url = connection.engine.url
    try:
        for statement in LOCK_SQLITE if database.file_of(url) else _lock_postgresql(connection):
            connection.exec_driver_sql(statement)
    except DBAPIError as error:
        if is_refused(error.orig):
            raise in_use(url) from None
        raise
    if not database.file_of(url) and connection.scalar(_BOTS):
        raise in_use(url)


def is_refused(error: BaseException | None) -> bool:
    code = getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None)
    return code in _LOCK_REFUSED


def in_use(url: URL) -> Unusable:
    return Unusable(
        f"The bot, or another program, is using {database.describe(url)}. Stop it and try again. "
        "Nothing was changed."
    )


def _lock_postgresql(connection: Connection) -> list[str]:
    names = map(connection.dialect.identifier_preparer.quote, inspect(connection).get_table_names())
    return ["SET LOCAL lock_timeout = '2s'", *(f"LOCK TABLE {name}" for name in names)]
