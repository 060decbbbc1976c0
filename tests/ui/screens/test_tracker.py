from bot.demo.people import text_of
from tests.ui.table import end_turn, tracker, wire_text


async def test_a_turn_is_one_press_and_pings_only_its_player(fight):
    assert "▶ **Tobin** · 0\n○ Mira · 4" in tracker(fight)
    assert "Only that player or a GM" in await fight.refuses(end_turn(fight, fight.ada))
    turn = await end_turn(fight, fight.bo)
    assert f"**Mira**'s turn, {fight.ada.mention}" in turn.text
    assert "Next: **Tobin**, in Round 2" in turn.text
    assert "✓ Tobin · 0\n▶ **Mira** · 4" in tracker(fight)
    assert fight.pings() == [fight.bo.member.id, fight.ada.member.id]


async def test_the_same_end_turn_pressed_twice_passes_one_turn(fight):
    message = fight.latest("Delay")
    await fight.bo.press(message, "End turn")
    assert "now **Mira**'s" in await fight.refuses(fight.gm.press(message, "End turn"))


async def test_ties_hold_over_three_rounds_and_a_restart(table):
    cy = table.guest("Cy")
    await cy.run("character create", name="Pip")
    for player in (table.bo, cy):
        await table.pack(player, "4x stone")
    turns = [(await table.gm.run("initiative start")).messages[-1]]
    for count in range(8):
        if count == 4:
            await table.restart()
        turns += (await end_turn(table)).messages
    assert [text_of(turn).split("**")[1] for turn in turns] == ["Mira", "Tobin", "Pip"] * 3


async def test_back_restores_a_groups_effects(fight):
    await fight.gm.run("initiative add", name="Goblin", score=2, count=3)
    await fight.gm.run("initiative effect", name="dazed", who="Goblin", turns=1)
    await end_turn(fight)
    before = tracker(fight)
    assert before.count("dazed (1 turn)") == 3
    turn = await end_turn(fight)
    assert "**dazed** ends on **Goblin 1**, **Goblin 2** and **Goblin 3**" in turn.text
    assert "dazed" not in tracker(fight)
    await fight.refuses(fight.ada.press(turn, "Back"))
    assert "**Goblin**'s turn" in (await fight.gm.press(turn, "Back")).text
    assert tracker(fight) == before
    await fight.refuses(fight.gm.press(turn, "Back"))


async def test_back_restores_the_clock_and_a_finished_build(table):
    card = await table.ada.run("kitbash request", item="hook", materials="wire")
    await table.gm.press(card, "Approve")
    table.dice = [1]
    await table.ada.press(card, "Roll")
    await table.gm.run("initiative start", round_length="1 minute")
    assert "busy building **hook**" in tracker(table)
    await end_turn(table)
    before = (await table.campaign()).game
    turn = await end_turn(table)
    assert "finishes **hook**" in turn.text
    assert "Ready" in card.text
    await table.gm.press(turn, "Back")
    assert (await table.campaign()).game == before
    assert "Building" in card.text


async def test_back_is_refused_once_something_has_happened(fight):
    turn = await end_turn(fight)
    await fight.ada.run("item drop", item="rope")
    assert "Something has happened" in await fight.refuses(fight.gm.press(turn, "Back"))


async def test_delay_jump_move_leave_and_join(fight):
    await fight.bo.press(fight.latest("Delay"), "Delay")
    assert "▶ **Mira** · 4\n○ Tobin · 0, delayed" in tracker(fight)
    await fight.gm.run("initiative goto", who="tobin")
    await fight.gm.run("initiative move", who="Mira", position=2)
    await fight.ada.run("initiative remove", who="Mira")
    assert "Mira" not in tracker(fight)
    await fight.ada.press(fight.pinned()[0], "Join")
    assert "✓ Mira · 4, placed by the GM" in tracker(fight)


