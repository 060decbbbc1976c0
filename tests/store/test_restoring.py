"""`kitbash restore`. tests/process/test_backup.py runs it beside a real bot, and after a kill."""

# ruff: noqa: ASYNC221, ASYNC240 (nothing else runs on these tests' loops)

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import backups, fitness
from tests.rules.sandbox import GM
from tests.store.hosts import contents, kitbash
from tests.store.shelf import CAMPAIGN, hoard, opened, saying

URL = "sqlite:///kitbash.db"
LIVE, BACKUP, KEPT = Path("kitbash.db"), Path("monday.db"), Path("kitbash-replaced-1.db")
ROOT = Path(__file__).parents[2]
ROT = f"UPDATE states SET document = substr(document, 1, 99) WHERE campaign = {CAMPAIGN}"


@pytest.fixture(autouse=True)
async def played_since_the_backup(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with opened(URL, "shit-and-kit") as shelf:
        backups.copy(LIVE, BACKUP)
        await shelf.do(GM, saying("Tuesday"))


def restore(file=BACKUP):
    return kitbash(URL, "restore", file)


def changed_by(sql):
    def change():
        with closing(sqlite3.connect(BACKUP, isolation_level=None)) as connection:
            connection.executescript(sql)

    return change


def cut_short(file):
    file.write_bytes(file.read_bytes()[:20_000])


async def test_a_restore_can_be_taken_back():
    tuesday = await contents(URL)

    assert str(KEPT) in restore().output
    assert await contents(URL) == await contents(f"sqlite:///{BACKUP}") != tuesday
    assert KEPT.stat().st_mode & 0o077 == 0

    assert "kitbash-replaced-2.db" in restore(KEPT).output
    assert await contents(URL) == tuesday


async def test_a_bot_that_has_made_no_move_and_lost_its_readers_is_still_seen():
    async with opened(URL) as shelf:
        await shelf.store.engine.dispose()
        assert "Stop it" in restore().output
        await shelf.do(GM, saying("Wednesday"))
    assert not KEPT.exists()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda: BACKUP.write_text("a shopping list\n" * 20), "not a database"),
        (lambda: BACKUP.write_text(""), "not a Kitbash database"),
        (lambda: cut_short(BACKUP), "malformed"),
        (changed_by("DROP TABLE journal"), "not a Kitbash database"),
        (changed_by("UPDATE alembic_version SET version_num = '9999'"), "newer Kitbash"),
        (changed_by("UPDATE states SET format = 99"), "newer Kitbash"),
        (
            changed_by(
                "PRAGMA writable_schema = ON; UPDATE sqlite_master "
                "SET sql = replace(sql, '(server)', '(name)') WHERE name = 'ix_campaigns_server'"
            ),
            "is damaged",
        ),
        (changed_by(ROT), "damaged campaigns: 'Tower' of server 7"),
        (changed_by("DELETE FROM states"), "damaged campaigns"),
        (
            changed_by("INSERT INTO libraries SELECT id, 2, x'7b' FROM campaigns"),
            "damaged campaigns",
        ),
        (lambda: (BACKUP.unlink(), BACKUP.symlink_to(LIVE)), "the database itself"),
    ],
)
def test_an_unfit_backup_is_refused_and_nothing_changes(spoil, cause):
    spoil()
    before = LIVE.read_bytes()

    result = restore()

    assert (result.exit_code, LIVE.read_bytes(), KEPT.exists()) == (1, before, False)
    assert cause in result.output


@pytest.mark.parametrize("spoil", [cut_short, lambda file: file.write_text("noise" * 999)])
async def test_a_database_too_damaged_to_open_is_kept_as_it_is(spoil):
    spoil(LIVE)
    wreck = LIVE.read_bytes()

    assert restore().exit_code == 0
    assert KEPT.read_bytes() == wreck
    assert await contents(URL) == await contents(f"sqlite:///{BACKUP}")


