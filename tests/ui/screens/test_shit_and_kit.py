from bot.demo.people import menus_of, text_of
from tests.ui.table import wire_text


async def test_the_sheet_shows_slots_nesting_breakage_uses_and_scores(table):
    await table.gm.run("item add", name="sack", holds=3, character="Mira")
    await table.ada.run("item add", name="psalter", kind="book", inside="sack")
    await table.ada.run("item add", name="charm", pool="shit")
    await table.kitbash()
    await table.ada.pick(await table.gm.run("hit", target="Mira"), "charm")
    sheet = (await table.ada.run("character show")).text
    for part in (
        "4 Story Points",
        "Initiative 8",
        "**Kit 6** · slots ■■■■■■",
        "**Shit 1** · slots ■□□□□□",
    ):
        assert part in sheet
    assert "sack · holds 3 ■□□\n└\u2002• psalter · Shit, book" in sheet
    assert "~~charm~~ · broken" in sheet
    assert "hook · 3 uses left" in sheet


async def test_the_panel_shows_live_odds_and_rolls_once(table):
    panel = await table.ada.run("roll", reason="leap")
    assert "**50.0%**" in panel.text
    await table.ada.pick(panel, "rope", "belt", "torch")
    await table.ada.pick(panel, "Difficulty: d10")
    await table.ada.pick(panel, "−1 to the score")
    assert "**50.0%** to succeed, 10.0% Critical" in panel.text
    await table.restart()
    table.dice = [5]
    await table.ada.press(panel, "Roll")
    result = table.latest(saying="(leap): **Success**")
    assert panel.buttons == ["Table"]

    await table.refuses(table.ada.pick(result, "torch"))
    await table.gm.pick(result, "torch")
    assert "strikes **torch** from **Mira**'s roll: **Failure**" in text_of(result)


async def test_a_call_waits_for_each_character_and_the_gm_can_wave_the_rest_through(table):
    call = await table.gm.run("call", difficulty="d8", pool="kit", reason="the ledge")
    assert table.pings() == [table.ada.member.id, table.bo.member.id]
    panel = await table.ada.press(call, "Roll with…")
    await table.ada.pick(panel, "rope")
    table.dice = [4]
    assert "Kit 4 + rope 1 = 5" in (await table.ada.press(panel, "Roll")).text
    assert "Answered: **Mira**" in call.text
    assert "**Tobin** just does it" in (await table.gm.press(call, "Just do it")).text
    assert call.buttons == []


async def test_a_blind_roll_reaches_the_gm_and_no_player(table):
    call = await table.gm.run("call", difficulty="d100", character="Mira", blind=True)
    table.dice = [87]
    rolled = await table.ada.press(call, "Roll")
    await table.refuses(table.ada.press(rolled, "Look"))
    assert "rolled **87**" in (await table.gm.press(rolled, "Look")).text
    assert "rolled **87**" in (await table.gm.run("log")).text

    seen = [rolled, *[await table.ada.run(one) for one in ("log", "character show", "undo")]]
    files = [await table.ada.run("character export"), await table.gm.run("story recap")]
    await table.gm.press(await table.gm.run("undo"), "Undo")
    texts = [*(reply.text for reply in (*seen, *files)), *map(text_of, table.messages())]
    texts += [table.attached(reply).decode() for reply in files]
    assert not any(secret in text for text in texts for secret in ("**87**", "87,", "Failure"))


async def test_a_secret_roll_is_for_its_player_and_the_gms(table):
    table.dice = [87]
    result, notice = (await table.ada.run("roll", die="d100", secret=True)).messages
    assert (result.ephemeral, notice.ephemeral) == (True, False)
    readers = [table.ada, table.gm, table.bo]
    assert ["**87**" in (await one.run("log")).text for one in readers] == [True, True, False]


async def test_many_dice_give_a_short_total_and_too_many_a_refusal(table):
    table.dice = [7] * 500
    assert "**3500**" in (await table.ada.run("dice", expression="500d100")).text
    assert "limit is 1,000" in await table.refuses(table.ada.run("dice", expression="9999999d6"))
    assert "62.5%" in (await table.ada.run("odds", score=6, difficulty="d8")).text


async def test_a_refused_paste_keeps_what_was_typed(table):
    typed = "lamp ```oil```\n3 daggers\n\n" + "\n" * 3900
    refusal = await table.pack(table.bo, typed)
    assert refusal.private
    assert "Line 2" in refusal.text
    await table.restart()
    form = await table.bo.press(refusal, "Edit and try again")
    assert form.result.modal["components"][0]["component"]["value"] == typed
    await table.bo.fill(form, {"Things": "lamp\n3x dagger"})
    assert len((await table.view()).anyone("Tobin").things) == 4


