"""Undo, the log and the recap."""

import re

from bot.demo.people import text_of


async def test_undo_shows_the_move_first_and_undone_dice_stay_in_the_log(table):
    card = await table.kitbash()
    table.dice = [6]
    await table.ada.run("roll", die="d6", using="hook")
    question = await table.gm.run("undo")
    assert question.private
    assert "rolled **6**" in question.text
    await table.gm.press(question, "Undo")
    assert "3 uses left" in card.text
    assert re.search(r"\(undone\) 🎲.*\n.*rolled \*\*6\*\*", (await table.bo.run("log")).text)

    for stage in ("Building", "Offered", "Kitbash requested", "This was undone"):
        await table.gm.press(question, "Undo another…")
        await table.gm.press(question, "Undo")
        assert stage in card.text


async def test_a_player_undoes_only_their_own_latest_move_without_dice(table):
    await table.ada.run("item drop", item="rope")
    assert "somebody else's" in await table.refuses(table.bo.run("undo"))
    await table.undo(table.ada)
    assert (await table.campaign()).game.ground == ()
    table.dice = [6]
    await table.ada.run("roll", die="d6")
    assert "rolled dice" in await table.refuses(table.ada.run("undo"))


async def test_undo_leaves_other_peoples_changes_to_a_card_alone(table):
    card = await table.bo.run("kitbash request", item="raft", materials="logs")
    await table.gm.press(card, "Approve")
    await table.ada.press(card, "Chip in")
    await table.bo.run("item add", name="oar")
    await table.ada.press(card, "Take back")
    await table.undo(table.bo)
    assert table.ada.mention not in card.text


async def test_undoing_back_to_an_empty_turn_order(empty):
    await empty.gm.run("campaign start", name="Tower")
    await empty.gm.run("initiative start")
    await empty.ada.run("character create", name="Mira")
    await empty.undo(empty.ada)
    assert "Nobody is in yet" in text_of(empty.pinned()[0])


async def test_undo_refuses_if_another_move_has_come_since_it_was_shown(table):
    question = await table.gm.run("undo")
    await table.ada.run("item drop", item="rope")
    assert "no longer the latest" in await table.refuses(table.gm.press(question, "Undo"))


async def test_the_tracker_goes_back_too_but_gms_are_never_rewound(table):
    await table.gm.run("initiative start")
    (tracker,) = table.pinned()
    await table.gm.run("initiative end")
    await table.gm.run("campaign gm", user=table.bo.member)
    assert "**Tobin**'s turn" in (await table.undo(table.bo)).text
    assert [one.id for one in table.pinned()] == [tracker.id]
    assert "▶ **Tobin**" in text_of(tracker)
    assert table.bo.member.id in (await table.campaign()).setup.gms


async def test_the_log_pages_both_ways_without_gaps_and_filters(table):
    for number in range(1, 27):
        await table.gm.run("points award", amount=1, reason=f"deed {number}")

    def deeds(reply):
        return [int(number) for number in re.findall(r"deed (\d+)", reply.text)]

    log = await table.ada.run("log", kind="awards")
    pages = [deeds(log)]
    while "Older" in log.buttons:
        pages.insert(0, deeds(await table.ada.press(log, "Older")))
    assert [number for page in pages for number in page] == list(range(1, 27))
    assert deeds(await table.ada.press(log, "Newer")) == pages[1]

    await table.ada.run("item give", item="rope", to="Tobin")
    await table.ada.run("item drop", item="torch")
    tobins = (await table.ada.run("log", character="tobin")).text
    assert "**Tobin**: +rope" in tobins
    assert "torch" not in tobins


async def test_the_recap_sums_up_the_last_session_and_attaches_its_record(table):
    await table.kitbash("old hook")
    await table.gm.run("story start-session")
    await table.kitbash("raft")
    await table.ada.pick(await table.gm.run("hit", target="Mira"), "rope")
    await table.gm.run("character kill", character="Mira")
    await table.undo()
    await table.gm.run("character kill", character="Tobin", reason="eels")
    await table.gm.run("story start-session")

    recap = await table.bo.run("story recap")
    assert not recap.private
    for part in (
        "Session 1",
        "**Built**\n• **Mira**: raft",
        "**Lost**\n• **Mira**: rope",
        f"{table.ada.mention}: 1 Story Point",
        "**Tobin** dies (eels)",
    ):
        assert part in recap.text
    assert "old hook" not in recap.text
    assert "**Mira**: died" not in recap.text
    record = table.attached(recap).decode()
    assert record.startswith("# Tower: Session 1")
    assert "(undone) 💀 **Mira** dies" in record
    assert "<@" not in record
