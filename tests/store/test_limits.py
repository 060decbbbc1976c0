import inspect
import itertools
from functools import partial

import pytest
from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.campaign import characters, quick_start, setup
from bot.rules.core.names import fingerprint
from bot.rules.core.viewpoint import Actor
from bot.rules.games import RULESETS
from bot.rules.model import Thing
from bot.rules.things import gains, inventory, paste
from bot.rules.turns import flow
from bot.store import documents, erasure, files
from bot.store.budget import MIB
from tests.rules.monkey import any_move
from tests.rules.sandbox import ADA, GM
from tests.store.shelf import CAMPAIGN, opened


async def test_past_its_size_limit_a_campaign_can_shrink_but_not_grow(tmp_path, monkeypatch):
    async with opened(f"sqlite:///{tmp_path}/kitbash.db", "shit-and-kit") as shelf:
        for name in ("rope", "torch"):
            result = await shelf.do(
                ADA, partial(gains.add, design={"name": name, "note": "x" * 300})
            )
        half = len(documents.encode(result.campaign)) // 2
        monkeypatch.setattr(limits, "CAMPAIGN_BYTES", limits.Limit("Bytes", half))
        with pytest.raises(Refusal, match="nothing can be added"):
            await shelf.do(ADA, partial(gains.add, design={"name": "pebble"}))
        result = await shelf.do(ADA, partial(inventory.discard, item="rope"))
        assert [thing.name for thing in result.campaign.game.characters[0].things] == ["torch"]


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_at_the_limit_only_new_or_longer_things_are_refused(tmp_path, monkeypatch, ruleset):
    refused = set()
    async with opened(f"sqlite:///{tmp_path}/kitbash.db", ruleset) as shelf:
        for number in range(1200):
            actor, rule = any_move(await shelf.view(), shelf.chance)
            with monkeypatch.context() as patch:
                if number % 2:
                    patch.setattr(limits, "CAMPAIGN_BYTES", limits.Limit("Too big", 1))
                try:
                    await shelf.do(actor, rule)
                except Refusal as refusal:
                    if "past its limit" in refusal.sentence:
                        refused.add(inspect.getclosurevars(rule).nonlocals["rule"])
    assert set() < refused <= {gains.add, gains.edit, paste.paste, quick_start.roll}


async def test_a_full_table_fits_with_long_names_and_plays_on_at_the_limit(database):
    ids = itertools.count(10**12)

    def things(count):
        return tuple(Thing(next(ids), "劍" * limits.NAME.most) for _ in range(count))

    def fill(move):
        for number in range(limits.CHARACTERS.most - 2):
            characters.create(move, f"勇者{number}", 10**18 + number)
        for who in move.game.characters:
            move.set_things(who.id, things(limits.CARRIED.most - 1))
        move.update(ground=things(limits.GROUND.most - 1))
        move.campaign = replace(move.campaign, next_id=next(ids))

    def annotate_to_the_limit(move):
        room = limits.CAMPAIGN_BYTES.most - len(documents.encode(move.campaign)) - 100
        assert room > MIB
        each = len(',"note":""') + 100 * 3
        notes = iter(["註" * 100] * (room // each))
        for who in move.game.characters:
            move.set_things(who.id, [replace(one, note=next(notes, "")) for one in who.things])

    add = partial(gains.add, design={"name": "pebble", "note": "x" * 300})
    async with opened(database.url, "open-adventure") as shelf:
        await shelf.do(GM, fill)
        full = (await shelf.do(GM, annotate_to_the_limit)).campaign
        assert files.read_campaign(files.write_campaign(full)).game == full.game
        with pytest.raises(Refusal, match=r"limit of 4 MiB.*`/item use-up`"):
            await shelf.do(ADA, add)

        first, second, *_ = (thing.id for thing in full.game.characters[0].things)
        await shelf.do(GM, flow.start)
        await shelf.do(GM, flow.end_turn)
        await shelf.do(ADA, partial(inventory.give, item=first, to="Tobin"))
        await shelf.do(ADA, partial(inventory.drop, item=second))
        await shelf.do(ADA, partial(inventory.take, items=[second]))
        await shelf.do(GM, lambda move: inventory.clear_ground(move, fingerprint(move.game.ground)))
        await shelf.do(ADA, add)
        await shelf.undo()
        played = (await shelf.undo()).campaign

        assert len(documents.encode(played)) > limits.CAMPAIGN_BYTES.most
        await shelf.bring_in(101)
        assert await shelf.store.read(CAMPAIGN) is played  # still from the cache


async def test_what_play_adds_has_a_limit_too(tmp_path, monkeypatch):
    async with opened(f"sqlite:///{tmp_path}/kitbash.db", "shit-and-kit") as shelf:
        monkeypatch.setattr(limits, "PLAYED_CAMPAIGN_BYTES", limits.Limit("Too big", 1))
        with pytest.raises(Refusal, match="makes it smaller"):
            await shelf.do(GM, flow.start)
        assert await erasure.erase_person(shelf.store, ADA.id, lambda server: True)


async def test_a_server_holds_fifty_campaigns_and_one_member_starts_ten(tmp_path):
    async def start(number, manages_server):
        gm = Actor(GM.id, channel=number, manages_server=manages_server)
        blank = setup.blank(number, 7, gm, "Tower", "shit-and-kit")
        await shelf.store.create(blank, gm, setup.start, number)

    async with opened(f"sqlite:///{tmp_path}/kitbash.db") as shelf:
        for first, most, manages_server in ((0, 10, False), (10, 50, True)):
            for number in range(first, most):
                await start(100 + number, manages_server)
            with pytest.raises(Refusal, match=f"limit is {most}"):
                await start(200, manages_server)
