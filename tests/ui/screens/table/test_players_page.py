"""`/table` for a player, their things, and Quick start."""

from bot.demo.people import Reply, components_of, menus_of, text_of
from tests.ui.table import wire_text


def labels(reply):
    return [one["label"] for menu in menus_of(reply.messages[0]) for one in menu["options"]]


async def test_it_is_private_and_shows_the_sheet_what_waits_and_what_has_happened(table):
    await table.gm.run("call", difficulty="d8", character="Mira", reason="the ledge")
    await table.gm.run("hit", target="Tobin")
    await table.gm.run("dice", expression="3", secret=True, reason="an ambush")
    page = await table.ada.run("table")
    assert page.private
    assert "rope, torch, dagger and belt" in page.text
    assert "**Tobin** is hit" in page.text
    assert "gains" not in page.text, "that was before her last move"
    assert "ambush" not in wire_text(page)
    assert page.buttons == ["Called: the ledge", "Roll", "Kitbash", "Sheet", "More…", "Log"]

    await table.ada.press(page, "Called: the ledge")
    assert page.buttons == ["Roll", "Roll with…", "Table"]
    table.dice = [1]
    assert "**Success**" in (await table.ada.press(page, "Roll")).text
    assert page.buttons[0] == "Roll"
    assert "Since your last move" not in (await table.ada.run("table")).text


async def test_only_what_can_be_done_is_shown(table):
    await table.gm.run("hit", target="Mira")
    assert "Roll" not in (await table.ada.run("table")).buttons
    assert (await table.guest("Cy").run("table")).buttons == ["Create a character", "Log"]


async def test_a_private_copy_of_a_card_keeps_the_public_one_in_step(table):
    card = await table.ada.run("kitbash request", item="hook", materials="wire")
    posted = len(table.messages())
    copy = await table.gm.at_table("hook: requested", "3 points")
    assert copy.private
    assert "3 Story Points" in copy.text
    assert "3 Story Points" in card.text
    await table.gm.press(copy, "Approve")
    assert "Offered" in card.text
    assert len(table.messages()) == posted + 1
    assert table.pings()[-1] == table.ada.member.id


async def test_alike_things_are_listed_once_and_several_can_still_be_picked(table):
    await table.pack(table.bo, "3x dagger\nsack")
    assert labels(await table.bo.run("table")) == ["dagger", "sack"]
    panel = await table.bo.at_table("Roll", "dagger")
    await table.bo.pick(panel, "dagger", "another dagger")
    assert "Kit 4 + dagger 1 + dagger 1 = 6" in panel.text


async def test_a_thing_is_packed_unpacked_and_used_up_from_its_page(table):
    await table.gm.run("item add", name="sack", holds=2, character="Mira")
    assert "puts **rope** in **sack**" in (await table.ada.at_table("rope", "sack")).text
    assert "unpacks **rope**" in (await table.ada.at_table("rope", "Unpack it")).text
    old = await table.ada.at_table("rope")
    assert "uses up **rope**" in (await table.ada.at_table("rope", "Use up")).text
    assert "nothing like that any more" in await table.refuses(table.ada.press(old, "Drop"))


async def test_part_of_a_purse_is_spent_or_given_once(table):
    await table.ada.run("coins add", amount=30)
    twin = await table.ada.at_table("30 gold", "5 gold")
    assert "gold 30 → 25" in (await table.ada.at_table("30 gold", "5 gold", "Spend 5 gold")).text
    assert "have changed" in await table.refuses(table.ada.press(twin, "Spend 5 gold"))
    assert "gives **10 gold** to" in (await table.ada.at_table("25 gold", "10 gold", "Tobin")).text


async def test_a_reroll_replaces_the_pack_and_its_message_until_the_pack_is_touched(table):
    joined = await table.guest("Cy").run("character create", name="Pip")
    cy, posted = table.guest("Di"), len(table.messages())
    assert "Only that player" in await table.refuses(cy.press(joined, "Quick start"))
    packs = []
    for label, face in (("Quick start", 1), ("Reroll", 2)):
        table.dice = [face] * 7
        await table.gm.press(joined, label)
        packs.append({thing.name for thing in (await table.view()).anyone("Pip").things})
        assert all(name in joined.text.replace("\\", "") for name in packs[-1])
    assert len(packs[1]) == 7
    assert packs[0].isdisjoint(packs[1])
    assert len(table.messages()) == posted

    await table.gm.run("item give", item=min(packs[1]), to="Tobin", character="Pip")
    assert "too late" in await table.refuses(table.gm.press(joined, "Reroll"))


async def test_a_portrait_is_an_https_link_on_the_sheet_that_a_right_click_shows(table):
    for bad in ("http://a.example/x.png", "https://a b.example/x.png", "javascript:alert(1)"):
        assert "isn't a link" in await table.refuses(table.ada.run("character edit", portrait=bad))
    told = await table.ada.run("character edit", portrait=" <HTTPS://a.example/mira.png?v=2> ")
    assert "://" not in told.text
    sheet = Reply(
        await table.bo.member.context_menu(table.channel, "Character sheet", table.ada.member)
    )
    pictures = [one["accessory"] for one in components_of(sheet.messages[0]) if "accessory" in one]
    assert [one["media"]["url"] for one in pictures] == ["https://a.example/mira.png?v=2"]
    assert (sheet.private, sheet.buttons) == (True, ["Table"])


async def test_with_two_gms_one_turns_their_own_pings_off_but_never_both(table):
    di = table.guest("Di")
    assert "Don't ping me" not in (await table.gm.at_table("Story")).buttons
    await table.gm.run("campaign gm", user=di.member)
    offered_to_di = await di.at_table("Story")
    await table.gm.at_table("Story", "Don't ping me")
    assert "no other GM" in await table.refuses(di.press(offered_to_di, "Don't ping me"))
    await table.ada.run("kitbash request", item="hook", materials="wire")
    assert table.pings() == [di.member.id]

    await table.gm.run("campaign gm", user=di.member, remove=True)
    await table.ada.run("kitbash request", item="raft", materials="logs")
    assert text_of(table.latest()).startswith(table.gm.mention)


async def test_take_all_takes_what_fits_and_names_the_rest(table):
    await table.pack(table.gm, "2x plank\ncrown", ground=True)
    assert "• 2× plank" in (await table.ada.at_table("Ground (3)")).text
    assert "No room for **crown**" in (await table.ada.at_table("Ground (3)", "Take all")).text


async def test_a_reroll_is_gone_once_the_character_is_hurt(adventure):
    adventure.dice = [1]
    assert "Reroll" in (await adventure.ada.at_table("Quick start")).buttons
    await adventure.gm.run("hit", target="Mira", amount=3)
    assert "Reroll" not in (await adventure.ada.run("table")).buttons


async def test_a_long_list_of_things_goes_on_in_another_menu(adventure):
    await adventure.pack(adventure.ada, "\n".join(f"pebble no. {number}" for number in range(60)))
    dropped = await adventure.ada.at_table("36 more…", "12 more…", "pebble no. 59", "Drop")
    assert "drops **pebble no. 59**" in dropped.text
