"""A player's turn: Act, Again and favourites, and what a roll leaves the GM to rule on."""

from bot.rules.model.encounter import Opening
from bot.rules.things import openings
from bot.rules.turns import flow
from tests.bench.campaigns import SHIT_AND_KIT
from tests.bench.scenes.script import hero_of, scene
from tests.bench.table import offered


def give_the_hero_the_turn(move):
    if not move.has_turn(hero_of(move).id):
        flow.goto(move, hero_of(move).id)


@scene(prepare=give_the_hero_the_turn)
async def own_turn(t):
    panel = await t.press(t.ada, await t.page(t.ada), "Act")
    with t.untimed():
        await t.press(t.ada, await t.pick(t.ada, panel, "panel.difficulty"), "Roll")
    await t.press(t.ada, await t.page(t.ada, "Act"), "Again")
    await t.press(t.ada, None, "End turn")


@scene(prepare=give_the_hero_the_turn)
async def favourites(t):
    with t.untimed():
        panel = await t.pick(t.ada, await t.page(t.ada, "Act"), "panel.difficulty")
    form = await t.press(t.ada, panel, "Favourites…")
    answers = {"Save this action as": "Swing", "Forget": offered(form, "Forget")[:2]}
    await t.press(t.ada, await t.fill(t.ada, form, answers), "Swing")


@scene(SHIT_AND_KIT)
async def landing_a_hit(t):
    attack = {"die": "d4", "against": t.foe.name}
    hit = await t.until_offered("Land the hit", lambda: t.run(t.ada, "roll", "against", **attack))
    await t.press(t.gm, hit, "Land the hit")


def break_four_kitbashes(move):
    """With more than three things waiting, the GM has a menu in place of their buttons."""
    hero = hero_of(move).id
    for name in ("winch", "raft", "sled", "hook"):
        openings.add(move, Opening(move.new_id(), hero, hero, name, 2))


@scene(prepare=break_four_kitbashes)
async def rulings(t):
    ruling = await t.pick(t.gm, await t.page(t.gm), "card.pick")
    form = await t.press(t.gm, ruling, "Side effect…")
    home = await t.fill(t.gm, form, {"What else goes wrong?": "The rope catches fire"})
    home = await t.press(t.gm, await t.press_first(t.gm, home, "card"), "Let it pass")
    await t.press_first(t.gm, await t.press_first(t.gm, home, "card"), "roll.land")
