"""A server's budget bounds its bytes, and whoever filled it is who gives way."""

import asyncio
import shutil
from functools import partial

import pytest

from bot.rules.basics.refusal import Refusal
from bot.rules.campaign import setup
from bot.rules.core import points
from bot.rules.core.viewpoint import Actor
from bot.rules.things import gains
from bot.store import erasure
from bot.store.budget import MIB
from tests.loopback.databases import Database
from tests.rules.sandbox import ADA, GM
from tests.store.shelf import CAMPAIGN, hoard, opened, saying
from tests.store.test_files import SAMPLES

AWARD = partial(points.award, amount=1)
ADD = partial(gains.add, design={"name": "pebble"}, character="Mira")
FULL = "storage budget of 1 MiB.*`/campaign delete`.*KITBASH_SERVER_BUDGET_MIB"


async def stored(database):
    [(states,)] = await database.run("SELECT sum(length(document)) FROM states")
    [(log,)] = await database.run("SELECT sum(256 + length(text)) FROM journal")
    return states + log


async def ordinary_play_goes_on(shelf):
    for rule in (ADD, AWARD, AWARD):
        await shelf.do(GM, rule)
    for _ in range(3):
        await shelf.undo()


async def test_the_undo_steps_of_the_largest_campaigns_give_way_first(database):
    async def play(campaign):
        for _ in range(20):
            await shelf.do(GM, AWARD, campaign)

    async with opened(database.url, "shit-and-kit", budget_mib=1) as shelf:
        for campaign in (101, 102, 103):
            await shelf.bring_in(campaign, hoard(200))
        await asyncio.gather(*map(play, (101, 102, 103)))

        assert 0.9 * MIB < await stored(database) <= MIB
        await shelf.undo(103)
        await shelf.undo()  # a move from before the budget ran out
        await ordinary_play_goes_on(shelf)


async def test_then_imports_and_growth_are_refused_until_a_campaign_is_deleted(database):
    async with opened(database.url, "shit-and-kit", budget_mib=1) as shelf:
        with pytest.raises(Refusal, match=FULL):
            for campaign in range(101, 120):
                await shelf.bring_in(campaign, hoard(450))
        assert await stored(database) < 1.2 * MIB
        await shelf.do(GM, saying("x" * 100_000), 102)
        with pytest.raises(Refusal, match="can be played, but can't grow"):
            await shelf.do(GM, ADD, 101)
        await shelf.do(GM, AWARD, 101)
        await shelf.undo(101)
        await ordinary_play_goes_on(shelf)
        await shelf.bring_in(200, hoard(450), server=8)

        await shelf.store.delete(102, lambda campaign: None)
        await shelf.do(GM, ADD, 101)


async def test_a_flood_of_log_stops_only_its_own_campaign_even_after_a_restart(database):
    flood = saying("x" * 50_000)
    async with opened(database.url, "shit-and-kit", budget_mib=1) as shelf:
        await shelf.bring_in(101)
        await shelf.do(ADA, saying("Hello"), 101)
        with pytest.raises(Refusal, match=FULL):
            for _ in range(25):
                await shelf.do(GM, flood, 101)
        await shelf.do(GM, saying("x" * 60_000))
    log = await database.journal(101)

    async with opened(database.url, budget_mib=1) as shelf:
        with pytest.raises(Refusal, match="more than its share"):
            await shelf.do(GM, AWARD, 101)
        await ordinary_play_goes_on(shelf)
        assert await database.journal(101) == log
        erased = await erasure.erase_person(shelf.store, ADA.id, lambda server: True)
        assert {result.campaign.id for result in erased} == {101, CAMPAIGN}


async def test_the_log_of_an_older_database_is_counted(tmp_path):
    shutil.copy(SAMPLES / "shit-and-kit.sqlite", tmp_path / "kitbash.db")
    database = Database(f"sqlite:///{tmp_path}/kitbash.db")
    async with opened(database.url) as shelf:
        await shelf.do(GM, AWARD)

    log = await database.journal(CAMPAIGN)
    words = "".join(
        row.text + row.small_print + row.people + (row.dice or "") + (row.what or "") for row in log
    )
    assert log[-1].log_bytes == 256 * len(log) + len(words.encode())


async def test_a_strangers_campaigns_never_stop_another_tables(database):
    async with opened(database.url, "shit-and-kit", budget_mib=1) as shelf:
        await shelf.do(GM, saying("x" * 300_000))
        for id in range(101, 111):
            await shelf.bring_in(id, starter=ADA)
        with pytest.raises(Refusal, match="more than its share"):
            for _ in range(25):
                await shelf.do(ADA, saying("x" * 50_000), 101)
        await ordinary_play_goes_on(shelf)

        manager = Actor(GM.id, channel=101, manages_server=True)
        await shelf.do(manager, partial(setup.name_gms, user=None, role=None, only=True), 101)
        left = (await shelf.do(manager, setup.unlink, 101)).campaign.setup
        assert (left.gms, left.channels) == ((GM.id,), ())
