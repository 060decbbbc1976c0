"""A move is written whole, once, or not at all, whatever happens to the caller or the database."""

import asyncio
import itertools
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import Engine, event, text

from bot.rules import games
from bot.rules.basics.refusal import Refusal
from bot.rules.campaign import characters, setup
from bot.rules.core import points
from bot.rules.core.viewpoint import Actor
from bot.store import database as connections
from bot.store.campaigns import NotSaved, Store
from bot.store.writer import Write
from tests.loopback.databases import empty_database, needs_postgres
from tests.loopback.relay import Relay

GM = 7
interactions = itertools.count(1)


@asynccontextmanager
async def opened(database):
    store = Store(database.url)
    await store.open()
    try:
        yield store
    finally:
        await store.close()


@pytest.fixture
async def store(database):
    async with opened(database) as store:
        await start_campaign(store, 1)
        yield store


async def start_campaign(store, id):
    blank = setup.blank(id, 1, Actor(GM, id), "Rust Belt", games.read_ruleset(None).key)
    await store.create(blank, Actor(GM, id), setup.start, next(interactions))
    await move(store, lambda move: characters.create(move, "Mira"), id)


def move(store, rule, campaign=1, interaction=None, **options):
    """Each campaign's channel has the campaign's own id."""
    actor = Actor(GM, campaign)
    return store.make_move(campaign, actor, rule, interaction or next(interactions), **options)


def award(store, campaign=1, amount=1, **options):
    return move(
        store, lambda move: points.award(move, amount, None, "luck" * 70), campaign, **options
    )


async def held(store, database, campaign=1):
    """The player's Story Points, on which the cache and the disk must agree."""
    stored = await database.campaign_in(campaign)
    assert await store.read(campaign) == stored
    assert (await database.journal(campaign))[-1].revision == stored.revision
    return stored.game.players[0].points


async def test_moves_that_wait_together_share_a_commit(store, database):
    campaigns = range(2, 11)
    for campaign in campaigns:
        await start_campaign(store, campaign)
    commits = []
    event.listen(Engine, "commit", note := lambda connection: commits.append(connection))

    await asyncio.gather(*(award(store, campaign) for campaign in campaigns))

    event.remove(Engine, "commit", note)
    assert len(commits) == 1
    assert [await held(store, database, campaign) for campaign in campaigns] == [6] * 9


async def test_a_failing_write_takes_no_other_campaigns_move_with_it(store, database):
    await start_campaign(store, 2)

    async def nonsense(result):
        return [text("DELETE FROM no_such_table")]

    broken = award(store, 1, also=nonsense)

    failure, _ = await asyncio.gather(broken, award(store, 2), return_exceptions=True)

    assert isinstance(failure, NotSaved)
    assert (await held(store, database, 1), await held(store, database, 2)) == (5, 6)


async def test_a_cancelled_caller_leaves_a_whole_move_and_closing_waits_for_it(store, database):
    async with database.stalled():
        caller = asyncio.create_task(award(store))
        await asyncio.sleep(0.05)
        caller.cancel()
        closing = asyncio.create_task(store.close())
        await asyncio.sleep(0.05)
        assert not closing.done()
    await closing

    assert asyncio.all_tasks() == {asyncio.current_task()}
    assert await held(store, database) == 6


async def test_an_interaction_that_arrives_again_after_a_restart_is_refused(store, database):
    await award(store, interaction=10**18)
    async with opened(database) as restarted:
        with pytest.raises(Refusal, match="already done"):
            await award(restarted, interaction=10**18)
        assert await held(restarted, database) == 6


async def test_a_second_writer_neither_overwrites_nor_refuses_from_a_stale_cache(store, database):
    async with opened(database) as rival:
        await award(rival)
        await award(store)
        assert await held(store, database) == 7

        await move(rival, lambda move: points.spend(move, 7))
        assert await held(rival, database) == 0


async def test_a_campaign_that_another_process_deleted_stays_deleted(store, database):
    async with opened(database) as rival:
        await rival.delete(1, lambda campaign: None)

    with pytest.raises(Refusal, match="no longer exists"):
        await award(store)

    for name in ("campaigns", "channels", "people", "states", "journal"):
        assert await database.run(f"SELECT * FROM {name}") == []


async def test_a_full_sqlite_file_refuses_the_move_that_doesnt_fit(tmp_path):
    async with empty_database("sqlite", tmp_path) as database, opened(database) as store:
        await start_campaign(store, 1)
        await store.writer.commit(Write([text("PRAGMA max_page_count = 1")]))
        made = 0

        with pytest.raises(NotSaved) as failure:
            while made < 100:
                await award(store)
                made += 1

        assert failure.value.__cause__.orig.sqlite_errorname == "SQLITE_FULL"
        assert await held(store, database) == 5 + made


@needs_postgres
@pytest.mark.parametrize("fault", ["lose request", "lose answer", "go silent"])
async def test_a_commit_in_doubt_is_settled(tmp_path, monkeypatch, fault):
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 2)
    async with (
        empty_database("postgres", tmp_path) as database,
        Relay.to(database) as relay,
        opened(relay.database) as store,
    ):
        await start_campaign(store, 1)
        await start_campaign(store, 2)

        relay.at_commit = fault
        await asyncio.gather(award(store, 1), award(store, 2))
        assert relay.at_commit is None
        assert (await held(store, database, 1), await held(store, database, 2)) == (6, 6)

        relay.at_commit = "lose answer"
        await store.delete(2, lambda campaign: None)
        assert await database.run("SELECT id FROM campaigns") == [(1,)]
