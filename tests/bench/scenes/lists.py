"""Page turns, and every autocomplete."""

from bot.rules.basics import limits
from bot.rules.campaign import characters
from bot.rules.core import points
from bot.rules.kitbash import bans, builds, requests
from bot.rules.things import gains, paste
from bot.rules.turns import adding, effects
from tests.bench import coverage
from tests.bench.campaigns import OPEN_ADVENTURE, SHIT_AND_KIT, player_id
from tests.bench.scenes.fights import dismiss_a_foe
from tests.bench.scenes.kitbash import finish_two_kitbashes
from tests.bench.scenes.script import hero_of, scene
from tests.bench.scenes.things import break_a_charm

# Options that mean nothing in a game, where an empty list is the right answer.
NOTHING_TO_SUGGEST = {
    SHIT_AND_KIT: ("specialization", "challenge add name"),
    OPEN_ADVENTURE: ("pool", "inside", "repair"),
}


def long_name(number):
    return f"{number} ".ljust(limits.NAME.most, "x")


def lengthen_lists(move):
    """A usual campaign has no second page of anything."""
    for number in range(80):
        points.add(move, player_id(number), 1)
    for number in range(30):
        bans.ban(move, long_name(number))
    if len(move.game.ground) < 20:
        paste.paste(move, "20x pebble", 0)
    hero = hero_of(move)
    for thing in [one for one in hero.things if not one.coins][:9]:
        gains.edit(move, thing.id, {"note": "x" * limits.NOTE.most}, hero.id)
    for combatant in (*move.party[:4], *move.foes[:2]):
        for number in range(len(effects.borne_by(move, combatant.id)), limits.EFFECTS.most):
            effects.add(move, combatant.id, long_name(number))
    for number in range(len(move.game.characters), 30):
        characters.enlist(move, long_name(number), player_id(number))


@scene(prepare=lengthen_lists)
async def pages(t):
    lists = ("character show", "character list", "points show", "item ground", "kitbash list")
    for command in (*lists, "initiative show", "campaign remove-player"):
        reader = t.gm if command == "campaign remove-player" else t.ada
        with t.untimed():
            first = await t.run(reader, command)
        await t.press(reader, first, "Next")


def leave_something_to_suggest(move):
    finish_two_kitbashes(move)
    bans.ban(move, "catapult")
    characters.retire(move, move.game.characters[0].id)
    dismiss_a_foe(move)
    adding.add(move, "Lurker", 5, hidden=True)
    requests.request(move, "ladder", "scraps", character=move.party[0].id)
    requests.approve(move, move.game.pending[-1].id)
    builds.roll(move, move.game.pending[-1].id, move.game.pending[-1].stamp)


@scene(prepare=leave_something_to_suggest)
async def autocompletes(t):
    if t.has_slots:
        await break_a_charm(t)
    else:
        with t.untimed():
            form = await t.press(t.ada, await t.run(t.ada, "character show"), "Edit attributes")
            await t.fill(t.ada, form, {"Specializations": "Swords"})
    with t.untimed():  # A GM who plays has something to pick in every list.
        await t.run(t.gm, "campaign gm", user=t.ada)
    for command, options in coverage.commands(t.fake.commands.payload()):
        for option in options:
            names = {option, *command.split(), f"{command} {option}"}
            idle = not names.isdisjoint(NOTHING_TO_SUGGEST[t.game])
            await t.suggest(t.ada, command, option, may_be_empty=idle)