async def test_a_strong_item_and_a_repair_are_cards_for_the_gm(table):
    card = await table.pack(table.ada, "charm +3 (shit)\nspoon")
    await table.refuses(table.ada.press(card, "Approve"))
    await table.gm.press(card, "Approve")
    assert "Approved" in card.text
    await table.ada.pick(await table.gm.run("hit", target="Mira"), "charm")

    assert await table.ada.suggestions("item repair", "item") == ["charm"]
    card = await table.ada.run("item repair", item="charm")
    await table.gm.fill(
        await table.gm.press(card, "Name a price"), {"Cost or procedure": "A prayer"}
    )
    assert "A prayer" in card.text
    await table.gm.press(card, "Approve")
    assert "is repaired" in card.text


async def test_the_gm_sacrifices_for_an_absent_player_and_can_undo_it(table):
    hit = await table.gm.run("hit", target="Mira", reason="an arrow")
    await table.ada.run("item add", name="pebble")
    assert "pebble" not in wire_text(hit)
    assert "Only that player or a GM" in await table.refuses(table.bo.pick(hit, "rope"))
    await table.gm.pick(hit, "rope")
    assert "by the GM's choice" in (await table.bo.run("log", kind="lost")).text
    await table.gm.press(await table.gm.run("undo"), "Undo")
    assert "rope" in await table.ada.suggestions("item drop", "item")
    assert "Die instead" in hit.buttons


async def test_a_death_asks_first_leaves_loot_and_offers_a_new_character(table):
    await table.gm.run("initiative start")
    hit = await table.gm.run("hit", target="Mira")
    await table.ada.press(await table.ada.press(hit, "Die instead"), "Die")
    assert hit.buttons == []

    ground = await table.bo.run("item ground")
    assert "takes **rope** and **dagger**" in (await table.bo.pick(ground, "rope", "dagger")).text
    form = await table.ada.press(table.latest("New character"), "New character")
    assert "Pack your bag" in (await table.ada.fill(form, {"Name": "Wren"})).buttons
    assert "Wren" in text_of(table.pinned()[0])


async def test_every_item_and_coin_command(table):
    ada, gm = table.ada, table.gm
    await table.pack(gm, "chest (holds 2)\n450 gold", ground=True)
    for who, command, options, said in [
        (ada, "item take", {"item": "chest"}, "takes **chest**"),
        (ada, "item move", {"item": "rope", "inside": "chest"}, "puts **rope** in **chest**"),
        (ada, "item edit", {"item": "torch", "name": "brand"}, "is now **brand**"),
        (ada, "item use-up", {"item": "brand"}, "uses up"),
        (ada, "item give", {"item": "chest", "to": "tob"}, "gives **chest** to **Tobin**"),
        (ada, "coins add", {"amount": 300}, "Kit 4"),
        (ada, "coins give", {"amount": 50, "to": "Tobin"}, "gives **50 gold**"),
        (ada, "coins move", {"amount": 50, "pool": "shit"}, "Kit 3 (3 free), Shit 1"),
        (ada, "coins spend", {"amount": 20, "reason": "ale"}, "gold 250 → 230"),
        (ada, "coins drop", {"amount": 230}, "Kit 2"),
        (gm, "character slots", {"character": "Mira", "pool": "kit", "count": 8}, "8 Kit slots"),
    ]:
        assert said in (await who.run(command, **options)).text
    assert (
        "clears 5 things" in (await gm.press(await gm.run("item ground"), "Clear the ground")).text
    )


async def test_a_character_full_to_the_limits_can_be_seen_whole_and_sacrifice_anything(table):
    await table.gm.run("character create", name="Hoarder", player=table.bo.member)
    bags = [f"{number:03}" + "*" * 57 for number in range(10)]
    for depth, bag in enumerate(bags):
        inside = {"inside": bags[min(depth, 5) - 1]} if depth else {}
        await table.gm.run("item add", name=bag, holds=20, character="Hoarder", **inside)
    for start in range(10, 200, 50):
        names = [f'"{number:03}{"_" * 57}"' for number in range(start, min(start + 50, 200))]
        await table.pack(table.gm, "\n".join(names), character="Hoarder")
    assert "limit is 200" in await table.refuses(table.bo.run("item add", name="one more"))

    sheet, seen = await table.bo.run("character show"), ""
    while "Next" in sheet.buttons:
        seen += sheet.text
        await table.bo.press(sheet, "Next")
    assert all(f" {number:03}\\" in seen + sheet.text for number in range(200))

    hit = await table.gm.run("hit", target="Hoarder")
    assert sum(len(menu["options"]) for menu in menus_of(hit.messages[0])) == 200
    last = max(one["label"] for one in menus_of(hit.messages[0])[-1]["options"])
    assert last.startswith("199__")
    await table.bo.pick(hit, last)
    assert "survives" in hit.text
