"""Act, Again, favourites, and the GM's press under a roll."""

import pytest

from bot.demo.people import text_of


@pytest.fixture
async def eels(table):
    """Mira (4), then Eel 1 and Eel 2 (5), on Mira's turn."""
    await table.gm.run("initiative add", name="Eel", score=5, count=2)
    await table.gm.run("initiative start")
    await table.gm.run("initiative remove", who="Tobin")
    return table


async def stab(table, face=1):
    panel = await table.ada.follow(table.latest("Act"), "Act", "Against Eel 1", "dagger")
    table.dice = [face]
    return await table.ada.press(panel, "Roll")


async def test_a_success_against_a_target_gives_the_gm_one_press_to_land_it_once(eels):
    struck = await stab(eels)
    assert struck.buttons == ["Table", "Land the hit", "End turn"]
    assert eels.pings()[-1] == eels.gm.member.id
    waiting = await eels.gm.at_table("Mira on Eel 1")
    assert "Only a GM" in await eels.refuses(eels.ada.press(struck, "Land the hit"))
    await eels.gm.press(struck, "Land the hit")
    assert "**Eel 1** is hit and dies" in struck.text
    assert struck.buttons == ["Table", "End turn"]
    assert "already settled" in await eels.refuses(eels.gm.press(waiting, "Land the hit"))


async def test_a_failure_or_a_struck_item_leaves_no_hit_to_land(eels):
    struck = await stab(eels, face=4)
    await eels.gm.pick(struck, "dagger")
    assert "Land the hit" not in struck.buttons
    eels.dice = [5]
    assert "Land the hit" not in (await eels.ada.follow(eels.latest("Act"), "Act", "Again")).buttons


async def test_again_goes_at_the_next_npc_once_its_target_is_gone(eels):
    await eels.gm.press(await stab(eels), "Land the hit")
    eels.dice = [1]
    again = await eels.ada.follow(eels.latest("Act"), "Act", "Again")
    assert "against **Eel 2**" in again.text
    assert "dagger 1" in again.text


async def test_a_roll_out_of_turn_says_so_and_cannot_end_the_turn(eels):
    await eels.ada.run("initiative next")
    eels.dice = [1]
    rolled = await eels.ada.run("roll", die="d6")
    assert "rolls Kit, out of turn" in rolled.text
    assert "End turn" not in rolled.buttons
    call = await eels.gm.run("call", difficulty="d6", character="Mira")
    eels.dice = [1]
    assert "out of turn" not in (await eels.ada.press(call, "Roll")).text


async def test_a_favourite_outlasts_undo_and_a_restart_and_goes_at_the_picked_target(eels):
    ada = eels.ada
    panel = await ada.follow(eels.latest("Act"), "Act", "Against Eel 1", "dagger")
    await ada.fill(await ada.press(panel, "Favourites…"), {"Save this action as": "Stab"})
    await eels.gm.run("points award", amount=1)
    await eels.undo()
    await eels.restart()
    eels.dice = [1]
    rolled = await ada.at_table("Act", "Against Eel 2", "Stab")
    assert "against **Eel 2** (Stab)" in rolled.text

    await ada.run("item drop", item="dagger")
    assert "Stab" not in (await ada.at_table("Act")).buttons


async def test_a_group_attacks_at_once_or_one_by_one_and_a_success_is_a_hit(eels):
    gm = eels.gm
    await eels.ada.run("initiative next")
    panel = await gm.press(eels.latest("Act"), "Act")
    assert "**d6** 66.7% to hit" in panel.text
    eels.dice = [4, 5]
    both = await gm.press(panel, "d6")
    assert "**Eel 1** attacks **Mira**: **Success**" in both.text
    assert "**Eel 2** attacks **Tobin**: **Failure**" in both.text
    assert "Mira is hit (Eel 1)" in text_of(eels.latest("Die instead"))

    for _ in range(2):
        await gm.run("initiative next")
    eels.dice = [8]
    panel = await gm.follow(eels.latest("Act"), "Act", "Eel 1", "d8")
    assert "Eel 2 acts" in text_of(panel.messages[0])


async def test_an_attack_takes_up_the_best_weapon_that_is_still_carried(adventure):
    ada = adventure.ada
    await adventure.pack(ada, "mace (effect 1)\naxe (effect 3)")
    await adventure.gm.run("initiative add", name="Troll")
    adventure.dice = [2]
    assert "(with axe)" in (await ada.at_table("Roll", "Against Troll", "Roll")).text
    await ada.run("item drop", item="axe")
    adventure.dice = [7, 1]
    panel = await ada.press(await adventure.gm.run("initiative start"), "Act")
    assert "(with mace)" in panel.text
    assert "Again" not in panel.buttons


async def test_a_members_own_page_acts_for_that_member_alone(eels):
    eels.dice = [6]
    acted = await eels.gm.at_table("Eel 2", "Act", "d6")
    assert "**Eel 2** attacks **Tobin**, out of turn" in acted.text


async def test_a_players_roll_leaves_a_hit_on_a_hidden_npc_waiting(eels):
    await eels.gm.run("initiative add", name="Lurker", score=9, hidden=True)
    eels.dice = [1]
    await eels.gm.run("roll", die="d6", against="Lurker", character="Mira")
    await stab(eels)
    assert {"Mira on Lurker", "Mira on Eel 1"} <= {*(await eels.gm.run("table")).buttons}


async def test_undoing_a_landed_hit_gives_the_roll_its_button_back(eels):
    struck = await stab(eels)
    await eels.gm.press(struck, "Land the hit")
    await eels.undo()
    assert "dies" not in struck.text
    assert "Land the hit" in struck.buttons


async def test_again_names_its_target_and_never_turns_from_a_challenge_to_an_npc(adventure):
    gm, ada = adventure.gm, adventure.ada
    await adventure.pack(ada, "axe (effect 3)")
    await gm.run("initiative add", name="Goblin")
    card = await gm.run("challenge add", name="Guard Station")
    assert "axe" not in (await ada.press(card, "Another way")).text
    adventure.dice = [2]
    await ada.follow(card, "Sneak (9)", "Roll")
    panel = await ada.at_table("Roll")
    assert "**Again:** Coordination, against **Guard Station** (Sneak)" in panel.text
    await gm.run("challenge remove", challenge="Guard Station")
    assert "has changed" in await adventure.refuses(ada.press(panel, "Again"))
    assert "Again" not in panel.buttons


async def test_many_points_on_one_roll_keep_to_its_message(adventure):
    await adventure.gm.run("points award", amount=20)
    adventure.dice = [2]
    rolled = await adventure.ada.run("check", attribute="strength", difficulty="20")
    posted = len(adventure.messages())
    for _ in range(18):
        await adventure.ada.press(rolled, "Spend 1 point")
    assert len(adventure.messages()) == posted
    assert "16 earlier steps" in rolled.text
    assert "is now: **Success**, margin +0" in rolled.text
