"""A whole evening of each game, by pressing, with each job's presses counted."""

from contextlib import contextmanager

import pytest

from bot.demo.people import text_of
from tests.ui.table import Guest

GAMES = ("shit-and-kit", "open-adventure")


class Tally:
    """What people do. `/table` is the place that a job starts from, so it isn't a press."""

    def __init__(self, monkeypatch):
        self.commands, self.presses, self.forms = set(), 0, 0
        for name in ("run", "press", "pick", "fill"):
            monkeypatch.setattr(Guest, name, self._counted(name, getattr(Guest, name)))

    def _counted(self, name, action):
        async def counted(person, what, /, *rest, **options):
            if name == "run":
                self.commands.add(what)
            self.presses += name in ("press", "pick")
            self.forms += name == "fill"
            return await action(person, what, *rest, **options)

        return counted

    @contextmanager
    def takes(self, presses, forms=0):
        before = (self.presses, self.forms)
        yield
        assert (self.presses - before[0], self.forms - before[1]) == (presses, forms)


def load_dice(table, game):
    """Every check succeeds narrowly, and nothing explodes."""
    face = 2 if game == "shit-and-kit" else 5
    table.bot.store.dice = lambda sides: min(face, sides - 1)


def turn(table):
    return table.latest("Act")


async def go_to(table, name):
    while f"**{name}**'s turn" not in text_of(turn(table)):
        await table.gm.press(turn(table), "End turn")


async def pressed_evening(table, game, tally):
    gm, ada, bo, has_slots = table.gm, table.ada, table.bo, game == "shit-and-kit"
    welcome = await gm.run("campaign start", name="Tower", ruleset=game)
    for player, name in ((ada, "Mira"), (bo, "Tobin")):
        with tally.takes(2, forms=1):
            joined = await player.fill(
                await player.press(welcome, "Create a character"), {"Name": name}
            )
            await player.press(joined, "Quick start")
    mira = (await table.view()).anyone("Mira")
    weapon, spare = mira.things[0].name, mira.things[2].name

    with tally.takes(3):
        await gm.at_table("Call a roll", "Mira", "d6 (moderate)" if has_slots else "Easy (6)")
    answer = await ada.press(table.latest("Just do it"), "Roll")
    if not has_slots:  # the GM left the attribute to the player
        await ada.press(answer, "Roll")

    with tally.takes(1, forms=1):
        await ada.fill(await ada.at_table("Kitbash"), {"Item": "Hook", "Materials": "wire"})
    card = table.latest("Approve")
    await gm.press(card, "Approve")
    await ada.press(card, "Roll")
    await gm.press(card, "Work until done")
    assert "Use Hook" in (await ada.run("table")).buttons

    with tally.takes(3, forms=has_slots):
        fight = await gm.at_table("Fight")
        if has_slots:
            await gm.fill(await gm.press(fight, "New NPC…"), {"Name": "Troll"})
        else:
            await gm.pick(fight, "Troll")
        await gm.press(fight, "Start the turns")

    await go_to(table, "Mira")
    with tally.takes(2):
        struck = await ada.follow(turn(table), "Act", "Roll")
    assert "against **Troll**: **Success**" in struck.text
    await ada.press(struck, "End turn")
    await go_to(table, "Mira")
    with tally.takes(2):
        struck = await ada.follow(turn(table), "Act", "Again")
    assert "against **Troll**: **Success**" in struck.text

    newcomer = await gm.at_table("Fight", "Troll")
    assert "**Troll 2** joins" in newcomer.text
    with tally.takes(3):
        assert (
            "against **Troll 2**"
            in (await ada.follow(turn(table), "Act", "Against Troll 2", "Roll")).text
        )

    with tally.takes(3):
        await gm.at_table("Hit", "Tobin", "Land the hit" if has_slots else "2 damage")
    if has_slots:
        assert "survives the hit" in (await bo.pick(table.latest("Die instead"), weapon)).text
        assert "**Troll** is hit and dies" in (await gm.press(struck, "Land the hit")).text
    else:
        assert "**Tobin** takes 2 damage" in text_of(table.latest())
        for amount in ("25 damage", "25 damage"):
            await gm.at_table("Hit", "Troll", amount)
    await gm.at_table("Fight", "End the turns", "End the Encounter")

    await gm.fill(
        await gm.at_table("Ground", "Add loot"),
        {"Things": "crown" + "\nsack (holds 2)" * has_slots},
    )
    await ada.follow(table.latest("Loot"), "Loot", "Take all" if has_slots else "crown")
    if has_slots:
        with tally.takes(2):
            assert f"puts **{weapon}** in **sack**" in (await ada.at_table(weapon, "sack")).text
    with tally.takes(3):
        assert "crown" in (await ada.at_table("crown", "Use", "Roll")).text
    with tally.takes(2):
        assert f"gives **{spare}** to **Tobin**" in (await ada.at_table(spare, "Tobin")).text
    with tally.takes(2):
        assert "drops **crown**" in (await ada.at_table("crown", "Drop")).text
    with tally.takes(2):
        await gm.at_table("Award", "+2")


