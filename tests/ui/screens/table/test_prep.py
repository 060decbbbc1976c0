"""Prepared encounters and saved entries, through the real commands."""

import json

from bot.demo.people import text_of
from tests.ui.table import wire_text
from tests.ui.test_evening import Tally

TREASURE = "18 gp\n125 sp\n240 cp\nelven longsword\ndwarven goblet\nbackpack"


async def prepare_trolls(gm):
    await gm.run("prep add", encounter="Trolls in the Mountains", name="troll", count=3)
    hollow = {"name": "Reach the Hollow", "challenge_points": 5, "defense": 6, "hidden": True}
    page = await gm.run("prep add", encounter="trolls in the mountains", **hollow)
    words = {"Opening line": "The bridge groans.", "Loot": TREASURE, "Scraps": "2x plank"}
    return await gm.fill(await gm.press(page, "Opening and loot…"), words)


async def test_trolls_in_the_mountains_is_prepared_in_4_started_in_2_and_played_untyped(
    adventure, monkeypatch
):
    table, gm = adventure, adventure.gm
    assert (await prepare_trolls(gm)).private
    faces = iter(())
    table.bot.store.dice = lambda sides: min(next(faces, 2), sides)
    tally = Tally(monkeypatch)
    with tally.takes(1):
        started = await gm.at_table("Trolls in the Mountains")
    assert "📖 The bridge groans." in started.text
    assert "Lying about: 2× **plank**" in started.text

    with tally.takes(2):
        clubbed = await gm.follow(table.latest("Act"), "Act", "Club")
    assert "**Troll 2** uses Club on **Tobin**: **Success**" in clubbed.text
    await gm.at_table("Mira", "Rest for an hour")
    await gm.press(table.latest("Act"), "End turn")

    while "Troll" in (await gm.run("table")).text:
        faces = iter([8] * 6)
        panel = await table.ada.press(table.latest("Act"), "Act")
        if "Again" not in panel.buttons:
            await table.ada.pick(panel, "Against Troll 1")
        await table.ada.press(panel, panel.buttons[0])
    await gm.at_table("Reach the Hollow", "Reveal")
    faces = iter([8, 3])
    reached = await table.bo.follow(table.latest("Take it on"), "Take it on", "Roll")
    assert "**Reach the Hollow** is overcome" in reached.text
    await table.bo.follow(await gm.at_table("Hand out the loot"), "Loot", "Take all")
    await gm.at_table("Fight", "End the turns")

    view = await table.view()
    assert {"elven longsword", "240 copper, 18 gold, 125 silver"} <= {
        t.name for t in view.anyone("Tobin").things
    }
    assert (view.game.encounters_ended, tally.commands, tally.forms) == (1, {"table"}, 0)
    assert "Troll" in (await gm.run("prep start", encounter="Trolls")).text


async def test_no_player_learns_anything_of_what_is_prepared(adventure):
    table, gm, ada = adventure, adventure.gm, adventure.ada
    await gm.fill(await gm.at_table("Prep", "New NPC…"), {"Name": "Zorgon"})
    await gm.fill(await gm.at_table("Prep", "New item…"), {"Name": "Zorb", "Traits": "effect 9"})
    for name, options in (
        ("Wolf", {}),
        ("Zorgon", {"round": 3}),
        ("Zombie", {"hidden": True}),
        ("Zorb", {}),
    ):
        await gm.run("prep add", encounter="Zone", name=name, **options)
    table.dice = [1, 1]
    started = await gm.run("prep start", encounter="Zone")
    assert started.messages[0].ephemeral, "Discord shows a command's options with its first reply"

    async def seen():
        views = (
            "table",
            "log",
            "story recap",
            "initiative show",
            "campaign show",
            "pending",
            "check",
            "item ground",
        )
        replies = [await ada.run(command) for command in views]
        replies += [await ada.run("lookup", name="zo"), await ada.run("prep show", encounter="zo")]
        replies += [
            await ada.run("prep start", encounter="zo"),
            await ada.run("check", against="wolv"),
        ]
        replies += [await ada.run("initiative remove", who="x"), await ada.run("prep export")]
        offers = [
            ("lookup", "name"),
            ("prep add", "encounter"),
            ("prep add", "name"),
            ("check", "against"),
            ("initiative add", "name"),
            ("initiative remove", "who"),
        ]
        suggested = [await ada.suggestions(*one) for one in offers]
        public = [[one.content, one.components] for one in table.messages()]
        return json.dumps(
            [[*map(wire_text, replies)], suggested, public, table.attached(replies[2]).decode()]
        )

    assert "Zo" not in await seen()
    assert len((await table.view()).encounter.turns.seats) == 3, "no turn gives the zombie away"
    await gm.run("story end-encounter")
    await table.undo()
    assert "Zo" not in await seen()
    assert "Effect" not in (await ada.run("item add", name="Zorb")).text
    assert "Effect +9" in (await gm.run("item add", name="zorb", character="Tobin")).text


async def test_a_reinforcement_takes_no_turn_until_its_round(fight):
    await fight.gm.run("initiative add", name="Shark", score=1, round=2)
    turns = [(await fight.gm.run("initiative next")).text for _ in range(3)]
    assert "**Mira**'s turn" in turns[0]
    assert "Shark" not in turns[0]
    assert "**Shark** arrives" in turns[1]
    assert "**Shark**'s turn" in turns[2]


