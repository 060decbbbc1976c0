"""The tracker, harm and Challenges."""

from bot.rules.games.open_adventure.wounds import count_down
from bot.rules.turns import effects, foes, order
from tests.bench.campaigns import OPEN_ADVENTURE, SHIT_AND_KIT
from tests.bench.scenes.script import scene


def dismiss_a_foe(move):
    """A large campaign is at the limit of combatants."""
    foes.remove(move, move.foes[-1].id)


@scene()
async def turns(t):
    turn = await t.run(t.gm, "initiative next")
    turn = await t.press(t.gm, turn, "End turn")
    turn = await t.press(t.gm, turn, "Back")
    await t.press(t.gm, turn, "Delay")
    await t.run(t.gm, "initiative delay")
    await t.run(t.ada, "initiative show")
    await t.press(t.ada, None, "Show all")
    first = order.occupants(t.view)[t.view.encounter.turns.current]
    await t.run(t.gm, "initiative goto", who=order.name_of(first).name)


@scene(prepare=dismiss_a_foe)
async def seating(t):
    await t.run(t.gm, "initiative add", name="Lurker", score=5, hidden=True, says="joins")
    await t.run(t.gm, "initiative reveal", who="Lurker")
    await t.run(t.gm, "initiative move", who="Lurker", position=1)
    await t.run(t.gm, "initiative edit", who="Lurker", score=7)
    borne = effects.borne_by(t.view, t.hero.id)[0].name
    await t.run(t.ada, "initiative effect", "remove", name=borne, remove=True)
    await t.run(t.ada, "initiative effect", name="blessed", turns=3)
    await t.run(t.ada, "initiative remove", who=t.hero.name)
    await t.run(t.ada, "initiative join")
    with t.untimed():
        await t.run(t.ada, "initiative remove", who=t.hero.name)
    await t.press(t.ada, None, "Join")


@scene()
async def fresh_turns(t):
    with t.untimed():
        await t.run(t.gm, "story end-encounter")
    await t.run(t.gm, "initiative start")
    await t.run(t.gm, "initiative end")


@scene(SHIT_AND_KIT)
async def hits(t):
    await t.pick(t.ada, await t.run(t.gm, "hit", target=t.hero.name), "hit.sacrifice", -1)
    await t.run(t.gm, "hit", "NPC", target=t.foe.name)
    with t.untimed():
        hit = await t.run(t.gm, "hit", target=t.hero.name)
    await t.press(t.ada, await t.press(t.ada, hit, "Die instead"), "Die")


@scene(OPEN_ADVENTURE, prepare=dismiss_a_foe)
async def wounds(t):
    blow = await t.run(t.gm, "hit", target=t.hero.name, amount=50, nonlethal=True)
    await t.press(t.ada, blow, "Catch breath")
    await t.run(t.gm, "heal", rest=True)
    await t.run(t.gm, "hit", "NPC", target=t.foe.name, amount=5)
    await t.run(t.gm, "challenge add", name="Fire", challenge_points=10, escalating=2)
    await t.run(t.gm, "challenge edit", challenge="Fire", defense="hard", says="now has")
    await t.run(t.gm, "challenge remove", challenge="Fire")


def run_out_of_time(move):
    count_down(move, move.party[-1], 0)


@scene(OPEN_ADVENTURE, prepare=run_out_of_time)
async def last_breath(t):
    await t.press(t.gm, None, "Confirm death")
