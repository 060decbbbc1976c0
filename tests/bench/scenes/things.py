"""Items, coins and the ground."""

from bot.rules.campaign import house_rules
from tests.bench.campaigns import SHIT_AND_KIT
from tests.bench.scenes.script import scene


def trust_players(move):
    if "trust_players" in move.rules.switches:
        house_rules.change(move, trust_players=True)


@scene(prepare=trust_players)
async def items(t):
    first, second, third, *_ = t.things
    await t.run(t.ada, "item add", name="lantern")
    await t.run(t.ada, "item edit", item=first, name="heirloom")
    await t.run(t.ada, "item drop", item=second)
    await t.run(t.ada, "item take", item=second)
    await t.run(t.ada, "item give", item=third, to=t.friend.name)
    await t.run(t.ada, "item use-up", item="lantern")
    await t.fill(t.ada, await t.run(t.ada, "item paste"), {"Things": "rope\n2x torch\n5 gold"})
    await t.pick(t.ada, await t.run(t.ada, "item ground"), "ground.take")
    with t.untimed():
        ground = await t.run(t.gm, "item ground")
    await t.press(t.gm, ground, "Add loot")
    await t.press(t.gm, ground, "Clear the ground")


@scene(prepare=trust_players)
async def coins(t):
    await t.run(t.ada, "coins add", amount=30)
    await t.run(t.ada, "coins spend", amount=5)
    await t.run(t.ada, "coins give", amount=5, to=t.friend.name)
    await t.run(t.ada, "coins drop", amount=5)


@scene(SHIT_AND_KIT)
async def slots(t):
    with t.untimed():
        for pool in ("kit", "shit"):
            await t.run(t.gm, "character slots", character=t.hero.name, pool=pool, count=12)
        await t.run(t.gm, "coins add", amount=20, pool="kit", character=t.hero.name)
    asked = await t.run(t.ada, "item add", "needs approval", name="satchel", holds=3)
    await t.press(t.gm, asked, "Approve")
    await t.run(t.ada, "item move", item=t.things[0], inside="satchel")
    await t.run(t.ada, "coins move", amount=5, pool="shit")


async def break_a_charm(t):
    with t.untimed():
        await t.run(t.gm, "item add", name="charm", pool="shit", character=t.hero.name)
        hit = await t.run(t.gm, "hit", target=t.hero.name)
        await t.pick(t.ada, hit, "hit.sacrifice", "charm")


@scene(SHIT_AND_KIT)
async def repairs(t):
    await break_a_charm(t)
    asked = await t.run(t.ada, "item repair", item="charm")
    await t.fill(t.gm, await t.press(t.gm, asked, "Name a price"), {"Cost or procedure": "Gold"})
    await t.press(t.ada, asked, "Withdraw")
