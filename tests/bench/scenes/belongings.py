"""The page of a thing and of a purse, reached from `/table`."""

from tests.bench.campaigns import SHIT_AND_KIT
from tests.bench.scenes.script import scene
from tests.bench.scenes.things import break_a_charm
from tests.bench.table import controls_of


async def page_of(t, name=None):
    """With no name, of the purse, which is listed last. A long list goes on from menu to menu."""
    with t.untimed():
        page = await t.run(t.ada, "character show")
    while True:
        (menu,) = controls_of(page.shown, "thing")
        labels = [option["label"] for option in menu["options"]]
        if name in labels or not labels[-1].endswith(" more…"):
            return await t.pick(t.ada, page, "thing", name or -1)
        with t.untimed():
            page = await t.pick(t.ada, page, "thing", -1)


@scene()
async def thing_pages(t):
    first, second, third, fourth, *_ = t.things
    page = await page_of(t, first)
    await t.press(t.ada, page, "Use")
    await t.fill(t.ada, await t.press(t.ada, page, "Rename"), {"Name": "heirloom"})
    await t.press(t.ada, await page_of(t, second), "Drop")
    await t.press(t.ada, await page_of(t, third), "Use up")
    await t.pick(t.ada, await page_of(t, fourth), "thing.give")


@scene(SHIT_AND_KIT)
async def packing_and_mending(t):
    with t.untimed():
        await t.run(t.gm, "item add", name="satchel", holds=3, character=t.hero.name)
    await t.pick(t.ada, await page_of(t, t.things[0]), "thing.pack", "satchel")
    await break_a_charm(t)
    await t.press(t.ada, await page_of(t, "charm"), "Repair")


@scene()
async def coin_pages(t):
    async def five_coins():
        purse = await page_of(t)
        return await t.pick(t.ada, purse, "coins.sum", "5 gold")

    await t.press(t.ada, await five_coins(), "Spend 5 gold")
    await t.press(t.ada, await five_coins(), "Drop")
    await t.pick(t.ada, await five_coins(), "coins.give")


@scene()
async def taking_it_all(t):
    with t.untimed():
        await t.press(t.gm, await t.page(t.gm, "Ground"), "Clear the ground")
        form = await t.run(t.gm, "item paste", ground=True)
        await t.fill(t.gm, form, {"Things": "rope\ntorch"})
    await t.press(t.ada, await t.press_first(t.ada, await t.page(t.ada), "ground"), "Take all")
