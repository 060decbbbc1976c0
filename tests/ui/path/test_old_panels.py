"""A form or panel that was opened earlier changes only what its user changed."""


async def test_an_old_form_keeps_what_somebody_else_changed_meanwhile(table):
    form = await table.ada.press(await table.ada.run("character show"), "Name and notes")
    await table.gm.run("character edit", character="Mira", name="Wren")
    await table.ada.fill(form, {"Notes": "afraid of eels"})
    who = (await table.view()).anyone("Wren")
    assert who.note == "afraid of eels"


async def test_an_old_panel_flips_only_the_house_rule_that_was_flipped(table):
    switches = (await table.view()).rules.switches
    first, second = (
        await table.gm.run("campaign house-rules"),
        await table.gm.run("campaign house-rules"),
    )
    await table.gm.pick(second, switches["trust_players"].description)
    await table.gm.pick(first, "Kit items may help Shit rolls")
    assert set((await table.campaign()).game.house.switches) == {"trust_players", "kit_helps_shit"}


async def test_a_roll_panel_whose_score_has_changed_is_shown_afresh(table):
    panel = await table.ada.run("roll")
    await table.ada.run("item drop", item="rope")
    fresh = await table.refuses(table.ada.press(panel, "Roll"))
    assert "odds have changed" in fresh
    assert "Kit 3" in fresh


async def test_a_form_that_is_too_late_for_good_offers_no_second_try(table):
    card = await table.ada.run("kitbash request", item="hook", materials="scraps")
    form = await table.gm.follow(card, "More…", "Other terms…")
    await table.gm.press(card, "Approve")
    refusal = await table.gm.fill(form, {"Uses": "7"})
    assert "out of date" in refusal.text
    assert refusal.buttons == []


async def test_an_untouched_sheet_form_is_no_move(adventure):
    for label in ("Edit attributes", "Edit bonuses"):
        form = await adventure.ada.press(await adventure.ada.run("character show"), label)
        assert "as they were" in await adventure.refuses(adventure.ada.fill(form, {}))
