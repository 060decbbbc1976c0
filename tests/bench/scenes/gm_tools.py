"""`/table` for a GM: calls, hits, awards and the story."""

from tests.bench.campaigns import OPEN_ADVENTURE
from tests.bench.scenes.script import scene


@scene()
async def gms_table(t):
    home = await t.run(t.gm, "table", "GM")
    await t.pick(t.gm, home, "table.pick", t.hero.name)
    award = await t.pick(t.gm, await t.press(t.gm, home, "Award"), "gm.award.who", 1)
    await t.press(t.gm, award, "+2")
    await t.press_unseen(t.gm, home, "skip", like="turn.end")


@scene()
async def calling(t):
    page = await t.press(t.gm, await t.page(t.gm), "Call a roll")
    for menu in ("who", "trait", "extras"):
        page = await t.pick(t.gm, page, f"gm.call.{menu}", 1)
    await t.press_first(t.gm, page, "gm.call")


@scene()
async def hitting(t):
    page = await t.pick(t.gm, await t.press(t.gm, await t.page(t.gm), "Hit"), "gm.hit.who")
    nonlethal = await t.pick(t.gm, page, "gm.hit.how")
    if t.has_slots:
        await t.press(t.gm, page, "Land the hit")
    else:
        await t.pick(t.gm, nonlethal, "gm.hit.amount", 2)


@scene(OPEN_ADVENTURE)
async def healing(t):
    with t.untimed():
        await t.run(t.gm, "hit", target=t.hero.name, amount=3)
        sheet = await t.pick(t.gm, await t.page(t.gm), "table.pick", t.hero.name)
    await t.pick(t.gm, sheet, "heal", -1)


@scene()
async def story_page(t):
    with t.untimed():  # The only GM can't turn their pings off.
        await t.run(t.gm, "campaign gm", user=t.bo)
    page = await t.press(t.gm, await t.page(t.gm), "Story")
    await t.pick(t.gm, await t.press(t.gm, page, "Don't ping me"), "story.time")
    for label in ("Start a session", "End the Encounter", "End the Adventure"):
        await t.press(t.gm, await t.page(t.gm, "Story"), label)
