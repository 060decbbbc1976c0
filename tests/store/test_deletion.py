"""Deleting gives space back, leaves no trace, and holds nobody up."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from bot.rules.basics.refusal import Refusal
from bot.rules.core import points
from bot.store import database as connections
from bot.store import deletion, disk, erasure
from tests.rules.sandbox import ADA, BO, GM
from tests.store.shelf import CAMPAIGN, hoard, opened, saying
from tests.store.test_files import SAMPLES

AWARD = partial(points.award, amount=1)


def on_disk(folder):
    return b"".join((folder / name).read_bytes() for name in ("kitbash.db", "kitbash.db-wal"))


def anyone(campaign):
    """Permits the deletion."""


@pytest.mark.parametrize(("made_by_the_first_release", "large"), [(False, False), (True, True)])
async def test_the_file_shrinks_and_keeps_no_trace(
    tmp_path, monkeypatch, made_by_the_first_release, large
):
    if large:
        monkeypatch.setattr(disk, "_REWRITTEN_BYTES", 0)
    if made_by_the_first_release:
        shutil.copy(SAMPLES / "shit-and-kit.sqlite", tmp_path / "kitbash.db")
    ruleset = None if made_by_the_first_release else "shit-and-kit"
    async with opened(f"sqlite:///{tmp_path}/kitbash.db", ruleset) as shelf:
        await shelf.bring_in(101, hoard(200, "Xanadu " * 40))
        for number in range(300):
            await shelf.do(GM, saying("Xanadu " * shelf.chance.randint(1, 30)), 101)
            await (shelf.do(GM, saying("Elsewhere")) if number % 5 else shelf.do(GM, AWARD, 101))
        before = (tmp_path / "kitbash.db").stat().st_size

        await shelf.store.delete(101, anyone)

        assert len(on_disk(tmp_path)) < before / 5
        assert b"Xanadu" not in on_disk(tmp_path)


async def test_a_deletion_that_was_cut_short_stays_deleted_and_is_finished(database, monkeypatch):
    async def cut_short(self, campaign):
        raise OSError

    async with opened(database.url, "shit-and-kit") as shelf:
        with monkeypatch.context() as patch:
            patch.setattr(deletion.Deletions, "_remove", cut_short)
            patch.setattr(deletion, "RETRY_SECONDS", 60)
            await shelf.store.delete(CAMPAIGN, anyone)
            with pytest.raises(Refusal, match="no longer exists"):
                await shelf.do(GM, AWARD)
            assert not (await shelf.store.directory.read(7)).campaigns
            assert not await shelf.store.directory.with_person(ADA.id)
    assert await database.journal(CAMPAIGN)

    async with opened(database.url):
        for table in ("campaigns", "states", "journal"):
            assert not await database.run(f"SELECT * FROM {table}")


async def test_other_servers_move_while_a_campaign_is_being_removed(database):
    async with opened(database.url, "shit-and-kit") as shelf:
        await shelf.bring_in(101, server=8)
        for _ in range(20):
            await shelf.do(GM, AWARD, 101)

        deleting, moves = asyncio.create_task(shelf.store.delete(101, anyone)), 0
        while not deleting.done():
            await shelf.do(GM, AWARD)
            moves += 1

        assert moves >= 10


@pytest.mark.parametrize("erasing", [False, True])
async def test_a_backup_holds_nobody_and_the_traces_go_when_it_ends(tmp_path, monkeypatch, erasing):
    monkeypatch.setattr(deletion, "RETRY_SECONDS", 0.01)
    # Whatever waited for the backup would wait past the timeout below.
    monkeypatch.setattr(disk, "_LOCK_SECONDS", connections.PATIENCE_SECONDS)
    async with (
        opened(f"sqlite:///{tmp_path}/kitbash.db", "shit-and-kit") as shelf,
        asyncio.timeout(connections.PATIENCE_SECONDS - 5),
    ):
        await shelf.bring_in(101, server=8)
        with closing(sqlite3.connect(tmp_path / "kitbash.db")) as backup:
            backup.execute("BEGIN")
            backup.execute("SELECT count(*) FROM journal")
            if erasing:
                await erasure.erase_person(shelf.store, BO.id, lambda server: True)
            else:
                await shelf.store.delete(CAMPAIGN, anyone)
            await shelf.do(GM, AWARD, 101)
            assert b"Tobin" in on_disk(tmp_path)

        while b"Tobin" in on_disk(tmp_path):  # noqa: ASYNC110 (nothing signals it)
            await asyncio.sleep(0.01)
