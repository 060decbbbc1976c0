"""What ends, lapses or comes back as a side effect is said too."""


async def test_effects_and_waiting_npcs_are_named_as_the_encounter_ends_them(table):
    await table.gm.run("initiative add", name="Ogre", score=1)
    await table.gm.run("initiative start")
    await table.gm.run("initiative effect", name="Poison", who="Mira", turns=5)
    question = await table.gm.run("initiative end")
    assert "That also ends **Poison**" in question.text
    await table.gm.press(question, "The scene goes on")
    assert table.latest(saying="Gone with the turns: **Ogre**")
    await table.gm.run("initiative add", name="Spy", score=2, hidden=True)
    reply = await table.gm.run("story end-encounter")
    assert "Never revealed: **Spy**" in reply.text
    assert "Spy" not in str(table.latest(saying="That ends **Poison** on **Mira**").content)


async def test_pledges_that_the_builder_turns_down_ping_their_makers(table):
    card = await table.ada.run("kitbash request", item="hook", materials="scraps")
    await table.gm.press(card, "Approve")
    await table.bo.press(card, "Chip in")
    assert "turns down the pledges" in (await table.ada.press(card, "Take back")).text
    assert table.pings()[-1] == table.bo.member.id


async def test_two_bags_are_told_apart_by_what_they_hold(table):
    for _ in range(2):
        await table.gm.run("item add", name="bag", holds=2, character="Tobin")
    bag = (await table.view()).anyone("Tobin").things[1]
    await table.bo.run("item add", name="cup", inside=f"bag #{bag.id}")
    found = await table.bo.member.autocomplete(table.channel, "item drop", "item", "bag")
    assert [one["name"].split(" · ")[1].split(",")[0] for one in found] == ["empty", "with cup"]


async def test_a_stunt_that_its_player_cannot_see_is_paid_for_at_once(adventure):
    adventure.dice += (3,)
    await adventure.gm.run(
        "check", character="Tobin", attribute="strength", difficulty="6", stunt=True, secret=True
    )
    assert adventure.latest(saying="**Tobin** pays 3 for the Stunt")
    assert "Accept" not in (await adventure.gm.run("character show", character="Tobin")).buttons


async def test_a_players_undo_tells_the_gm_of_the_hidden_challenge_that_it_brings_back(adventure):
    await adventure.gm.run("challenge add", name="Trap", challenge_points=2, hidden=True)
    call = await adventure.gm.run(
        "call", difficulty="3", against="Trap", character="Mira", attribute="strength"
    )
    adventure.dice += (4,)
    await adventure.ada.press(call, "Roll")
    await adventure.ada.press(adventure.latest("Spend 1 point"), "Spend 1 point")
    await adventure.undo(adventure.ada)
    look = await adventure.gm.press(adventure.latest("Look", "undoes"), "Look")
    assert "That puts **Trap** back as before" in look.text


async def test_an_effect_on_a_challenge_counts_rounds(adventure):
    await adventure.gm.run("challenge add", name="Bomb", challenge_points=9)
    await adventure.gm.run("initiative effect", name="hot", who="Bomb", turns=1)
    adventure.dice += (2, 3)
    await adventure.gm.run("initiative start")
    await adventure.gm.run("initiative next")
    assert "**hot** ends on **Bomb**" in (await adventure.gm.run("initiative next")).text


async def test_an_offer_shows_a_material_or_a_point_that_has_gone_since(table):
    card = await table.ada.run("kitbash request", item="hook", materials="wire", consumes="belt")
    await table.gm.press(card, "Approve")
    await table.ada.run("item use-up", item="belt")
    await table.gm.run("points award", amount=-5)
    assert "**Uses up:** something that is gone" in card.text
    assert "would pay 1 but has 0" in card.text
