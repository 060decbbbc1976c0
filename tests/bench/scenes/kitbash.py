"""The kitbash card, through every stage and side door."""

from bot.rules.kitbash import builds, requests
from tests.bench.campaigns import OPEN_ADVENTURE
from tests.bench.scenes.script import scene
from tests.bench.table import offered


def finish_two_kitbashes(move):
    for name, who in (("winch", move.party[-1]), ("raft", move.party[-2])):
        requests.request(move, name, "scraps", character=who.id)
        card = move.game.pending[-1].id
        requests.approve(move, card)
        builds.roll(move, card, move.game.pending[-1].stamp)
        builds.work_until_done(move, card)


async def request(t):
    return await t.run(t.ada, "kitbash request", item="grappling hook", materials="belts")


def hopeless(t):
    """Terms on which even a character with 200 things will soon roll badly."""
    return {"Difficulty": "d100" if t.has_slots else "100", "Drawbacks": "20"}


async def more(t, user, card):
    with t.untimed():
        return await t.press(user, card, "More…")


async def roll_badly(t, card, wanted="Spend 1 point"):
    """Until the card has the wanted button. In Shit & Kit, with the smaller pool."""
    if t.has_slots:
        with t.untimed():
            card = await t.pick(t.ada, card, "kb.trait", -1)
    return await t.until_offered(wanted, lambda: t.press(t.ada, card, "Roll"))


@scene()
async def asking(t):
    form = await t.press(t.ada, await t.page(t.ada), "Kitbash")
    scraps = offered(form, "Use up")[:2]
    await t.fill(t.ada, form, {"Item": "sled", "Materials": "planks", "Use up": scraps})
    behind = await t.pick(t.ada, await t.press(t.ada, None, "More…"), "kb.scraps")
    await t.press(t.ada, behind, "Withdraw")
    listed = await t.press(t.ada, await t.page(t.ada, "More…"), "Kitbashes")
    await t.fill(t.ada, await t.pick(t.ada, listed, "kb.again"), variant="again")


@scene()
async def terms(t):
    card = await request(t)
    await t.press(t.gm, card, "2 points")
    await t.press(t.gm, card, "5 uses")
    await t.pick(t.gm, card, "kb.difficulty", 2)
    behind = await t.pick(t.gm, await t.press(t.gm, card, "More…"), "kb.aids")
    behind = await t.fill(t.gm, await t.press(t.gm, behind, "Other terms…"), {"Uses": "12"})
    await t.press(t.gm, behind, "Back")
    await t.fill(t.gm, await t.press(t.gm, card, "Deny"), {"Reason": "Belts would snap"})
    with t.untimed():
        card = await request(t)
    await t.press(t.gm, await more(t, t.gm, card), "Stunt instead")


@scene()
async def build(t):
    with t.untimed():
        card = await request(t)
    card = await t.press(t.gm, card, "Approve")
    copy = await t.press(t.gm, await more(t, t.gm, card), "Reprice")
    with t.untimed():
        await t.press(t.gm, copy, "Approve")
        card = await t.run(t.ada, "pending")
    card = await t.press(t.bo, await t.press(t.bo, card, "Chip in"), "Take back")
    behind = await more(t, t.ada, card)
    for menu in ("time", "trait", "things", *([] if t.has_slots else ["edges"])):
        behind = await t.pick(t.ada, behind, f"kb.{menu}", 4 if menu == "time" else 0)
    with t.untimed():
        card = await t.run(t.ada, "pending")
    card = await t.press(t.ada, card, "Roll")
    if t.has_slots:
        card = await t.pick(t.gm, card, "kb.strike")
    await t.press(t.ada, await t.press(t.gm, card, "Work until done"), "Use")


@scene()
async def abandonment(t):
    with t.untimed():
        card = await request(t)
        form = await t.press(t.gm, await more(t, t.gm, card), "Other terms…")
        copy = await t.press(t.gm, await t.fill(t.gm, form, hopeless(t)), "Back")
        await t.press(t.gm, copy, "Approve")
        card = await roll_badly(t, await more(t, t.ada, card))
    card = await t.press(t.ada, card, "Spend 1 point")
    await t.undo()  # That point may have finished the build.
    await t.run(t.ada, "kitbash abandon")
    await t.press(t.ada, await t.press(t.ada, card, "Abandon"), "Abandon")
    await t.run(t.gm, "kitbash unban", item="grappling hook")


@scene()
async def normal_build(t):
    with t.untimed():
        behind = await more(t, t.gm, await request(t))
    await t.fill(t.gm, await t.press(t.gm, behind, "Normal build"), hopeless(t))
    with t.untimed():
        card = await t.run(t.ada, "pending")
    if t.game == OPEN_ADVENTURE:
        card = await t.press(t.ada, await roll_badly(t, card), "Spend 1 point")
    else:
        card = await roll_badly(t, card, "Materials kept")
    await t.press(t.gm, card, "Materials kept")


@scene(prepare=finish_two_kitbashes)
async def finished_items(t):
    await t.run(t.ada, "kitbash list")
    with t.untimed():
        listed = await t.run(t.gm, "kitbash list")
    await t.pick(t.gm, listed, "kb.use-one")
    await t.run(t.gm, "kitbash edit", item="winch", uses=5)
    await t.press(t.gm, await t.run(t.gm, "initiative end", "asks"), "The scene goes on")
    ending = await t.run(t.gm, "story end-encounter")
    await t.pick(t.gm, ending, "kb.keep-some")
    await t.undo()
    await t.press(t.gm, ending, "Keep")
    await t.run(t.gm, "kitbash break", item="winch")
