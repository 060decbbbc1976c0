from bot.demo.people import buttons_of, menus_of, text_of


async def request(table, **options):
    return await table.ada.run(
        "kitbash request", item="Grappling hook", materials="belts", **options
    )


async def press_old(table, who, message, snapshot, label):
    """Press a button as it was drawn earlier, as on a phone that hasn't caught up."""
    stored = table.env.backend.get_message(message.channel_id, message.id)
    current, stored.components = stored.components, snapshot
    reply = await who.press(message, label)
    if stored.components is snapshot:
        stored.components = current
    return reply


async def test_one_command_and_three_presses_give_an_item_that_falls_apart_with_use(table):
    card = await request(table)
    await table.gm.press(card, "Approve")
    table.dice = [2]
    await table.ada.press(card, "Roll")
    assert "it takes **15 minutes**" in card.text
    await table.ada.press(card, "Work until done")
    assert "●●● **3 uses left**" in card.text

    for left in ("●●○", "●○○", "falls apart after its last use"):
        panel = await table.ada.press(card, "Use")
        assert panel.private
        assert "Kit 5 + Grappling hook 1 = 6" in panel.text
        table.dice = [3]
        await table.ada.press(panel, "Roll")
        assert left in card.text
    assert card.buttons == ["Rig it again"]
    assert f"{table.ada.mention} 4 Story Points" in (await table.bo.run("points show")).text


async def test_the_card_has_the_gms_controls_and_shows_the_odds_as_the_terms_change(table):
    card = await request(table)
    assert card.buttons == [
        *("1 point", "2 points", "3 points", "1 use", "2 uses", "3 uses", "4 uses", "5 uses"),
        *("Approve", "Deny", "More…"),
    ]
    assert "**50.0%**" in card.text
    await table.gm.press(card, "2 points")
    await table.gm.press(card, "5 uses")
    await table.gm.pick(card, "Difficulty: d8 (likely to fail)")
    more = await table.gm.press(card, "More…")
    await table.gm.pick(more, "Right materials", "A workshop")
    assert "2 Story Points, 5 uses, d8" in card.text
    assert "**62.5%**" in card.text

    form = await table.gm.press(more, "Other terms…")
    await table.gm.fill(form, {"Uses": " 12", "Drawbacks": "1", "The finished item": ["shit 2"]})
    assert "12 uses" in card.text
    assert "1 Drawback · a Shit item of +2" in card.text


async def test_the_players_choices_redraw_the_chart(table):
    card = await request(table)
    await table.gm.press(card, "Approve")
    assert "16.7%` 1 week" in card.text
    await table.ada.pick(
        await table.ada.follow(card, "More…", "Base time: 12 hours"), "rope", "belt"
    )
    assert "Kit 4 + rope 1 + belt 1 = 6, to roll under on a d4" in card.text
    assert "50.0%` 1 minute" in card.text
    assert menus_of((await table.bo.press(card, "More…")).messages[0]) == []


async def test_whoever_must_act_next_is_pinged_once(table):
    card = await request(table)
    await table.gm.press(card, "2 points")
    await table.gm.press(card, "Approve")
    assert table.pings() == [table.gm.member.id, table.ada.member.id]


async def test_times_are_given_in_rounds_while_turns_run(table):
    await table.gm.run("initiative start")
    card = await request(table)
    assert "1 hour (600 Rounds)" in card.text
    await table.gm.press(card, "Approve")
    assert "1 minute (10 Rounds)" in card.text


async def test_a_request_left_for_a_day_and_a_restart_is_approved_once(table):
    card, _ = (await request(table)).messages
    as_requested = card.components
    await table.bot.remove_cog("Pending")  # or its timer would tick through the whole day
    await table.env.advance_time(24 * 3600)
    await table.restart()
    await table.gm.press(card, "Approve")
    late = await table.refuses(press_old(table, table.gm, card, as_requested, "Approve"))
    assert "The GM approves **Grappling hook**" in late
    assert "Roll" in buttons_of(card)


async def test_gms_are_remembered_and_a_player_is_refused(table):
    second = table.guest("Hal")
    await table.gm.run("campaign gm", user=second.member)
    card = await request(table)
    await table.restart()
    assert "Only a GM can approve" in await table.refuses(table.ada.press(card, "Approve"))
    await second.press(card, "Approve")
    assert "Offered" in card.text


async def test_of_two_offers_that_cannot_both_be_paid_one_stays_open(table):
    cards = [
        await request(table),
        await table.ada.run("kitbash request", item="raft", materials="x"),
    ]
    for card in cards:
        await table.gm.press(card, "3 points")
        await table.gm.press(card, "Approve")
    table.dice = [1]
    await table.ada.press(cards[0], "Roll")
    await table.ada.press(cards[0], "Work until done")
    assert "you have 2" in await table.refuses(table.ada.press(cards[1], "Roll"))
    await table.bo.press(cards[1], "Chip in")
    table.dice = [1]
    await table.ada.press(cards[1], "Roll")
    assert "Building" in cards[1].text


