"""A roll's message always shows the roll as it stands."""

from bot.demo.people import menus_of


async def test_undoing_strikes_one_by_one_restores_the_message_and_its_menu(table):
    table.dice = [5]
    roll = await table.ada.run("roll", die="d8", using="rope", using_2="torch")
    shown = [roll.text]
    for item in ("rope", "torch"):
        await table.gm.pick(roll, item)
        shown.append(roll.text)
    assert "strikes **torch** from **Mira**'s roll: **Failure**, margin −2" in shown.pop()
    while shown:
        await table.undo()
        assert roll.text == shown.pop()
    assert len(menus_of(roll.messages[0])[0]["options"]) == 2
    await table.gm.pick(roll, "torch")
    assert "strikes **torch** from **Mira**'s roll: **Failure**, margin −1" in roll.text
    assert "strikes **rope**" not in roll.text


async def test_a_roll_takes_a_point_again_after_two_were_undone(adventure):
    table = adventure
    table.dice = [4]
    roll = await table.ada.run("check", attribute="strength", difficulty="6")
    shown = [roll.text]
    for payer in (table.ada, table.bo):
        await payer.press(roll, "Spend 1 point")
        assert f"{payer.mention}: Story Points 5 → 4" in roll.text
        shown.append(roll.text)
    assert "**Success**" in shown.pop()
    await table.restart()
    while shown:
        await table.undo()
        assert roll.text == shown.pop()
    await table.bo.press(roll, "Spend 1 point")
    assert roll.text.count("spends a Story Point") == 1
    assert [one.points for one in (await table.campaign()).game.players] == [5, 4]


async def test_a_death_check_takes_a_point_again_after_an_undo(adventure):
    table = adventure
    await table.gm.run("heal", target="Mira", wounds=-2)
    table.dice = [2]
    await table.gm.run("hit", target="Mira", amount=20)
    roll = table.latest("Spend 1 point")
    await table.ada.press(roll, "Spend 1 point")
    await table.undo()
    assert (await table.view()).anyone("Mira").sheet.plight() == "Dying"
    saved = await table.ada.press(roll, "Spend 1 point")
    assert "not Dying after all" in saved.text
    assert saved.buttons == ["Catch breath"]


async def test_a_point_spent_on_a_breath_keeps_the_button_for_the_next_try(adventure):
    table = adventure
    await table.gm.run("heal", target="Mira", wounds=-4)
    blow = await table.gm.run("hit", target="Mira", amount=20, nonlethal=True)
    table.dice = [2]
    breath = await table.ada.press(blow, "Catch breath")
    await table.ada.press(breath, "Spend 1 point")
    assert sorted(breath.buttons) == ["Catch breath", "Spend 1 point"]


async def test_a_secret_rolls_old_button_offers_the_fresh_one_after_an_undo(adventure):
    table = adventure
    table.dice = [2]
    roll = await table.ada.run("check", attribute="strength", difficulty="6", secret=True)
    await table.ada.press(roll, "Spend 1 point")
    await table.undo()
    fresh = await table.ada.press(roll, "Spend 1 point")
    assert "nothing was spent" in fresh.text
    await table.ada.press(fresh, "Spend 1 point")
    assert (await table.view()).points_of(table.ada.member.id) == 4
