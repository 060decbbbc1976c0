"""What a turn costs in writes and in calls to Discord."""

import asyncio
import struct
import time
from pathlib import Path

from bot.settings import Settings
from tests.loopback import BotProcess
from tests.loopback.databases import empty_database
from tests.process.table import MESSAGES, Table


def commits(database):
    """SQLite counts transactions in the header of its write-ahead log's index."""
    return struct.unpack_from("I", Path(f"{database.file}-shm").read_bytes(), 8)[0]


async def fight(fake, database, combatants):
    table = await Table(fake, database).begin()
    for number in range(combatants - 2):
        await table.hear(table.gm.slash("initiative add", name=f"Eel {number}", score=9))
    tracker = await table.start_turns()
    async with asyncio.timeout(20):
        while not await database.run("SELECT 1 FROM cards WHERE message = :id", id=tracker.id):
            await fake.quiet(0.01)
    assert len((await table.stored()).game.encounter.turns.seats) == combatants
    return table, tracker


async def end_turn(table):
    await table.hear(table.gm.press(await table.shows("Next: "), "End turn"))


async def a_turn_costs_one_write_and_two_calls(table, tracker):
    table.fake.traffic.log.clear()
    before = commits(table.database)

    await end_turn(table)

    await table.fake.until(lambda: "Tobin's turn" in tracker.text)
    await table.fake.quiet(Settings.edit_pause + 0.1)
    assert commits(table.database) - before == 1
    assert [call.method for call in table.fake.calls()] == ["POST", "PATCH"]


async def twenty_quick_turns_fold_into_a_few_edits(table, tracker):
    table.fake.traffic.log.clear()
    started = time.monotonic()

    for _ in range(20):
        await end_turn(table)

    await table.fake.until(lambda: "Round 6 · Tobin's turn" in tracker.text)
    # Two or three, unless the machine is so busy that the turns weren't quick.
    allowed = 1 + (time.monotonic() - started) / Settings.edit_pause
    await table.fake.quiet(Settings.edit_pause + 0.1)
    assert len(table.fake.calls("PATCH", MESSAGES)) <= allowed
    assert "Round 6 · Tobin's turn" in tracker.text


async def test_turns_are_cheap_however_many_fight_and_however_fast(fake, tmp_path):
    async with (
        empty_database("sqlite", tmp_path) as database,
        BotProcess.kitbash(fake, **database.for_bot),
    ):
        await a_turn_costs_one_write_and_two_calls(*await fight(fake, database, 60))
        skirmish = await fight(fake, database, 4)
        await a_turn_costs_one_write_and_two_calls(*skirmish)
        await twenty_quick_turns_fold_into_a_few_edits(*skirmish)
