"""A roll panel keeps what is picked in its own menus."""


async def test_picking_stores_nothing_and_the_roll_uses_every_pick_even_after_a_restart(table):
    panel = await table.ada.run("roll", reason="the lock")
    opened = await table.campaign()
    await table.ada.pick(panel, "rope", "dagger")
    await table.ada.pick(panel, "Difficulty: d12")
    await table.restart()
    await table.ada.pick(panel, "dagger")
    assert await table.campaign() == opened
    table.dice = [3]
    rolled = await table.ada.press(panel, "Roll")
    assert "rolls Kit (the lock)" in rolled.text
    assert "Kit 4 + dagger 1 = 5, to roll under on a d12" in rolled.text


async def test_a_target_and_a_difficulty_each_override_the_other(adventure):
    await adventure.gm.run("challenge add", name="Gate", challenge_points=30, defense="4")
    panel = await adventure.ada.run("check", attribute="strength")
    for label, difficulty in [
        ("Against Gate", 4),
        ("Roll with Toughness", 4),
        ("Difficulty: Hard (12)", 12),
        ("Against Gate", 4),
        ("No target", 6),
        ("Roll with Strength", 6),
    ]:
        await adventure.ada.pick(panel, label)
        assert f"against {difficulty}" in panel.text, label
    assert "Against **Gate**" not in panel.text
