"""The campaign itself, its characters, its story and its history."""

from bot.rules.campaign import characters
from tests.bench.scenes.script import scene
from tests.loopback.ids import new_id


def make_room(move):
    """A large campaign is at the limits of both characters and combatants."""
    for who in (move.game.characters[0], move.party[0]):
        characters.retire(move, who.id)
        characters.delete(move, who.id)


@scene()
async def settings(t):
    await t.run(t.ada, "campaign show")
    await t.run(t.ada, "help")
    await t.run(t.gm, "campaign gm", user=t.bo)
    rules = await t.run(t.gm, "campaign house-rules")
    await t.pick(t.gm, rules, "house.number")
    if t.has_slots:
        await t.pick(t.gm, rules, "house.switches")
    elsewhere = t.gm.at(t.fake.add_channel(t.guild))
    await t.run(elsewhere, "campaign link")
    await t.run(elsewhere, "campaign unlink")
    await t.run(t.gm, "campaign rename", name="Renamed")
    players = await t.run(t.gm, "campaign remove-player")
    await t.pick(t.gm, players, "players.remove")


@scene()
async def beginnings_and_ends(t):
    [file] = (await t.run(t.gm, "campaign export")).message.files
    await t.run(t.stranger(), "campaign import", file=file)
    await t.run(t.gm.at(t.fake.add_channel(t.guild)), "campaign start", name="New", ruleset=t.game)
    question = await t.run(t.gm, "campaign delete")
    await t.press(t.gm, question, "Export first")
    await t.press(t.gm, question, "Delete", warm_only=True)  # The question names its channels.


@scene(prepare=make_room)
async def erasure(t):
    leaver = t.user(new_id())
    question = await t.press(leaver, await t.run(leaver, "privacy"), "Erase me")
    with t.untimed():  # Only now, or they would be erased from the cold copies as well.
        await t.run(leaver, "character create", name="Leaver")
    await t.press(leaver, question, "Erase everything")


@scene()
async def sheets(t):
    sheet = await t.run(t.ada, "character show")
    await t.fill(t.ada, await t.press(t.ada, sheet, "Name and notes"), {"Notes": "Tall"})
    await t.run(t.ada, "character list")
    await t.run(t.ada, "character edit", note="Taller")
    if t.has_slots:
        await t.run(t.gm, "character slots", character=t.hero.name, pool="kit", count=8)
    else:
        await t.fill(t.ada, await t.press(t.ada, sheet, "Edit attributes"), {"Body": "3 3 3"})
        bonuses = await t.press(t.ada, sheet, "Edit bonuses")
        await t.fill(t.ada, bonuses, {"Bonus to Reaction": "1"})
    await t.run(t.ada, "character switch", character=t.reserve.name)


@scene(prepare=make_room)
async def comings_and_goings(t):
    [file] = (await t.run(t.ada, "character export")).message.files
    await t.run(t.ada, "character retire")
    await t.run(t.ada, "character delete", character=t.hero.name)
    await t.run(t.ada, "character import", file=file)
    await t.run(t.user(new_id()), "character create", name="Newcomer")


@scene(prepare=make_room)
async def deaths(t):
    await t.run(t.gm, "character kill", character=t.hero.name)
    await t.run(t.gm, "character revive", character=t.hero.name)
    with t.untimed():
        notice = await t.run(t.gm, "character kill", character=t.hero.name)
    await t.fill(t.ada, await t.press(t.ada, notice, "New character"), {"Name": "Heir"})


@scene()
async def story(t):
    await t.run(t.gm, "story recap")
    await t.run(t.gm, "story start-session")
    await t.run(t.gm, "story recap", "by number", session=0)
    await t.run(t.gm, "story pass-time", time="90 min")
    await t.run(t.ada, "points show")
    await t.run(t.gm, "points award", amount=1)
    await t.run(t.ada, "points spend")
    await t.press(t.gm, await t.run(t.gm, "story end-adventure"), "Award 10 each")


@scene()
async def history(t):
    await t.press(t.ada, await t.run(t.ada, "log"), "Older")
    await t.run(t.ada, "log", "filtered", character=t.hero.name, kind="items")
    with t.untimed():
        await t.run(t.gm, "points award", amount=1)
    undone = await t.press(t.gm, await t.run(t.gm, "undo"), "Undo")
    await t.press(t.gm, undone, "Undo another…")