async def test_a_backup_from_0_1_0_restores_on_a_new_machine():
    LIVE.unlink()
    shutil.copy(ROOT / "tests/store/samples/format-1/shit-and-kit.sqlite", BACKUP)

    assert "kept" not in restore().output
    assert LIVE.stat().st_mode & 0o077 == 0
    async with opened(URL) as shelf:
        [campaign] = (await contents(URL))["campaigns"]
        assert (await shelf.store.read(campaign.id)).game.characters


KILLED_WHILE_RESTORING = """
import contextlib, os, pathlib, sqlalchemy
from bot.store import restoring

def progress(stage, steps):
    return contextlib.nullcontext(lambda _: os._exit(9) if stage == "Restoring" else None)

restoring.restore(pathlib.Path("monday.db"), sqlalchemy.make_url("sqlite:///kitbash.db"), progress)
"""


async def test_a_restore_that_is_killed_half_way_leaves_the_old_database(monkeypatch):
    async with opened(f"sqlite:///{BACKUP}") as shelf:
        await shelf.bring_in(1, hoard(10_000))
        await shelf.do(GM, saying("x" * 5_000_000), 1)
    before, size = await contents(URL), LIVE.stat().st_size
    monkeypatch.setenv("PYTHONPATH", str(ROOT))

    assert subprocess.call([sys.executable, "-c", KILLED_WHILE_RESTORING]) == 9

    assert LIVE.stat().st_size > size, "nothing had been written yet"
    assert await contents(URL) == before


@pytest.mark.parametrize("spoil", [lambda: BACKUP.write_text(""), changed_by(ROT)])
def test_a_good_backup_is_not_replaced_by_one_that_would_be_refused(spoil):
    spoil()
    good = LIVE.read_bytes()

    result = kitbash(f"sqlite:///{BACKUP}", "backup", "--overwrite", LIVE)

    assert (result.exit_code, LIVE.read_bytes()) == (1, good)


@pytest.mark.parametrize(
    ("url", "command", "file"),
    [(URL, "restore", BACKUP), (f"sqlite:///{BACKUP}", "backup", "new.db")],
)
async def test_a_damaged_campaign_can_be_left_out(url, command, file):
    async with opened(f"sqlite:///{BACKUP}") as shelf:
        await shelf.bring_in(99)
    changed_by(ROT)()
    before = await contents(f"sqlite:///{BACKUP}")

    assert (
        "Left out the damaged campaign 'Tower'"
        in kitbash(url, command, file, "--skip-damaged").output
    )

    made = await contents(URL if command == "restore" else f"sqlite:///{file}")
    assert {row.campaign for table in ("states", "channels", "journal") for row in made[table]} == {
        99
    }
    assert await contents(f"sqlite:///{BACKUP}") == before


def test_a_missing_folder_is_named(tmp_path):
    said = kitbash("sqlite:///new/folder/kitbash.db", "restore", BACKUP).output
    assert f"no folder {tmp_path / 'new/folder'}." in said


@pytest.mark.parametrize(
    ("arguments", "last_step", "success"),
    [
        (["restore", BACKUP], (fitness, "leave_out"), "Restored"),
        (["backup", "new.db"], (Path, "replace"), "Copied"),
        (["copy", "sqlite:///new.db"], (AsyncConnection, "close"), "verified"),
    ],
)
def test_ctrl_c_once_the_work_is_done_does_not_deny_it(monkeypatch, arguments, last_step, success):
    step, handler = getattr(*last_step), signal.getsignal(signal.SIGINT)

    def interrupted(*given):
        signal.raise_signal(signal.SIGINT)
        return step(*given)

    monkeypatch.setattr(*last_step, interrupted)
    try:
        result = kitbash(URL, *arguments)
    finally:
        signal.signal(signal.SIGINT, handler)

    assert result.exit_code == 0
    assert success in result.output


def test_postgresql_is_left_to_its_own_tool():
    assert "pg_restore" in kitbash("postgresql://127.0.0.1/games", "restore", BACKUP).output
