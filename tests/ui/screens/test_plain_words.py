"""Menus and cards say only what is true of their game, and a refusal names a way forward."""

from bot.demo.people import menus_of
from tests.ui.table import wire_text


def hints(reply):
    menus = menus_of(reply.messages[0])
    return {one["label"]: one.get("description") for menu in menus for one in menu["options"]}


async def request(table):
    return await table.ada.run("kitbash request", item="hook", materials="scraps")


async def test_each_base_time_is_described_by_its_odds(adventure):
    card = await request(adventure)
    await adventure.gm.press(card, "Approve")
    card = await adventure.ada.press(card, "More…")
    assert (
        hints(card)["Base time: 1 hour"]
        == "Score 3, Very Easy (3): 75.0% on time, 90% within 1 day"
    )
    assert (
        hints(card)["Base time: 1 day"]
        == "Score 5, Very Easy (3): 83.3% on time, 90% within 1 week"
    )
    assert "safer" not in wire_text(card)


async def test_shit_and_kit_is_spared_open_adventures_words(table):
    card = await request(table)
    shown = [wire_text(card)]
    await table.gm.press(card, "Approve")
    for reply in (
        card,
        await table.gm.run("call", difficulty="d6", modifier=-1),
        await table.ada.run("odds", score=4, difficulty="d6"),
        await table.ada.run("roll"),
    ):
        shown.append(wire_text(reply))
    for word in ("Benefit", "Drawback", "Action"):
        assert not any(word in text for text in shown), word


async def test_a_call_binds_the_pool_only_if_it_names_one(table):
    free = await table.gm.run("call", difficulty="d6", character="Mira")
    assert "**d6 (moderate)**" in free.text
    assert "Roll with Shit" in hints(await table.ada.press(free, "Roll with…"))
    bound = await table.gm.run("call", difficulty="d6", character="Mira", pool="kit")
    assert "**Kit, d6 (moderate)**" in bound.text
    assert "Roll with Shit" not in hints(await table.ada.press(bound, "Roll with…"))


async def test_an_option_that_the_game_lacks_is_refused_by_name(table):
    for command, given, option in (
        ("hit", {"target": "Mira"}, {"amount": 3}),
        ("call", {"difficulty": "d6"}, {"stunt": True}),
        ("initiative add", {"name": "Rat", "score": 1}, {"armor": 0}),
        ("item add", {"name": "axe", "character": "Mira"}, {"effect": 2}),
    ):
        refusal = await table.refuses(table.gm.run(command, **given, **option))
        assert f"has no `{next(iter(option))}`" in refusal


async def test_a_bot_gets_no_points_and_no_character(table):
    robot = table.server.add_member(table.env.create_user("Robot", bot=True))
    for command, given in (("points award", {"amount": 1}), ("character create", {"name": "X"})):
        assert "is a bot" in await table.refuses(table.gm.run(command, player=robot, **given))
    assert len(table.env.errors) == 2  # the simulator notes all that reaches the tree's handler


async def test_somebody_with_no_character_is_told_how_to_get_one(table):
    cy, card = table.guest("Cy"), await request(table)
    await table.gm.press(card, "Approve")
    assert "`/character create`" in await table.refuses(cy.press(card, "Chip in"))
    loot = await cy.press(await table.pack(table.gm, "crown", ground=True), "Loot")
    assert "You need a character to take anything. **Table** makes one" in loot.text


async def test_a_wrong_file_is_refused_with_the_command_that_makes_the_right_one(table):
    for content in (b"Dear diary", b"\x89PNG\xff", b"[]"):
        refusal = await table.refuses(table.ada.run("character import", file=("x.json", content)))
        assert refusal.endswith("Attach the `.json` from `/character export`.")


async def test_the_gms_turn_is_said_to_be_only_a_gms_to_pass(table):
    await table.gm.run("initiative add", name="Rat", score=1)
    await table.gm.run("initiative start")
    await table.bo.run("initiative next")
    refusal = await table.refuses(table.ada.run("initiative next"))
    assert refusal == "It is the GM's turn. Only a GM can pass it on."
