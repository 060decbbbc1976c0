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


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    return config


def upgrade(connection: Connection, current: str | None) -> None:
    file = database.file_of(connection.engine.url)
    config = alembic_config(connection)
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    latest = known[0]
    if current and current not in known:
        raise Unusable(
            f"This database was last used by a newer Kitbash: its schema is {current}, and this "
            f"release knows up to {latest}. It has not been touched. Upgrade Kitbash, or restore "
            "a backup from before the upgrade."
        )
    if current and file:
        copy = file.with_stem(f"{file.stem}-before-{latest}")
        backups.copy(file, copy)
        log.info("Copied the database to %s", copy)
    log.info("Migrating the database to schema %s", latest)
    command.upgrade(config, "head")
