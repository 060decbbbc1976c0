"""`kitbash backup`, and `kitbash restore` around a real bot."""

import asyncio

import pytest

from tests.loopback import BotProcess
from tests.loopback.databases import Database, empty_database
from tests.process.table import Table
from tests.store.hosts import kitbash
from tests.store.shelf import opened


def backup(url, *arguments):
    return kitbash(url, "backup", *arguments)


@pytest.fixture
async def url(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with opened("sqlite:///kitbash.db"):
        pass
    return "sqlite:///kitbash.db"


async def test_a_backup_taken_during_play_restores_the_game(fake, tmp_path):
    copy = tmp_path / "backup.db"
    async with (
        empty_database("sqlite", tmp_path) as database,
        BotProcess.kitbash(fake, **database.for_bot) as bot,
    ):
        table = await Table(fake, database).begin()
        card = (await table.offer()).snapshot()
        await table.hear(table.award())
        copying = asyncio.create_task(asyncio.to_thread(backup, database.url, copy))
        while not copying.done():
            await table.hear(table.award())
        assert (await copying).exit_code == 0
        assert copy.stat().st_mode & 0o077 == 0
        most = await table.points()
        await table.hear(table.ada.press(card, "Roll"))

        assert "Stop it" in kitbash(database.url, "restore", copy).output
        await table.hear(table.award())
        latest = await table.stored()

        await bot.kill()
        assert (tmp_path / "kitbash.db-wal").stat().st_size
        assert kitbash(database.url, "restore", copy).exit_code == 0
        kept = Database(f"sqlite:///{tmp_path / 'kitbash-replaced-1.db'}")
        assert await kept.campaign_in(table.channel.id) == latest
        await bot.start()

        restored = await table.points()
        assert 6 <= restored <= most
        await table.hear(table.ada.press(card, "Roll"))
        assert await table.points() == restored - 1
        assert await database.run("PRAGMA journal_mode") == [("wal",)]


def test_a_file_is_replaced_only_on_request(url, tmp_path):
    earlier = tmp_path / "copy.db"
    earlier.write_text("last week's")

    assert "add --overwrite" in backup(url, earlier).output
    assert earlier.read_text() == "last week's"
    assert backup(url, earlier, "--overwrite").exit_code == 0
    assert earlier.read_bytes().startswith(b"SQLite format 3")


@pytest.mark.parametrize(
    ("other_url", "target", "advice"),
    [
        (None, "kitbash.db", "is the database itself"),
        (None, "kitbash.db-wal", "is the database itself"),
        (None, "nowhere/copy.db", "No such file or directory"),
        ("sqlite:///missing.db", "copy.db", "There is no database at"),
        ("postgresql://127.0.0.1/games", "copy.db", "pg_dump"),
    ],
)
def test_a_backup_that_cant_be_made_says_why_and_leaves_no_file(
    url, tmp_path, other_url, target, advice
):
    result = backup(other_url or url, target, "--overwrite")

    assert result.exit_code == 1
    assert advice in result.output
    assert [file.name for file in tmp_path.iterdir()] == ["kitbash.db"]
