"""`/table` for a player, the pages behind it, and a new character's first presses."""

from tests.bench.scenes.campaign import make_room
from tests.bench.scenes.script import scene
from tests.loopback.ids import new_id


@scene()
async def players_table(t):
    home = await t.run(t.ada, "table", "player")
    home = await t.press(t.ada, await t.press(t.ada, home, "Sheet"), "Table")
    await t.press(t.ada, await t.press(t.ada, home, "More…"), "Back")
    await t.right_click(t.ada, t.bo, "Character sheet")


@scene()
async def players_extras(t):
    extras = await t.page(t.ada, "More…")
    await t.press(t.ada, extras, "House rules")
    await t.press(t.ada, extras, "Recap")
    await t.fill(t.ada, await t.press(t.ada, extras, "Spend a point…"), {"On what?": "A clue"})
    await t.pick(t.ada, extras, "effect.end")
    form = await t.press(t.ada, extras, "Effect…")
    await t.fill(t.ada, form, {"Effect": "Blessed", "For how long": "3 turns"})
    await t.pick(t.ada, extras, "character.switch")


@scene(prepare=make_room)
async def quick_start(t):
    newcomer = t.user(new_id())
    form = await t.press(newcomer, await t.page(newcomer), "Create a character")
    home = await t.fill(newcomer, form, {"Name": "Newcomer"})
    await t.press(newcomer, await t.press(newcomer, home, "Quick start"), "Reroll")


@scene()
async def portrait(t):
    with t.untimed():
        form = await t.press(t.ada, await t.page(t.ada, "Sheet"), "Name and notes")
        await t.fill(t.ada, form, {"Portrait": "https://example.com/hero.png"})
    await t.run(t.ada, "table", "with a portrait")
