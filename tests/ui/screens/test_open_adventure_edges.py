from bot.rules.games.open_adventure.parts import Challenge


async def test_the_type_of_a_check_picks_the_defense_armor_and_resistance(adventure):
    gm, ada = adventure.gm, adventure.ada
    await gm.run("challenge add", name="Ghost", challenge_points=20, defense="4")
    await gm.run(
        "challenge edit", challenge="Ghost", type="mind", defense="2", armor=1, resists="mind"
    )
    adventure.dice = [7]
    await ada.run("check", attribute="strength", against="Ghost", type="mind")
    (ghost,) = (await adventure.campaign()).game.encounter.foes
    assert Challenge.of(ghost).points == 20 - (7 - 2 - 1) // 2
