"""Looking after a SQLite file: no traces of what was deleted, and room to delete on a full disk."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from bot.store.database import PATIENCE_SECONDS

_RESERVE_BYTES = 16 * 1024 * 1024  # to fold in the write-ahead log, and then delete a whole state
_REWRITTEN_BYTES = 16 * 1024 * 1024  # moves would wait too long for a larger file
_LOCK_SECONDS = 0.1


def rewrite(file: Path) -> None:
    """As SQLite moves rows between pages, it can leave stray copies that only this removes."""
    size = file.stat().st_size
    if size <= _REWRITTEN_BYTES and shutil.disk_usage(file).free > 3 * size:
        with closing(sqlite3.connect(file, timeout=PATIENCE_SECONDS)) as connection:
            connection.execute("VACUUM")


def empty_log(file: Path) -> bool:
    """Deleted rows linger in SQLite's write-ahead log until it is folded in and emptied.

    False while a reader, such as a backup, still needs it. TRUNCATE would wait for that reader with
    the write lock held, so PASSIVE, which holds nobody, goes first and finds out.
    """
    with closing(sqlite3.connect(file, timeout=_LOCK_SECONDS)) as connection:
        for mode in ("PASSIVE", "TRUNCATE"):
            busy, pages, folded = connection.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()
            if busy or folded < pages:
                return False
    return True


def _reserve_of(file: Path) -> Path:
    return Path(f"{file}-reserve")


def keep_reserve(file: Path) -> None:
    try:
        with _reserve_of(file).open("ab") as reserve:
            if hasattr(os, "posix_fallocate"):
                os.posix_fallocate(reserve.fileno(), 0, _RESERVE_BYTES)
            else:
                reserve.write(bytes(max(_RESERVE_BYTES - reserve.tell(), 0)))
    except OSError:  # what little room there is goes to play
        release_reserve(file)


def release_reserve(file: Path) -> None:
    with suppress(OSError):
        _reserve_of(file).unlink()