async def test_a_hidden_npc_is_in_no_payload_that_a_player_can_see(fight):
    gm, ada = fight.gm, fight.ada
    for command, options in [
        ("initiative add", {"name": "Zzyzx", "score": 1, "count": 2, "hidden": True}),
        ("initiative effect", {"name": "Zzyzx curse", "who": "Zzyzx"}),
        ("initiative goto", {"who": "Zzyzx"}),
        ("initiative move", {"who": "Zzyzx", "position": 1}),
        ("hit", {"target": "Zzyzx 1"}),
    ]:
        assert (await gm.run(command, **options)).messages[0].ephemeral
    assert "The GM's turn" in tracker(fight)
    await gm.press(await gm.run("undo"), "Undo")
    assert "Zzyzx" in (await gm.run("initiative show")).text

    seen = [
        await ada.run(one) for one in ("initiative show", "log", "undo", "pending", "story recap")
    ]
    seen += [
        await ada.run("initiative next"),
        await ada.run("initiative remove", who="Zz"),
        await ada.run("initiative effect", name="x", who="Zzyz"),
        await ada.run("initiative reveal", who="Zz"),
    ]
    payloads = [*map(wire_text, seen), fight.attached(seen[4]).decode()]
    payloads += [str((one.content, one.components)) for one in fight.messages()]
    for command, option in [
        *(("initiative remove", "who"), ("initiative goto", "who"), ("initiative reveal", "who")),
        *(("initiative effect", "name"), ("hit", "target"), ("challenge edit", "challenge")),
    ]:
        assert any("Zzyzx" in one for one in await gm.suggestions(command, option))
        payloads += await ada.suggestions(command, option)
    assert not any("Zzyzx" in payload for payload in payloads)

    await gm.run("initiative reveal", who="zzyzx")
    assert "▶ **Zzyzx** ×2" in tracker(fight)


async def test_a_long_order_shows_a_window_and_pages_the_rest(fight):
    for number in range(29):
        await fight.gm.run("initiative add", name=f"{number:02}" + "*" * 54, score=number + 5)
    await fight.gm.run("initiative goto", who="27")
    assert "▶ **27" in tracker(fight)
    assert "more above" in tracker(fight)
    pages = await fight.ada.run("initiative show")
    assert "Tobin" in pages.text
    assert "`31` 28" in (await fight.ada.press(pages, "Next")).text


async def test_ending_the_turns_asks_whether_the_scene_goes_on(fight):
    card = await fight.kitbash()
    question = await fight.gm.run("initiative end")
    assert question.buttons == ["End the Encounter", "The scene goes on"]
    await fight.gm.press(question, "The scene goes on")
    assert (fight.pinned(), card.buttons) == ([], ["Use"])


async def test_whoever_the_table_waits_for_is_nudged_once_and_then_the_gm_across_restarts(fight):
    await fight.gm.pick(await fight.gm.run("campaign house-rules"), "Nudge after 1 hour")
    thread = await fight.thread(fight.channel)
    await fight.ada.at(thread).run("item drop", item="rope")
    for minutes, nudges in ((55, 0), (10, 1), (70, 1)):
        await fight.restart()
        await fight.env.advance_time(minutes * 60)
        found = [text_of(one) for one in fight.messages() if "The table is waiting" in text_of(one)]
        assert len(found) == nudges
    assert found[0].startswith(fight.bo.mention)
    assert found[0].endswith(f"/{fight.channel.id}/{fight.pinned()[0].id})")

    second = fight.latest("Skip")
    assert text_of(second).startswith(f"{fight.gm.mention} ⏰ The table is still waiting")
    assert "Only a GM" in await fight.refuses(fight.ada.press(second, "Skip"))
    assert "**Mira**'s turn" in (await fight.gm.press(second, "Skip")).text
    assert "has moved on" in await fight.refuses(fight.gm.press(second, "Skip"))


async def test_between_fights_it_shows_the_npcs_and_the_effects_that_each_may_see(table):
    await table.gm.run("initiative add", name="Kraken", score=9, hidden=True)
    await table.gm.run("initiative effect", name="asleep", who="Kraken")
    await table.gm.run("initiative effect", name="soaked", who="Mira")
    assert "**Kraken** · 🙈 hidden · asleep" in (await table.gm.run("initiative show")).text
    seen = (await table.ada.run("initiative show")).text
    assert "**Mira** · soaked" in seen
    assert "Kraken" not in seen
