"""The GM's page for a fight, an NPC's page and panel, and a Challenge's card."""

from bot.rules.campaign import story
from bot.rules.turns import adding, foes
from tests.bench.campaigns import OPEN_ADVENTURE
from tests.bench.scenes.entries import make_room_for_more
from tests.bench.scenes.script import scene


async def page_of(t, name):
    with t.untimed():
        return await t.pick(t.gm, await t.page(t.gm), "table.pick", name)


@scene(prepare=make_room_for_more)
async def fight_page(t):
    page = await t.press(t.gm, await t.page(t.gm), "Fight")
    page = await t.pick(t.gm, page, "add.count", "Add 2")
    page = await t.pick(t.gm, await t.pick(t.gm, page, "add.when", -1), "add.entry")
    reserve = await t.pick(t.gm, await t.page(t.gm), "table.pick", -1)
    page = await t.press(t.gm, reserve, "Call off")
    form = await t.press(t.gm, await t.pick(t.gm, page, "add.when", -1), "New NPC…")
    page = await t.fill(t.gm, form, {"Name": "Straggler"})
    await t.press(t.gm, await t.pick(t.gm, await t.page(t.gm), "table.pick", -1), "Reveal now")


@scene(prepare=story.end_encounter)
async def starting_and_ending(t):
    await t.press(t.gm, await t.page(t.gm, "Fight"), "Start the turns")
    await t.press(t.gm, await t.page(t.gm, "Fight"), "End the turns")


def hide_a_lurker(move):
    foes.remove(move, move.foes[-1].id)
    adding.add(move, "Lurker", 5, hidden=True)


@scene(prepare=hide_a_lurker)
async def npc_page(t):
    await t.press(t.gm, await page_of(t, "Lurker"), "Reveal")
    await t.press(t.gm, await page_of(t, "Lurker"), "Remove")


def bring_a_pack(move):
    make_room_for_more(move)
    adding.add(move, move.library.templates[0].name, count=2)


@scene(prepare=bring_a_pack)
async def npc_panel(t):
    panel = await t.press(t.gm, await page_of(t, t.view.foes[-1].name), "Act")
    panel = await t.pick(t.gm, await t.pick(t.gm, panel, "npc.who"), "npc.target")
    await t.press_first(t.gm, panel, "npc.act")


@scene(OPEN_ADVENTURE, prepare=make_room_for_more)
async def challenge_card(t):
    card = await t.run(t.gm, "challenge add", "from the book", name="Poison: Fireblood")
    await t.pick(t.gm, await page_of(t, "Poison: Fireblood"), "challenge.link")
    await t.press_first(t.ada, card, "challenge.try")
