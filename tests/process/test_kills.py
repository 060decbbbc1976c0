"""kill -9 loses no move that was announced, and leaves none half made."""

import asyncio
import os
import random
from collections import Counter
from contextlib import suppress

import pytest

from bot.rules.campaign import consistency
from bot.rules.core.viewpoint import Actor
from bot.rules.engine import view_of
from tests.loopback import BotProcess, NoAnswer
from tests.loopback.databases import empty_database
from tests.process.table import CALLBACKS, Table

ROUNDS = int(os.environ.get("KITBASH_TEST_KILLS", "3"))
TABLES = 8


class BusyTable(Table):
    """Earns points and builds hooks as fast as the bot answers, from wherever it was left."""

    def __init__(self, fake, database):
        super().__init__(fake, database)
        self.moves = []
        self.cut_short = 0

    async def play_until_killed(self):
        with suppress(NoAnswer):
            while True:
                await self._move(self.award())
                await self._build()

    async def _build(self):
        card = await self.hear(self.gm.slash("pending"))
        offered = card.message.buttons
        if "Approve" in offered:
            await self._move(self.gm.press(card, "Approve"))
        elif "Roll" in offered:
            await self._move(self.ada.press(card, "Roll"))
        elif "Work until done" in offered:
            await self._move(self.gm.press(card, "Work until done"))
        else:
            await self._move(self.gm.slash("story end-encounter"))
            await self._move(self.ada.slash("kitbash request", item="Hook", materials="scraps"))

    async def hear(self, action):
        return await (await action).finished(within=5)

    async def _move(self, action):
        self.cut_short += 1
        self.moves.append(await self.hear(action))
        self.cut_short -= 1

    def announced(self):
        return {move.id for move in self.moves if move.text and not move.ephemeral}

    async def audit(self):
        """Hold the stored campaign against what was announced, and against its own journal."""
        campaign = await self.stored()
        journal = await self.database.journal(campaign.id)
        assert not [move.text for move in self.moves if move.ephemeral and not move.deferred]
        assert self.announced() <= {row.interaction for row in journal}
        first_rows = [row for row in journal if row.position == 0]
        assert [row.revision for row in first_rows] == list(range(1, campaign.revision + 1))
        assert len({row.interaction for row in first_rows}) == len(first_rows)

        awards, begun = (
            sum(words in row.text for row in journal) for words in ("The GM awards", "sets to work")
        )
        paid = sum(row.amount for row in journal if row.what == "Story Point")
        points = {player.id: player.points for player in campaign.game.players}
        assert points == {self.ada.id: 5 + awards - paid, self.bo.id: 5 + awards}
        assert paid == begun
        consistency.check(view_of(campaign, Actor(self.gm.id, self.channel.id)))
        return Counter(announced=len(self.announced()), builds=begun, in_flight=self.cut_short)


async def test_kills_at_random_moments_lose_nothing_that_was_announced(fake, database):
    async with BotProcess.kitbash(fake, **database.for_bot) as bot:
        tables = await asyncio.gather(*(BusyTable(fake, database).begin() for _ in range(TABLES)))
        for _ in range(ROUNDS):
            moves = sum(len(table.moves) for table in tables)
            load = asyncio.gather(*(table.play_until_killed() for table in tables))
            await fake.until(lambda n=moves: sum(len(t.moves) for t in tables) > n + 4 * TABLES, 60)
            await asyncio.sleep(random.uniform(0, 0.3))
            await bot.kill()
            await load
            fake.forget_history()

            await bot.start()
            totals = sum([await table.audit() for table in tables], Counter())
            assert [await table.points() for table in tables] == [
                await table.stored_points() for table in tables
            ]
        if database.file:
            assert await database.run("PRAGMA integrity_check") == [("ok",)]
        assert totals["builds"]
        assert "ERROR" not in bot.output
    print(f"{ROUNDS} kills: {dict(totals)}")


async def test_a_request_survives_a_kill_at_each_stage(fake, tmp_path):
    async with (
        empty_database("sqlite", tmp_path) as database,
        BotProcess.kitbash(fake, **database.for_bot) as bot,
    ):
        table = await Table(fake, database).begin()
        card = await table.request()

        await bot.restart()
        await table.hear(table.gm.press(card, "Approve"))
        await bot.restart()

        # Killed between the commit and the reply: the card is behind, and the point is spent.
        unheard = fake.fail("POST", CALLBACKS, 429, retry_after=60)
        press = asyncio.create_task(table.ada.press(card, "Roll"))
        await fake.until(lambda: unheard.hits)
        await bot.restart()
        with pytest.raises(NoAnswer):
            await press
        again = await table.hear(table.ada.press(card, "Roll"))
        assert again.ephemeral
        assert "sets to work" in again.text
        await fake.until(lambda: "Work until done" in card.buttons)

        await table.hear(table.gm.press(card, "Work until done"))
        await bot.restart()
        used = await table.hear(table.ada.slash("roll", die="d4", using="Hook"))
        assert "Hook" in used.text
        await fake.until(lambda: "3 uses left" not in card.text)
        assert await table.points() == 4
