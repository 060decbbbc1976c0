"""Prepared encounters: making one, running one, and their file."""

from bot.rules.campaign import story
from tests.bench.scenes.entries import make_room_for_more
from tests.bench.scenes.script import scene


@scene(prepare=make_room_for_more)
async def preparing(t):
    overview = await t.press(t.gm, await t.page(t.gm), "Prep")
    words = {"Name": "Ambush", "Opening line": "A twig snaps.", "Loot": "9 gold", "Scraps": "plank"}
    page = await t.fill(t.gm, await t.press(t.gm, overview, "New encounter…"), words)
    await t.pick(t.gm, page, "add.entry")
    npc = t.view.library.templates[0].name
    page = await t.run(t.gm, "prep add", encounter="Ambush", name=npc, count=2, round=3)
    question = await t.press(t.gm, await t.pick(t.gm, page, "prep.exclude"), "Delete")
    await t.press(t.gm, question, "Back")
    await t.press(t.gm, question, "Delete")


@scene(prepare=story.end_encounter)
async def running(t):
    name = t.view.library.scenes[0].name
    await t.run(t.gm, "prep start", encounter=name, says="begins")
    await t.undo()
    await t.pick(t.gm, await t.page(t.gm), "prep.start-one")
    await t.undo()
    await t.run(t.gm, "prep show", "one", encounter=name)
    page = await t.pick(t.gm, await t.run(t.gm, "prep show"), "prep.pick")
    await t.press(t.gm, await t.press(t.gm, page, "Start"), "Hand out the loot")


@scene()
async def export_and_import(t):
    await t.press(t.gm, await t.page(t.gm, "Prep"), "Export")
    [file] = (await t.run(t.gm, "prep export")).message.files
    with t.untimed():  # So that the file has something to add, and somebody else to send it.
        page = await t.pick(t.gm, await t.page(t.gm, "Prep"), "prep.pick")
        await t.press(t.gm, await t.press(t.gm, page, "Delete"), "Delete")
        await t.run(t.gm, "campaign gm", user=t.bo)
    await t.run(t.bo, "prep import", file=file)
