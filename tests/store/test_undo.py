import asyncio
import tempfile
from contextlib import suppress
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.rules.basics.refusal import Refusal
from bot.rules.core import points
from bot.rules.games import RULESETS
from bot.store import files
from tests.rules.monkey import any_move
from tests.rules.sandbox import GM
from tests.store.shelf import opened


def unpledged(game):
    """A pledge is no move, so undo leaves it alone, with the stamp that it gave its card."""
    pending = [
        replace(one, pledges=(), stamp=0) if hasattr(one, "pledges") else one
        for one in game.pending
    ]
    return replace(game, pending=pending)


async def play_and_undo(url, ruleset, seed):
    async with opened(url, ruleset, seed) as shelf:
        for _ in range(3):
            earlier = []
            while len(earlier) < 30:
                with suppress(Refusal):
                    result = await shelf.do(*any_move(await shelf.view(), shelf.chance))
                    if result.campaign.step != result.before.step:
                        earlier.append(result.before.game)
            furthest = result.campaign
            assert files.read_campaign(files.write_campaign(furthest)).game == furthest.game
            # Some moves are left standing, so that the next round starts from a richer game.
            for game in reversed(earlier[shelf.chance.choice([0, 20]) :]):
                undone = (await shelf.undo()).campaign
                assert unpledged(undone.game) == unpledged(game)
                assert undone.next_id == furthest.next_id


@pytest.mark.parametrize("ruleset", RULESETS)
@settings(max_examples=settings.default.max_examples // 10)
@given(seed=st.integers(0, 2**32))
def test_any_moves_export_whole_and_as_many_undos_return_to_where_they_began(ruleset, seed):
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(play_and_undo(f"sqlite:///{folder}/kitbash.db", ruleset, seed))


async def test_fifty_moves_can_be_undone_and_older_states_are_not_kept(database):
    async with opened(database.url, "shit-and-kit") as shelf:
        for _ in range(70):
            await shelf.do(GM, partial(points.award, amount=1))
        for _ in range(50):
            result = await shelf.undo()
        assert result.campaign.game.players[0].points == 5 + 20
        with pytest.raises(Refusal, match="too far back"):
            await shelf.undo()
    assert await database.run("SELECT count(*) FROM states") == [(51,)]
