from bot.demo.people import text_of


async def test_a_character_is_playable_at_once_and_edited_in_two_forms(adventure):
    ada, welcome = adventure.ada, adventure.latest("Edit attributes", "Mira")
    spread = {"Body": "3 3 3", "Mind": "2 1 3", "Spirit": "3 1 1", "MO and its score": "Warrior 1"}
    await ada.fill(
        await ada.press(welcome, "Edit attributes"), spread | {"Specializations": "Swords"}
    )
    await ada.fill(await ada.press(welcome, "Edit bonuses"), {"Bonus to Reaction": "1"})
    await adventure.pack(ada, "sword (effect 3)\ncoat (armor 1)\n25 gp")
    sheet = (await ada.run("character show")).text
    for part in (
        "Warrior 1 · Reaction 5",
        "**Body 9/9** · Defense 4 · Armor 1",
        "sword · Effect +3",
    ):
        assert part in sheet
    assert await ada.suggestions("check", "specialization") == ["Swords"]
    await adventure.refuses(adventure.bo.press(welcome, "Edit attributes"))


async def test_the_panel_takes_this_games_choices(adventure):
    ada = adventure.ada
    panel = await ada.run("check")
    await ada.pick(panel, "Roll with Coordination")
    await ada.pick(panel, "My MO applies", "A Specialization applies")
    await ada.pick(panel, "1 Benefit")
    await ada.pick(panel, "Difficulty: Moderate (9)")
    assert "**38.0%**" in panel.text
    adventure.dice = [4, 6, 3]
    assert "4 + 6! + 3 = **13**" in (await ada.press(panel, "Roll")).text


async def test_an_attack_or_a_stunt_needs_no_typing(adventure):
    await adventure.gm.run("challenge add", name="Gate", challenge_points=9, defense="4")
    panel = await adventure.ada.run("check")
    await adventure.ada.pick(panel, "Against Gate")
    await adventure.ada.pick(panel, "A Stunt")
    adventure.dice = [7]
    result = (await adventure.ada.press(panel, "Roll")).text
    assert "**Gate**: Challenge Points 9 → 6" in result
    assert "pays 1 for the Stunt" in result


async def test_a_command_that_names_a_hidden_target_is_first_answered_in_private(adventure):
    gm, attempt = adventure.gm, {"attribute": "strength", "character": "Mira"}
    await gm.run("challenge add", name="Trap", challenge_points=9, defense="4", hidden=True)
    adventure.dice = [2, 5]
    await gm.run("check", difficulty="4", stunt=True, **attempt)
    secret, owed = (await gm.run("check", against="Trap", **attempt)).messages
    assert (secret.ephemeral, owed.ephemeral) == (True, False)


async def test_a_whole_encounter_with_no_arithmetic_for_the_gm(adventure):
    table, gm, ada, bo = adventure, adventure.gm, adventure.ada, adventure.bo
    await table.pack(ada, "greataxe (effect 6)\nmail (armor 2)")
    hook = await table.kitbash(dice=[5])

    await gm.run(
        "initiative add", name="Troll", score=4, count=3, challenge_points=45, defense=4, armor=2
    )
    await gm.run(
        "challenge add", name="Rotten bridge", challenge_points=5, defense="easy", hidden=True
    )
    table.dice = [7, 2]
    await gm.run("initiative start")
    (tracker,) = table.pinned()
    assert "▶ **Mira** · 7\n○ Troll ×3 · 4" in text_of(tracker)
    assert "bridge" not in "".join(map(text_of, table.messages()))

    table.dice = [9]
    blow = await ada.run(
        "check", attribute="strength", mo=True, using="greataxe", against="troll 1"
    )
    assert "**Troll 1** takes 11 Effect less 2 Armor" in blow.text
    assert "**Troll 1**: Challenge Points 45 → 36" in blow.text
    await bo.press(blow, "Spend 1 point")
    assert "Troll 1: 35/45" in text_of(tracker)
    await ada.run("initiative next")

    table.dice = [3, 4]
    club = await gm.run("check", score=7, effect=4, against="Mira", reason="club")
    assert "takes 7 damage less 2 Armor.\n-# **Mira**: Body Points 8 → 3" in club.text
    await gm.run("initiative next")

    table.dice = [3]
    stunt = await bo.run("check", attribute="coordination", difficulty="6", stunt=True)
    await bo.press(stunt, "Accept")
    assert "pays 3 for the Stunt.\n-# **Tobin**: Body Points 8 → 5" in stunt.text

    for troll in ("Troll 1", "Troll 2", "Troll 3"):
        table.dice = [8] * 6 + [1]
        felled = await ada.run("check", attribute="strength", using="greataxe", against=troll)
        assert f"**{troll}** is overcome" in felled.text
    await gm.press(await gm.run("initiative end"), "The scene goes on")
    assert hook.buttons == ["Use"]

    await gm.run("initiative reveal", who="rotten")
    bridge = table.latest(saying="Challenge Points** left")
    table.dice = [7]
    await ada.run("check", attribute="coordination", using="hook", against="Rotten bridge")
    assert "**4 Challenge Points** left" in text_of(bridge)
    assert "2 uses left" in hook.text
    await gm.run("story end-encounter")
    assert "falls apart as the Encounter ends" in hook.text
    assert "ended with the Encounter" in text_of(bridge)


async def test_from_a_heavy_blow_to_a_confirmed_death(adventure):
    table, gm = adventure, adventure.gm
    blow = await gm.run("hit", target="Mira", amount=8, nonlethal=True)
    table.dice = [4]
    assert "Body Points 0 → 3" in (await table.ada.press(blow, "Catch breath")).text

    table.dice = [2, 3, 1]
    await gm.run("initiative start")
    assert "Dying, with 2 Rounds left" in (await gm.run("hit", target="Mira", amount=9)).text
    for _ in range(4):
        await gm.run("initiative next")
    await gm.press(table.latest("Confirm death"), "Confirm death")
    assert "**Mira** dies" in text_of(table.latest("New character"))


async def test_challenges_are_edited_and_removed_and_the_party_rests(adventure):
    gm = adventure.gm
    card = await gm.run("challenge add", name="Fire", challenge_points=10, escalating=2)
    await gm.run("challenge edit", challenge="fire", defense="hard", type="mind", immune="body")
    assert "Mind Defense 12 · Immunity to Body · Escalating (2)" in card.text
    await gm.run("challenge remove", challenge="fire")
    assert "out of the Encounter" in card.text
    await gm.run("hit", target="Tobin", amount=3, type="spirit")
    await gm.run("heal", rest=True)
    assert "**Spirit 6/6**" in (await adventure.bo.run("character show")).text