async def test_an_old_roll_button_cannot_pay_a_new_price(table):
    card, _ = (await request(table)).messages
    await table.gm.press(card, "Approve")
    at_one_point = card.components
    await table.gm.press(await table.gm.run("undo"), "Undo")
    await table.gm.press(card, "3 points")
    await table.gm.press(card, "Approve")
    late = await table.refuses(press_old(table, table.ada, card, at_one_point, "Roll"))
    assert "That card has changed" in late
    assert late.endswith(f"/{card.id}")
    assert "3 Story Points" in text_of(card)


async def test_abandoning_asks_first_and_the_gms_next_card_lists_the_ban(table):
    card = await request(table)
    await table.gm.press(card, "Approve")
    table.dice = [6]
    await table.ada.press(card, "Roll")
    question = await table.ada.press(card, "Abandon")
    assert question.private
    assert "1 hour, the 1 Story Point stays spent" in question.text
    await table.ada.press(question, "Abandon")
    assert "abandons" in card.text
    assert card.buttons == []
    other = await table.bo.run("kitbash request", item="Climbing claw", materials="wire")
    assert "Banned in this Adventure: **Grappling hook**" in other.text
    assert await table.gm.suggestions("kitbash unban", "item") == ["Grappling hook"]


async def test_a_denial_carries_its_reason(table):
    card = await request(table)
    await table.gm.fill(await table.gm.press(card, "Deny"), {"Reason": "Belts would snap"})
    assert "Belts would snap" in card.text
    assert card.buttons == []


async def test_stunt_instead_and_normal_build(table):
    await table.gm.follow(await request(table), "More…", "Stunt instead")
    table.dice = [1]
    assert "**Success**" in (await table.ada.press(table.latest("Just do it"), "Roll")).text

    card = await request(table)
    await table.gm.fill(await table.gm.follow(card, "More…", "Normal build"), {"Checks": "2"})
    table.dice = [1, 5]
    await table.ada.press(card, "Roll")
    assert "1 of 2 checks passed" in card.text
    await table.ada.press(card, "Roll")
    await table.gm.press(card, "Materials kept")
    assert "fails to build" in card.text


async def test_the_encounters_end_offers_to_keep_an_unused_kitbash_and_its_card_returns(table):
    card = await table.kitbash()
    ending = await table.gm.run("story end-encounter")
    assert "falls apart as the Encounter ends" in card.text
    await table.restart()
    await table.gm.press(ending, "Keep")
    assert card.buttons == ["Use"]


async def test_materials_are_suggested_one_after_another(table):
    assert await table.ada.suggestions("kitbash request", "consumes", "rope, d") == ["rope, dagger"]


async def test_pending_moves_the_cards_to_the_foot_of_the_channel(table):
    old = await request(table)
    others = await table.bo.run("pending")
    assert others.private
    assert others.buttons == ["Grappling hook: requested", "Table"]
    assert "Approve" in old.buttons
    assert (await table.ada.run("pending")).private, "it waits for the GM, whose link must hold"
    await table.gm.press(old, "Approve")
    (new,) = (await table.ada.run("pending")).messages
    assert old.buttons == []
    await table.gm.run("points award", amount=2)
    assert "pays 1 of their 7" in text_of(new)


async def test_a_lost_card_is_posted_again_by_the_first_interaction_after_a_restart(table):
    card, _ = (await request(table)).messages
    table.env.backend.delete_message(card.channel_id, card.id)
    await table.restart()
    outside = table.server.create_text_channel("chat")
    await table.gm.at(outside).run("campaign delete")
    assert table.messages(outside) == []
    assert "Grappling hook" in text_of(table.latest("Approve"))


async def test_whoever_must_act_gets_a_plain_message_that_says_what_for_and_links_the_card(table):
    def link(card):
        return f"/{table.server.id}/{table.channel.id}/{card.id})"

    gm, ada = table.gm, table.ada
    for asked, called, why in (
        (request(table), gm, "**Mira** asks to kitbash **Grappling hook**"),
        (gm.run("call", difficulty="d8", character="Mira"), ada, "calls for a roll: d8"),
        (gm.run("hit", target="Mira", reason="a dart"), ada, "**Mira** is hit (a dart)"),
    ):
        card, notice = (await asked).messages
        assert notice.content.startswith(called.mention)
        assert why in notice.content
        assert notice.content.endswith(link(card))
        assert table.pings()[-1] == called.member.id
    assert len(table.pings()) == 3
