"""When the database fails, the user is told truly whether the move happened."""

import asyncio
import re
import resource

import pytest

from bot.ui.path.exchange import PATIENCE_SECONDS
from tests.loopback import BotProcess
from tests.loopback.databases import empty_database, needs_postgres
from tests.loopback.relay import Relay
from tests.process.table import PINS, Table


async def test_a_stalled_move_is_answered_in_time_made_once_and_names_a_permission(fake, database):
    async with BotProcess.kitbash(fake, **database.for_bot):
        table = await Table(fake, database).begin()
        card = await table.offer()
        fake.fail("PUT", PINS, code=50013, times=99)

        async with database.stalled():
            stall = asyncio.create_task(asyncio.sleep(4))
            answers = await asyncio.gather(
                table.gm.slash("initiative start"), table.ada.press(card, "Roll")
            )
            assert all(answer.deferred for answer in answers)
            assert not stall.done()
            assert PATIENCE_SECONDS <= 2  # timing the 3 seconds would be unfair to a busy machine
            assert await table.points() == 5  # reading doesn't wait
            await stall

        await table.shows("**Pin Messages**")
        await fake.until(lambda: "Work until done" in card.buttons)
        assert len(table.showing("Round 1 · Mira's turn")) == 1
        assert await table.points() == await table.stored_points() == 4


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_full_disk_changes_nothing_and_play_goes_on_once_there_is_room(fake, tmp_path):
    async with (
        empty_database("sqlite", tmp_path) as database,
        BotProcess.kitbash(fake, **database.for_bot) as bot,
    ):
        table = await Table(fake, database).begin()
        # The process can't grow its write-ahead log, and runs out of room part-way into a commit.
        room = (tmp_path / "kitbash.db-wal").stat().st_size + 5000
        limits = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (room, limits[1]))

        failed = await table.hear(table.award(reason="a secret plot"))

        assert failed.ephemeral
        assert "couldn't write to my database. Nothing was changed" in failed.text
        assert await table.points() == await table.stored_points() == 5
        reference = re.search(r"`(\w+)`", failed.text)[1]
        await fake.until(lambda: "SQLITE_IOERR" in bot.output.partition(reference)[2])
        assert "secret plot" not in bot.output

        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, limits)
        await table.hear(table.award())
        assert await table.points() == await table.stored_points() == 6


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_campaign_can_be_deleted_on_a_full_disk(fake, tmp_path):
    async with (
        empty_database("sqlite", tmp_path) as database,
        BotProcess.kitbash(fake, **database.for_bot) as bot,
    ):
        doomed, other = [await Table(fake, database).begin() for _ in range(2)]
        question = await doomed.hear(doomed.gm.slash("campaign delete"))
        room = (tmp_path / "kitbash.db-wal").stat().st_size
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (room, room))
        assert "Nothing was changed" in (await other.hear(other.award())).text

        await doomed.hear(doomed.gm.press(question.message, "Delete"))

        await doomed.shows("has been deleted")
        assert await database.run("SELECT count(*) FROM campaigns") == [(1,)]
        assert "Story Points 5 → 6" in (await other.hear(other.award())).text


@needs_postgres
async def test_dropped_connections_never_lose_a_move_or_make_it_twice(fake, tmp_path):
    async with (
        empty_database("postgres", tmp_path) as database,
        Relay.to(database) as relay,
        BotProcess.kitbash(fake, **relay.database.for_bot) as bot,
    ):
        table = await Table(fake, database).begin()
        assert await database.drop_connections()
        assert "Story Points 5 → 6" in (await table.hear(table.award())).text

        assert await database.drop_connections()
        await Table(fake, database).begin()

        for points, fault in enumerate(("lose request", "lose answer"), start=7):
            relay.at_commit = fault
            assert f"Story Points {points - 1} → {points}" in (await table.hear(table.award())).text
            assert (relay.at_commit, await table.stored_points()) == (None, points)

        relay.go_down()
        assert "can't tell whether your move was saved" in (await table.hear(table.award())).text
        assert "Nothing was changed" in (await table.hear(table.award())).text

        relay.down = False
        assert "Story Points 8 → 9" in (await table.hear(table.award())).text
        assert database.address.password not in bot.output
