"""Erasing a person touches only that person."""

from bot.demo.people import text_of
from bot.rules.basics import marks
from bot.ui.screens import accounts


async def erase(who):
    notice = await who.run("privacy")
    await who.press(notice, "Erase me")
    warning = notice.text
    await who.press(notice, "Erase everything")
    return warning


async def whole_log(table):
    view = await table.view()
    return [*map(marks.shown, accounts.of_entries(await table.bot.store.history.moves(view, 999)))]


async def test_a_namesake_takes_none_of_another_players_lines(table):
    await table.kitbash()
    await table.bo.run("item add", name="Mira")
    await table.gm.run("initiative add", name="Mira", score=1)
    before = await whole_log(table)
    cy = table.guest("Cy")
    await cy.run("character create", name="Mira")
    await erase(cy)
    assert await whole_log(table) == [
        *before,
        "Somebody's data was erased at their request. No earlier move can be undone.",
    ]


async def test_somebody_elses_line_stays_with_only_the_erased_name_taken_out(table):
    cy = table.guest("Cy")
    await cy.run("character create", name="Mira")
    await cy.run("item add", name="plugh")
    await table.ada.run("character edit", name="Wren")
    await table.ada.run("item give", item="rope", to="Mira")
    await table.gm.run("points award", amount=1)
    await erase(cy)
    log = "\n".join(await whole_log(table))
    assert "**Mira** is now called **Wren**" in log
    assert "**Wren** gives **rope** to *somebody*" in log
    assert "The GM awards" in log
    assert cy.mention not in log
    assert "plugh" not in log


async def test_a_character_deleted_earlier_goes_too_but_not_one_handed_on(table):
    cy = table.guest("Cy")
    for name in ("Quillon", "Pip"):
        await cy.run("character create", name=name)
        await table.gm.run("item add", name="hat", character=name)
    await cy.run("character retire", character="Quillon")
    await table.gm.run("character delete", character="Quillon")
    await table.gm.run("character edit", character="Pip", player=table.bo.member)
    await erase(cy)
    log = "\n".join(await whole_log(table))
    assert "Quillon" not in log
    assert "**Pip** gains **hat**" in log
    assert (await table.view()).anyone("Pip").things


async def test_what_they_did_not_bring_in_falls_to_the_ground_and_the_table_is_told(table):
    await table.pack(table.gm, "heirloom\n500 gold", ground=True)
    cy = table.guest("Cy")
    await cy.run("character create", name="Pip")
    await table.gm.press(await cy.run("item add", name="own sack", holds=2), "Approve")
    for item in ("heirloom", "gold"):
        await cy.run("item take", item=item)
    await cy.run("item move", item="heirloom", inside="own sack")
    await table.ada.run("item give", item="rope", to="Pip")
    await erase(cy)
    ground = (await table.campaign()).game.ground
    assert sorted(thing.name for thing in ground) == [
        "100 gold", "200 gold", "200 gold", "heirloom", "rope",
    ]  # fmt: skip
    told = text_of(table.latest(saying="erased"))
    assert "**heirloom**" in told
    assert "Pip" not in told


async def test_erasing_on_the_rounds_last_turn_still_tells_what_the_round_brought(adventure):
    adventure.dice = [5, 2]
    await adventure.gm.run("challenge add", name="Fuse", challenge_points=5, timed=1)
    await adventure.gm.run("initiative start")
    await adventure.gm.run("initiative next")
    await erase(adventure.bo)
    assert "Time is up: **Fuse**" in text_of(adventure.latest(saying="erased"))
    assert "**Mira**'s turn" in text_of(adventure.latest("Delay"))
    assert any("Time is up" in line for line in await whole_log(adventure))


async def test_what_their_turn_set_off_for_others_stays_in_the_log(adventure):
    adventure.dice = [5, 2]
    await adventure.gm.run("challenge add", name="Fuse", challenge_points=5, timed=1)
    await adventure.gm.run("initiative start")
    for player in (adventure.ada, adventure.bo):
        await player.run("initiative next")
    await erase(adventure.bo)
    log = "\n".join(await whole_log(adventure))
    assert "Time is up: **Fuse**" in log
    assert "Round 2: **Mira**'s turn" in log


async def test_a_lone_gm_is_warned_and_the_table_learns_who_can_name_another(table):
    assert "only GM" not in await erase(table.bo)
    assert "only GM of **Tower**" in await erase(table.gm)
    assert "Manage Server" in text_of(table.latest())
    assert "Manage Server" in await table.refuses(table.ada.run("story start-session"))


async def test_what_changed_hands_is_never_erased_with_its_holder(table):
    await table.bo.run("item add", name="stick")
    await table.bo.run("item give", item="stick", to="Mira")
    await table.ada.run("item give", item="stick", to="Tobin")
    await table.gm.run("character edit", character="Mira", player=table.bo.member)
    await erase(table.bo)
    ground = {thing.name for thing in (await table.campaign()).game.ground}
    assert ground == {"stick", "rope", "torch", "dagger", "belt"}


async def test_a_gm_who_has_become_the_only_one_since_the_question_is_warned(table):
    await table.gm.run("campaign gm", user=table.bo.member)
    question = await table.gm.press(await table.gm.run("privacy"), "Erase me")
    await erase(table.bo)
    assert "only GM" in await table.refuses(table.gm.press(question, "Erase everything"))
