"""`kitbash copy`, from SQLite to each kind of database and back."""

import asyncio
import socket
import sqlite3
from contextlib import closing, nullcontext

import pytest
from sqlalchemy import Column, Integer, Table, Text

from bot.store import copying, upgrades
from bot.store.database import Unusable, read_url
from bot.store.tables import metadata
from tests.loopback.databases import Database
from tests.rules.sandbox import GM
from tests.store.hosts import contents, kitbash
from tests.store.shelf import CAMPAIGN, opened, saying


@pytest.fixture
async def source(tmp_path):
    source = Database(f"sqlite:///{tmp_path / 'source.db'}")
    async with opened(source.url, "shit-and-kit") as shelf:
        await shelf.do(GM, saying("Ünïcode 🎲"))
    return source


async def copy(source, target):
    return await asyncio.to_thread(kitbash, source, "copy", target)


async def is_untouched(database):
    if database.file:
        return not database.file.exists()
    return not await database.run("SELECT * FROM pg_tables WHERE schemaname = 'public'")


async def test_there_and_back_keeps_every_row_and_undo_works(source, database, tmp_path):
    back = f"sqlite:///{tmp_path / 'back.db'}"

    said = (await copy(source.url, database.url)).output
    assert "verified" in said
    assert "verified" in (await copy(database.url, back)).output

    assert await contents(source.url) == await contents(database.url) == await contents(back)
    assert (tmp_path / "back.db").stat().st_mode & 0o077 == 0
    assert database.file or database.address.password not in said
    async with opened(database.url) as shelf:
        assert [who.name for who in (await shelf.undo()).campaign.game.characters] == ["Mira"]


async def test_a_target_is_refused_while_a_bot_is_on_it_or_once_it_holds_data(source, database):
    async with opened(database.url):
        assert "Stop it" in (await copy(source.url, database.url)).output
    assert (await copy(source.url, database.url)).exit_code == 0

    assert "already holds data" in (await copy(source.url, database.url)).output
    assert "the database itself" in (await copy(database.url, database.url)).output


async def test_a_source_is_refused_while_a_bot_is_on_it(database, tmp_path):
    target = Database(f"sqlite:///{tmp_path / 'target.db'}")
    async with opened(database.url, "shit-and-kit") as shelf:
        assert "Stop it" in (await copy(database.url, target.url)).output
        await shelf.do(GM, saying("Play goes on"))
    assert await is_untouched(target)


async def test_nobody_can_write_to_the_source_meanwhile(source, database):
    def progress(*_):
        with (
            closing(sqlite3.connect(source.file, timeout=0)) as other,
            pytest.raises(sqlite3.OperationalError, match="locked"),
        ):
            other.execute("DELETE FROM journal")
        return nullcontext(lambda _: None)

    assert await copying.copy(source.address, database.address, progress)


async def test_a_copy_that_comes_out_different_leaves_nothing(source, database, monkeypatch):
    copy_table = copying._copy_table

    def garbling(source, target, *others):
        digest = copy_table(source, target, *others)
        target.exec_driver_sql("UPDATE journal SET text = 'garbled' WHERE revision = 2")
        return digest

    monkeypatch.setattr(copying, "_copy_table", garbling)
    assert "journal came out different" in (await copy(source.url, database.url)).output
    assert await is_untouched(database)


async def test_a_damaged_source_is_the_one_blamed(source, database):
    [(page,)] = await source.run("SELECT rootpage FROM sqlite_master WHERE name = 'states'")
    with source.file.open("rb+") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))

    assert f"Could not read {source.file}" in (await copy(source.url, database.url)).output
    assert await is_untouched(database)


async def test_a_half_deleted_campaign_does_not_stop_it(source, database):
    await source.run("UPDATE campaigns SET server = 0")
    await source.run("UPDATE journal SET text = zeroblob(9)")

    assert (await copy(source.url, database.url)).exit_code == 0
    assert not await database.journal(CAMPAIGN)


async def test_a_new_table_comes_along_and_its_numbering_goes_on(source, database, monkeypatch):
    notes = Table("notes", metadata, Column("id", Integer, primary_key=True), Column("note", Text))
    make_tables = upgrades.make_tables
    monkeypatch.setattr(upgrades, "make_tables", lambda to: (make_tables(to), notes.create(to)))
    try:
        await source.run("CREATE TABLE notes AS SELECT 1 AS id, 'first' AS note")
        assert (await copy(source.url, database.url)).exit_code == 0
    finally:
        metadata.remove(notes)

    await database.run("INSERT INTO notes (note) VALUES ('second')")
    assert await database.run("SELECT * FROM notes ORDER BY id") == [(1, "first"), (2, "second")]


@pytest.mark.parametrize(("schema", "advice"), [("0001", "start the bot once"), ("9999", "newer")])
async def test_a_source_of_another_release_is_refused(source, tmp_path, schema, advice):
    await source.run("UPDATE alembic_version SET version_num = :schema", schema=schema)
    with pytest.raises(Unusable, match=advice):
        await copying.copy(source.address, read_url(f"sqlite:///{tmp_path / 'new.db'}"), None)


async def test_a_bad_target_is_explained_without_its_password(source, tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for url, cause in {
            f"postgresql://me:hunter2@127.0.0.1:{deaf.getsockname()[1]}/games": "Could not open",
            "postgresql://me:p@hunter2@127.0.0.1/games": "Error: URL must look like",
            f"sqlite:///{tmp_path}/nowhere/new.db": "No such file or directory",
        }.items():
            said = (await copy(source.url, url)).output
            assert cause in said
            assert "hunter2" not in said
