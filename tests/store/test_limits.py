from functools import partial

import pytest

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.campaign import setup
from bot.rules.core.viewpoint import Actor
from bot.rules.things import gains, inventory
from bot.store import documents
from tests.rules.sandbox import ADA, GM
from tests.store.shelf import opened


async def test_past_its_size_limit_a_campaign_can_shrink_but_not_grow(tmp_path, monkeypatch):
    async with opened(f"sqlite:///{tmp_path}/kitbash.db", "shit-and-kit") as shelf:
        for name in ("rope", "torch"):
            result = await shelf.do(
                ADA, partial(gains.add, design={"name": name, "note": "x" * 300})
            )
        half = len(documents.encode(result.campaign)) // 2
        monkeypatch.setattr(limits, "CAMPAIGN_BYTES", limits.Limit("Bytes", half))
        with pytest.raises(Refusal, match=f"limit is {half}"):
            await shelf.do(ADA, partial(gains.add, design={"name": "pebble"}))
        result = await shelf.do(ADA, partial(inventory.discard, item="rope"))
        assert [thing.name for thing in result.campaign.game.characters[0].things] == ["torch"]


async def test_a_server_holds_fifty_campaigns(tmp_path):
    async def start(number):
        gm = Actor(GM.id, channel=number)
        blank = setup.blank(number, 7, gm, "Tower", "shit-and-kit")
        await shelf.store.create(blank, gm, setup.start, number)

    async with opened(f"sqlite:///{tmp_path}/kitbash.db") as shelf:
        for number in range(100, 150):
            await start(number)
        with pytest.raises(Refusal, match="limit is 50"):
            await start(150)
