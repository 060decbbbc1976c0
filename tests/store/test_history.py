import sqlite3
from contextlib import closing
from functools import partial

import pytest
from sqlalchemy import event

from bot.rules.core import points
from bot.rules.core.events import Topic
from bot.rules.engine import view_of
from bot.rules.rolls import dice
from bot.store import erasure, retention
from tests.rules.sandbox import ADA, GM
from tests.store.shelf import opened

AGE = """
WITH RECURSIVE later(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM later WHERE n < ?)
INSERT INTO journal
SELECT campaign, revision + n, 0, at, actor, 0, topic, audience, character, card, people,
    text, dice, undone, small_print, what, amount, log_bytes
FROM later, (SELECT * FROM journal ORDER BY revision DESC LIMIT 1)
"""


def steps_taken(database, query):
    """The work that SQLite does, counted in instructions: the same on any machine."""
    steps = []
    database.set_progress_handler(lambda: steps.append(1), 10)
    assert database.execute(*query).fetchall()
    database.set_progress_handler(None, 0)
    return len(steps)


@pytest.mark.parametrize(
    "filters",
    [{}, {"character": 1}, {"topic": Topic.CAMPAIGN}, {"before": 50}, {"after": 50},
     {"character": 1, "topic": Topic.CHARACTERS}],
    ids=str,
)  # fmt: skip
async def test_a_page_of_the_log_is_no_more_work_after_a_hundred_thousand_moves(tmp_path, filters):
    queries = []
    async with opened(f"sqlite:///{tmp_path}/kitbash.db", "shit-and-kit") as shelf:
        await shelf.do(GM, partial(points.award, amount=1))
        view = await shelf.view(ADA)
        if "character" in filters:
            filters = filters | {"character": view.anyone("Mira").id}
        watched = shelf.store.engine.sync_engine
        event.listen(watched, "before_cursor_execute", lambda *call: queries.append(call[2:4]))
        await shelf.store.history.moves(view, 13, **filters)
    with closing(sqlite3.connect(tmp_path / "kitbash.db")) as database:
        database.execute(AGE, [100])
        young = steps_taken(database, queries[0])
        database.execute(AGE, [100_000])
        assert steps_taken(database, queries[0]) <= young + 1


async def test_reading_erasing_and_sweeping_work_on_each_database(database):

    async with opened(database.url, "shit-and-kit") as shelf:
        history = shelf.store.history
        assert len(await erasure.erase_person(shelf.store, ADA.id, lambda server: True)) == 1
        view = await shelf.view()
        texts = [
            entry.text for entry in await history.moves(view, 10, before=99) if not entry.is_receipt
        ]
        assert ["Tobin" in text for text in texts] == [False, True, False]
        assert (await history.last_words(view, 1), await history.of_move(view, 2)) == ([], [])
        for days in (1, 32):
            await retention.sweep(shelf.store, 1_000_000 + days * 86400, lambda server: False)
    assert await database.run("SELECT count(*) FROM journal") == [(0,)]


async def test_a_players_news_is_what_they_may_see_of_others_moves_since_their_own(database):
    async with opened(database.url, "shit-and-kit") as shelf:
        await shelf.do(GM, partial(points.award, amount=1))
        await shelf.do(ADA, partial(points.spend, amount=1))
        await shelf.do(GM, partial(dice.roll_at_table, typed="7", secret=True, reason=None))
        result = await shelf.do(GM, partial(points.award, amount=2))
        news = await shelf.store.history.since_last_move(view_of(result.campaign, ADA), 5)
        assert [entry.text for entry in news] == ["The GM awards 2 Story Points."]
