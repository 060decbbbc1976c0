"""Looking up an entry, saving one's own, and bringing one into play."""

from bot.rules.prep import saving, scenes
from bot.rules.turns import foes
from tests.bench.campaigns import OPEN_ADVENTURE
from tests.bench.scenes.script import scene


def make_room_for_more(move):
    """A large campaign is at the limits of entries, prepared encounters and combatants."""
    for entry in move.library.templates[-2:]:
        saving.delete(move, entry.id)
    scenes.delete(move, move.library.scenes[-1].id)
    for foe in move.foes[1:][-3:]:
        foes.remove(move, foe.id)


@scene(prepare=make_room_for_more)
async def looking_up(t):
    entry = await t.run(t.gm, "lookup", name=t.view.library.templates[0].name)
    await t.pick(t.gm, entry, "entry.prepare")
    await t.press(t.gm, entry, "Add")
    await t.pick(t.gm, await t.page(t.gm, "Prep"), "entry.pick")


@scene(OPEN_ADVENTURE, prepare=make_room_for_more)
async def the_book(t):
    entry = await t.run(t.gm, "lookup", "in the book", name="Troll")
    await t.press(t.gm, entry, "Read all")
    await t.fill(t.gm, await t.press(t.gm, entry, "Copy…"), {"Name": "Ice Troll"}, "copy")
    await t.run(t.gm, "initiative add", "from the book", name="Troll")


@scene(prepare=make_room_for_more)
async def own_entries(t):
    form = await t.press(t.gm, await t.page(t.gm, "Prep"), "New item…")
    entry = await t.fill(t.gm, form, {"Name": "Silver key"})
    entry = await t.fill(t.gm, await t.press(t.gm, entry, "Edit…"), {"Description": "Cold"}, "edit")
    await t.press(t.gm, entry, "Put on the ground")
    question = await t.press(t.gm, entry, "Delete")
    await t.press(t.gm, question, "Back")
    await t.press(t.gm, question, "Delete")
