"""Putting a backup in place of a SQLite database.

The backup goes in through SQLite, as one transaction. So an interruption leaves the old database or
the new one, and no write-ahead log is ever left beside a file that it doesn't belong to.
"""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from itertools import count
from pathlib import Path

from sqlalchemy import URL

from bot.store import backups, database, fitness, sole_use
from bot.store.database import Unusable
from bot.store.progress import Progress

_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_PARTS = ("-wal", "-journal", "")  # the file last, as SQLite deletes a log that it finds alone
_PAGES_AT_ONCE = 2048


def restore(
    backup: Path,
    url: URL,
    progress: Progress,
    skip_damaged: bool = False,
    committing: Callable[[], object] = lambda: None,
) -> tuple[Path | None, list[fitness.Listed]]:
    """Returns where the database that was replaced is kept, if any, and what was left out."""
    file = database.file_of(url)
    if file is None:
        raise Unusable("DATABASE_URL names PostgreSQL. Restore it with pg_restore.")
    if file.exists() and file.samefile(backup):
        raise Unusable(f"{backup} is the database itself. Name a backup of it.")
    file = file.resolve()
    if not file.parent.is_dir():
        raise Unusable(f"There is no folder {file.parent}. Make it, or check DATABASE_URL.")
    kept = _free_name(file)
    try:
        with closing(sqlite3.connect(f"{backup.resolve().as_uri()}?mode=ro", uri=True)) as saved:
            damaged = fitness.check(saved, backup, progress, skip_damaged)
            with closing(_cleared(file, kept, progress)) as live:
                committing()
                _copy_pages(saved, live, "Restoring", progress)
                fitness.leave_out(live, damaged)
    except (OSError, sqlite3.Error) as error:
        if sole_use.is_refused(error):
            raise sole_use.in_use(url) from None
        outcome = f"What it held is in {kept}." if kept.exists() else "Nothing was changed."
        raise Unusable(
            f"Could not restore {backup} to {file}: {database.reason_for(error)}. {outcome}"
        ) from None
    return kept if kept.exists() else None, damaged


def _cleared(file: Path, kept: Path, progress: Progress) -> sqlite3.Connection:
    """The only connection to the database, once all that it holds is safe in `kept`."""
    if file.exists() and file.stat().st_size:
        try:
            return _locked(file, kept, progress)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname not in _DAMAGE:
                raise
    for part in _PARTS:  # SQLite can't read these, so they are kept as they are
        if (found := Path(f"{file}{part}")).exists() and found.stat().st_size:
            found.rename(f"{kept}{part}")
    file.touch(mode=0o600)
    return _locked(file, None, progress)


def _locked(file: Path, kept: Path | None, progress: Progress) -> sqlite3.Connection:
    live = sqlite3.connect(file, isolation_level=None)
    try:
        # Without a write-ahead log, the backup's pages may be of any size.
        for statement in (*sole_use.LOCK_SQLITE, "COMMIT", "PRAGMA journal_mode = DELETE"):
            live.execute(statement)
        if kept:
            with backups.drafted(kept) as draft, closing(sqlite3.connect(draft)) as copy:
                _copy_pages(live, copy, "Keeping the present database", progress)
    except BaseException:
        live.close()
        raise
    return live


def _copy_pages(
    source: sqlite3.Connection, target: sqlite3.Connection, stage: str, progress: Progress
) -> None:
    [(pages,)] = source.execute("PRAGMA page_count")
    with progress(stage, pages) as advance:
        source.backup(target, pages=_PAGES_AT_ONCE, progress=lambda *_: advance(_PAGES_AT_ONCE))


def _free_name(file: Path) -> Path:
    names = (file.with_stem(f"{file.stem}-replaced-{number}") for number in count(1))
    return next(name for name in names if not any(Path(f"{name}{p}").exists() for p in _PARTS))
