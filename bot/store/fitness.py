"""Whether a SQLite file is fit to restore. Making a backup and restoring one ask the same."""

import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from bot.store import database, documents, upgrades
from bot.store.database import Unusable
from bot.store.progress import Progress
from bot.store.tables import DELETED

_TABLES_OF_EVERY_RELEASE = {"alembic_version", "campaigns", "states", "journal"}
_INSTRUCTIONS_AT_ONCE = 1_000_000
_LATEST = "SELECT format, document FROM states WHERE campaign = ? ORDER BY revision DESC LIMIT 1"
_LIBRARY = "SELECT document FROM libraries WHERE campaign = ?"


class Listed(NamedTuple):
    id: int
    name: str
    server: int

    def __str__(self) -> str:
        return f"{self.name!r} of server {self.server}"


def check(
    saved: sqlite3.Connection, name: Path, progress: Progress, skip_damaged: bool
) -> list[Listed]:
    """Returns the campaigns that can't be read, which are a fault unless they are to be skipped."""
    try:
        saved.execute(database.ROOMY_CACHE)
        tables = {table for (table,) in saved.execute("SELECT name FROM sqlite_master")}
        is_ours = tables >= _TABLES_OF_EVERY_RELEASE
        if not is_ours or not (stamp := saved.execute("SELECT * FROM alembic_version").fetchone()):
            raise _unfit(name, "is not a Kitbash database")
        [(format,)] = saved.execute("SELECT coalesce(max(format), 0) FROM states")
        if stamp[0] not in upgrades.known_schemas() or format > documents.FORMAT:
            raise _unfit(name, "is from a newer Kitbash, so upgrade this one first")
        with progress("Checking the backup", None) as advance:
            saved.set_progress_handler(lambda: advance(1), _INSTRUCTIONS_AT_ONCE)
            [(verdict,)] = saved.execute("PRAGMA integrity_check(1)")
            saved.set_progress_handler(None, 0)
            if verdict != "ok":
                raise _unfit(name, f"is damaged ({verdict.splitlines()[-1]})")
            rows = saved.execute(
                "SELECT id, name, server FROM campaigns WHERE server != ?", [DELETED]
            ).fetchall()
            damaged = [Listed(*row) for row in rows if not _opens(saved, row[0], tables)]
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorname", "") == "SQLITE_INTERRUPT":
            raise KeyboardInterrupt from None  # the handler swallowed it
        raise _unfit(name, f"can't be read as a backup ({error})") from None
    if damaged and not skip_damaged:
        which = ", ".join(map(str, damaged))
        raise _unfit(name, f"has damaged campaigns: {which}. Add --skip-damaged to leave them out")
    return damaged


def leave_out(copy: sqlite3.Connection, campaigns: Iterable[Listed]) -> None:
    copy.execute("PRAGMA foreign_keys = ON")  # so that their rows go with them
    copy.executemany("DELETE FROM campaigns WHERE id = ?", [[one.id] for one in campaigns])
    copy.commit()


def _opens(saved: sqlite3.Connection, campaign: int, tables: set[str]) -> bool:
    state = saved.execute(_LATEST, [campaign]).fetchone()
    library = saved.execute(_LIBRARY, [campaign]).fetchone() if "libraries" in tables else None
    try:
        documents.decode(*state, *(library or ()))
    except Exception:  # damage can trip a converter in any way, or leave no state at all
        return False
    return True


def _unfit(name: Path, fault: str) -> Unusable:
    return Unusable(f"{name} {fault}. Nothing was changed.")
