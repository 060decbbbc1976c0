"""Running Alembic's migrations on a database that is behind."""

import logging
from importlib.resources import files

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from bot.store import backups, database
from bot.store.database import Unusable

log = logging.getLogger(__name__)


def alembic_config(connection: Connection | None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    return config


def known_schemas() -> list[str]:
    """The newest first."""
    scripts = ScriptDirectory.from_config(alembic_config(None))
    return [script.revision for script in scripts.walk_revisions()]


def require_known(current: str | None) -> None:
    if current and current not in (known := known_schemas()):
        raise Unusable(
            f"This database was last used by a newer Kitbash: its schema is {current}, and this "
            f"release knows up to {known[0]}. It has not been touched. Upgrade Kitbash, or restore "
            "a backup from before the upgrade."
        )


def upgrade(connection: Connection, current: str | None) -> None:
    require_known(current)
    file, latest = database.file_of(connection.engine.url), known_schemas()[0]
    if current and file:
        copy = file.with_stem(f"{file.stem}-before-{latest}")
        backups.copy(file, copy)
        log.info("Copied the database to %s", copy)
    log.info("Migrating the database to schema %s", latest)
    make_tables(connection)


def make_tables(connection: Connection) -> None:
    command.upgrade(alembic_config(connection), "head")
