"""Rolls by command, on the panel, and at the GM's call."""

from tests.bench.campaigns import OPEN_ADVENTURE
from tests.bench.scenes.script import scene


async def roll(t):
    if t.has_slots:
        return await t.run(t.ada, "roll", die="d8", using=t.things[0])
    return await t.run(t.ada, "check", attribute="strength", difficulty="6", using=t.things[0])


def difficulty(t):
    return "d8" if t.has_slots else "9"


@scene()
async def rolls(t):
    result = await roll(t)
    if t.has_slots:
        await t.press_unseen(t.gm, result, "roll.peek", like="roll.strike")
        await t.pick(t.gm, result, "roll.strike")
    await t.run(t.ada, "dice", expression="4d6kh3 + 2")
    await t.run(t.ada, "odds", score=6, difficulty=difficulty(t), says="to succeed")


@scene()
async def panel(t):
    shown = await t.run(t.ada, "roll" if t.has_slots else "check", "panel")
    own = [] if t.has_slots else ["edges", "target"]
    for menu in ("trait", "things", "difficulty", "modifier", *own):
        shown = await t.pick(t.ada, shown, f"panel.{menu}")
    await t.press(t.ada, shown, "Roll")


@scene()
async def calls(t):
    trait = {"pool": "kit"} if t.has_slots else {"attribute": "strength"}
    easy = {"difficulty": "d4" if t.has_slots else "1", **trait}
    call = await t.run(t.gm, "call", **easy)
    await t.press(t.bo, call, "Roll with…")
    await t.press(t.ada, call, "Roll")
    await t.run(t.ada, "pending")
    await t.press(t.gm, None, "Just do it")
    with t.untimed():
        blind = await t.run(t.gm, "call", blind=True, **easy)
        rolled = await t.press(t.ada, blind, "Roll")
    await t.press(t.gm, rolled, "Look", says="rolled")
    await t.press(t.gm, blind, "Close")


@scene(OPEN_ADVENTURE)
async def stunts(t):
    await t.run(t.bo, "check", "against", attribute="strength", mo=True, against=t.foe.name)
    hopeless = {"attribute": "strength", "difficulty": "100", "stunt": True}
    failed = await t.until_offered(
        "Spend 1 point", lambda: t.run(t.ada, "check", "stunt", **hopeless)
    )
    await t.press(t.ada, await t.press(t.ada, failed, "Spend 1 point"), "Accept")
