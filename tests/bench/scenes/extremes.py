"""The largest input that each limit allows, for a campaign that is nearly full already."""

from bot.rules.basics import limits
from tests.bench.campaigns import GAMES
from tests.bench.scenes.campaign import make_room
from tests.bench.scenes.script import Scene
from tests.loopback import File

FORM_CHARACTERS = 4000


def full_list(count):
    return "\n".join(f"t{n}".ljust(FORM_CHARACTERS // count - 1, "z") for n in range(count))


async def dice_and_odds(t):
    for dice in ("d1000", "d6!", "d20kh500"):
        expression = f"{limits.DICE.most // (2 if '!' in dice else 1)}{dice}"
        await t.run(t.ada, "dice", f"limit, {expression}", expression=expression)
    hardest = "d100" if t.has_slots else str(limits.DIFFICULTY.most)
    most = {"score": limits.SCORE.most, "difficulty": hardest}
    await t.run(t.ada, "odds", "limit, score 40", says="to succeed", **most)
    if not t.has_slots:
        await t.run(t.gm, "check", "limit, score 40", **most)


async def biggest_import(t):
    with t.untimed():
        [export] = (await t.run(t.gm, "campaign export")).message.files
    padded = File(export.name, export.data.ljust(limits.IMPORT_BYTES.most))
    elsewhere = t.gm.at(t.fake.add_channel(t.guild))
    await t.run(elsewhere, "campaign import", "limit, padded to 8 MiB", file=padded)


async def full_pastes(t):
    with t.untimed():
        await t.run(t.gm, "character create", name="Hoarder")
        for number in range(10 if t.has_slots else 0):
            await t.run(t.gm, "item add", name=f"bag {number}", holds=20)
        form = await t.run(t.gm, "item paste")
    room = limits.CARRIED.most - (10 if t.has_slots else 0)
    await t.fill(t.gm, form, {"Things": full_list(room)}, "limit, to 200 things")
    await t.run(t.gm, "character show", "limit, 200 things")
    await t.run(t.gm, "roll" if t.has_slots else "check", "limit, panel with 200 things")
    if t.has_slots:
        await t.run(t.gm, "hit", "limit, 200 things", target="Hoarder")


async def full_ground(t):
    with t.untimed():
        await t.press(t.gm, await t.run(t.gm, "item ground"), "Clear the ground")
        form = await t.run(t.gm, "item paste", ground=True)
    await t.fill(t.gm, form, {"Things": full_list(limits.GROUND.most)}, "limit, 500 on the ground")
    await t.run(t.ada, "item ground", "limit, 500 things")


EXTREMES = [
    Scene(script, game, make_room if script is full_pastes else None)
    for game in GAMES
    for script in (dice_and_odds, biggest_import, full_pastes, full_ground)
]