async def test_what_was_never_revealed_is_named_and_kept_once(table):
    gm = table.gm
    await gm.run("initiative add", name="Spy", score=2, count=2, hidden=True)
    await gm.run("initiative add", name="Boss", score=9, round=4)
    for _ in range(2):
        ended = await gm.run("story end-encounter")
        assert "Never revealed: **Spy** ×2" in text_of(ended.messages[0])
        await table.undo()
    kept = await gm.run("prep show", encounter="never revealed")
    assert "• Spy ×2 · hidden\n• Boss · from Round 4" in kept.text
    assert kept.text.count("Spy") == 1


async def test_an_encounter_outlasts_undo_and_a_restart_and_runs_once_at_a_time(table):
    gm = table.gm
    await gm.run("points award", amount=1)
    await gm.run("prep add", encounter="Docks", name="Thug", score=3)
    await table.undo()
    await table.restart()
    await gm.run("prep start", encounter="docks")
    assert "under way" in await table.refuses(gm.run("prep start", encounter="docks"))
    await table.undo()
    assert "**Thug**" in (await gm.run("prep start", encounter="docks")).text


async def test_an_entry_is_copied_and_edited_and_its_encounters_follow(adventure):
    gm = adventure.gm
    form = await gm.press(await gm.run("lookup", name="troll"), "Copy…")
    page = await gm.fill(form, {"Name": "Ice troll"})
    assert "**Club Quake** 5 against 0" in page.text
    await gm.run("prep add", encounter="Pass", name="ice trolls", count=2)
    await gm.fill(await gm.press(page, "Edit…"), {"Numbers": "cp 60\n- REACTION = 7\nDefence: 5"})
    adventure.dice = [1, 1]
    await gm.run("prep start", encounter="Pass")
    assert "Ice troll 2: 60/60 Challenge Points" in text_of(adventure.pinned()[0])
    assert await gm.suggestions("initiative add", "name", "troll") == ["Troll", "Ice troll"]


async def test_a_file_carries_entries_and_encounters_and_replaces_nothing(adventure):
    table, gm = adventure, adventure.gm
    await gm.fill(await gm.at_table("Prep", "New NPC…"), {"Name": "Hag"})
    await gm.run("prep add", encounter="Bog", name="Hag")
    file = ("prep.json", table.attached(await gm.run("prep export")))
    assert "already" in await table.refuses(gm.run("prep import", file=file))
    await gm.fill(await gm.press(await gm.run("lookup", name="Hag"), "Edit…"), {"Numbers": "CP 30"})
    assert "**Hag (2)** and **Bog (2)**" in (await gm.run("prep import", file=file)).text
    assert "already" in await table.refuses(gm.run("prep import", file=file))

    elsewhere = gm.at(table.server.create_text_channel("other"))
    await elsewhere.run(
        "campaign import", file=("all.json", table.attached(await gm.run("campaign export")))
    )
    assert (await table.campaign(elsewhere.channel)).library == (await table.campaign()).library
    other_game = gm.at(table.server.create_text_channel("third"))
    await other_game.run("campaign start", name="Slots")
    assert "another game" in (await other_game.run("prep import", file=file)).text


async def test_loot_that_was_left_behind_is_offered_with_its_own_encounter_only(table):
    gm = table.gm
    for name in ("Crypt", "Road"):
        await gm.fill(
            await gm.at_table("Prep", "New encounter…"), {"Name": name, "Opening line": "Dusk."}
        )
    await gm.run("prep start", encounter="Crypt")
    await gm.fill(await gm.at_table("Prep", "Crypt", "Opening and loot…"), {"Loot": "crown"})
    assert "Hand out the loot" in (await gm.run("table")).buttons
    reminder = await gm.run("story end-encounter")
    await gm.run("prep start", encounter="Road")
    assert "Hand out the loot" not in (await gm.run("table")).buttons
    page = await gm.at_table("Prep", "Crypt")
    assert "**crown**" in (await gm.press(reminder, "Hand out the loot")).text
    assert "already" in await table.refuses(gm.press(page, "Hand out the loot"))


async def test_a_hidden_npc_is_revealed_from_the_table_and_an_undone_start_has_no_loot(table):
    gm = table.gm
    page = await gm.run("prep add", encounter="Crypt", name="Ghoul", score=9, hidden=True)
    await gm.fill(await gm.press(page, "Opening and loot…"), {"Loot": "crown"})
    await gm.press(page, "Start")
    assert "**Ghoul** joins the turns" in (await gm.at_table("Ghoul", "Reveal now")).text
    for _ in range(2):
        await table.undo()
    assert "handed out" in await table.refuses(gm.press(page, "Hand out the loot"))


async def test_a_hidden_reinforcement_that_is_revealed_early_is_seen(fight):
    await fight.gm.run("initiative add", name="Shark", score=9, round=3, hidden=True)
    assert "**Shark** is revealed" in (await fight.gm.at_table("Shark", "Reveal now")).text
    assert "Shark" in text_of(fight.pinned()[0])
