"""Copying a SQLite database, even while a bot is writing to it."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from bot.store.database import PATIENCE_SECONDS, Unusable


def copy(source: Path, target: Path) -> None:
    """The copy is one file, readable by its owner alone. It appears whole or not at all."""
    if not source.is_file():
        raise Unusable(f"There is no database at {source}. Check DATABASE_URL.")
    in_use = [Path(f"{source.resolve()}{suffix}") for suffix in ("", "-wal", "-shm")]
    if target.resolve() in in_use:
        raise Unusable(f"{target} is the database itself. Choose another name for the copy.")
    try:
        with tempfile.TemporaryDirectory(prefix=".kitbash-", dir=target.parent) as folder:
            draft = Path(folder) / target.name
            draft.touch(mode=0o600)
            with closing(sqlite3.connect(source, timeout=PATIENCE_SECONDS)) as connection:
                connection.execute("VACUUM INTO ?", [str(draft)])
            with draft.open("rb+") as written:
                os.fsync(written)
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise Unusable(f"Could not copy {source} to {target}: {reason}.") from None
