"""Copying a SQLite database, even while a bot is writing to it."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.store.database import PATIENCE_SECONDS, Unusable, reason_for


def copy(source: Path, target: Path) -> None:
    with snapshot(source, target):
        pass


@contextmanager
def snapshot(source: Path, target: Path) -> Iterator[sqlite3.Connection]:
    """The copy, to look over before it becomes `target`."""
    if not source.is_file():
        raise Unusable(f"There is no database at {source}. Check DATABASE_URL.")
    in_use = [Path(f"{source.resolve()}{suffix}") for suffix in ("", "-wal", "-shm")]
    if target.resolve() in in_use:
        raise Unusable(f"{target} is the database itself. Choose another name for the copy.")
    try:
        with (
            drafted(target) as draft,
            closing(sqlite3.connect(source, timeout=PATIENCE_SECONDS)) as connection,
        ):
            connection.execute("VACUUM INTO ?", [str(draft)])
            with closing(sqlite3.connect(draft)) as saved:
                yield saved
    except (OSError, sqlite3.Error) as error:
        raise Unusable(f"Could not copy {source} to {target}: {reason_for(error)}.") from None


@contextmanager
def drafted(target: Path) -> Iterator[Path]:
    """A file to fill, readable by its owner alone. It becomes `target` whole or not at all."""
    with tempfile.TemporaryDirectory(prefix=".kitbash-", dir=target.parent) as folder:
        draft = Path(folder) / target.name
        draft.touch(mode=0o600)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written)
        draft.replace(target)