async def typed_evening(table, game):
    """The same moves, by command."""
    gm, ada, bo, has_slots = table.gm, table.ada, table.bo, game == "shit-and-kit"
    await gm.run("campaign start", name="Tower", ruleset=game)
    for player, name in ((ada, "Mira"), (bo, "Tobin")):
        await player.run("character create", name=name)
        await table.pack(player, "sword\nrope\ntorch\nbelt")
    command = "roll" if has_slots else "check"
    trait = {"pool": "kit"} if has_slots else {"attribute": "strength"}
    await ada.press(await gm.run("call", difficulty="6", character="Mira", **trait), "Roll")
    await table.kitbash(dice=())
    numbers = {} if has_slots else {"challenge_points": 45, "defense": 4}
    await gm.run("initiative add", name="Troll", score=4, **numbers)
    await gm.run("initiative start")
    for is_first in (True, False):
        while "**Mira**'s turn" not in text_of(table.latest("End turn", "Next:")):
            await gm.run("initiative next")
        aim = {"die": "d6"} if has_slots else {"against": "Troll"}
        await ada.run(command, **trait, **aim)
        if is_first:
            await ada.run("initiative next")
    await gm.run("initiative add", name="Troll", score=4, **numbers)
    await ada.run(command, **trait, **({"die": "d6"} if has_slots else {"against": "Troll 2"}))
    hit = await gm.run("hit", target="Tobin", **({} if has_slots else {"amount": 2}))
    if has_slots:
        await bo.pick(hit, "sword")
    for blow in [{}] if has_slots else [{"amount": 25}] * 2:
        await gm.run("hit", target="Troll", **blow)
    await gm.press(await gm.run("initiative end"), "End the Encounter")
    loot = ["crown", *["sack"] * has_slots]
    await table.pack(gm, "crown" + "\nsack (holds 2)" * has_slots, ground=True)
    await ada.pick(await ada.run("item ground"), *loot)
    if has_slots:
        await ada.run("item move", item="sword", inside="sack")
    await ada.run(command, **trait, using="crown", **{"die" if has_slots else "difficulty": "6"})
    await ada.run("item give", item="torch", to="Tobin")
    await ada.run("item drop", item="crown")
    await gm.run("points award", amount=2)


@pytest.mark.parametrize("game", GAMES)
async def test_an_evening_needs_no_typing_and_is_no_noisier_for_it(empty, game, monkeypatch):
    load_dice(empty, game)
    await typed_evening(empty, game)
    by_command = len(empty.messages())

    empty.channel = empty.server.create_text_channel("pressed")
    empty.gm, empty.ada, empty.bo = (
        one.at(empty.channel) for one in (empty.gm, empty.ada, empty.bo)
    )
    tally = Tally(monkeypatch)
    await pressed_evening(empty, game, tally)
    assert tally.commands == {"campaign start", "table"}
    view = await empty.view()
    assert [player.points for player in view.game.players] == [6, 7]
    assert (view.encounter.turns, view.foes, view.game.pending) == (None, (), ())
    assert len(empty.messages()) <= by_command
