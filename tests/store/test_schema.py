"""Migrations: they match the tables, run once, and never leave a database worse off."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from alembic import command

from bot.store import schema, upgrades
from bot.store.campaigns import Store
from bot.store.database import Unusable
from tests.loopback.databases import Database, empty_database

NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "9999", "{head}"
def upgrade():
    with op.batch_alter_table("campaigns") as campaigns:
        campaigns.add_column(sa.Column("motto", sa.Text))
        campaigns.alter_column("name", nullable=True)
    op.execute("{statement}")
"""


@pytest.fixture
def next_release(tmp_path_factory, monkeypatch):
    """Adds a migration that ends with a given statement."""
    folder, usual = tmp_path_factory.mktemp("versions"), upgrades.alembic_config

    def with_one_more(connection):
        config = usual(connection)
        versions = f"{config.get_main_option('script_location')}/versions\n{folder}"
        config.set_main_option("path_separator", "newline")
        config.set_main_option("version_locations", versions)
        return config

    async def release(database, statement="UPDATE campaigns SET name = 'After'"):
        [(head,)] = await database.run("SELECT version_num FROM alembic_version")
        await database.run("INSERT INTO campaigns (id, server, name) VALUES (1, 1, 'Before')")
        await database.run("INSERT INTO channels (id, campaign) VALUES (2, 1)")
        (folder / "next.py").write_text(NEXT_MIGRATION.format(head=head, statement=statement))
        monkeypatch.setattr(upgrades, "alembic_config", with_one_more)
        monkeypatch.setattr(schema, "LATEST", "9999")

    return release


async def start(database):
    store = Store(database.url)
    try:
        await store.open()
    finally:
        await store.close()


async def test_autogenerate_finds_no_difference_between_the_migrations_and_the_tables(database):
    await start(database)
    assert await database.run("SELECT version_num FROM alembic_version") == [(schema.LATEST,)]
    store = Store(database.url)
    try:
        async with store.engine.connect() as connection:
            await connection.run_sync(lambda sync: command.check(upgrades.alembic_config(sync)))
    finally:
        await store.close()


async def test_sqlite_is_copied_before_a_migration_and_at_no_other_start(tmp_path, next_release):
    async with empty_database("sqlite", tmp_path) as database:
        await start(database)
        await start(database)
        assert not list(tmp_path.glob("*before*"))

        await next_release(database)
        await start(database)
        await start(database)

        copy = Database(f"sqlite:///{tmp_path / 'kitbash-before-9999.db'}")
        assert await copy.run("SELECT name FROM campaigns") == [("Before",)]
        assert await database.run("SELECT name FROM campaigns") == [("After",)]


async def test_altering_a_table_keeps_the_rows_that_refer_to_it(database, next_release):
    await start(database)
    await next_release(database)

    await start(database)

    joined = "SELECT channels.id, motto FROM channels JOIN campaigns ON campaigns.id = campaign"
    assert await database.run(joined) == [(2, None)]


async def test_sqlite_is_not_migrated_if_it_cant_be_copied(tmp_path, next_release):
    async with empty_database("sqlite", tmp_path) as database:
        await start(database)
        await next_release(database)
        (tmp_path / "kitbash-before-9999.db").mkdir()

        with pytest.raises(Unusable, match="Could not copy"):
            await start(database)

        assert await database.run("SELECT name FROM campaigns") == [("Before",)]


async def test_a_migration_that_fails_leaves_no_trace(database, next_release):
    await start(database)
    await next_release(database, "DELETE FROM no_such_table")
    everything = "SELECT * FROM campaigns, alembic_version"
    before = await database.run(everything)

    with pytest.raises(Unusable, match="no_such_table"):
        await start(database)

    assert await database.run(everything) == before


async def test_a_database_from_a_newer_release_is_refused_untouched(database, tmp_path):
    await database.run("CREATE TABLE alembic_version (version_num TEXT)")
    await database.run("INSERT INTO alembic_version VALUES ('9999')")
    files = {file: file.read_bytes() for file in tmp_path.iterdir()}

    with pytest.raises(Unusable, match="newer Kitbash: its schema is 9999"):
        await start(database)

    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == files
    assert await database.run("SELECT * FROM alembic_version") == [("9999",)]


async def test_switching_to_the_write_ahead_log_waits_for_another_process(tmp_path):
    store = Store(f"sqlite:///{tmp_path / 'kitbash.db'}")
    with closing(sqlite3.connect(tmp_path / "kitbash.db")) as rival:
        rival.execute("CREATE TABLE things (name)")
        rival.execute("BEGIN IMMEDIATE")
        asyncio.get_running_loop().call_later(0.2, rival.rollback)
        await schema._use_write_ahead_log(store.engine)
        await store.close()
        rival.execute("SELECT * FROM things")
        assert rival.execute("PRAGMA journal_mode").fetchone() == ("wal",)


@pytest.mark.parametrize(
    ("name", "reason"),
    [("notes.txt", "file is not a database"), ("nowhere/kitbash.db", "unable to open")],
)
async def test_a_file_that_cant_be_opened_is_named_and_left_alone(tmp_path, name, reason):
    notes = tmp_path / "notes.txt"
    notes.write_text("Not a database. " * 50)

    with pytest.raises(Unusable, match=f"{name}: {reason}"):
        await start(Database(f"sqlite:///{tmp_path / name}"))

    assert notes.read_text() == "Not a database. " * 50
