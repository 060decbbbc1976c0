"""Exports, imports, deletion and retention."""

import json

import pytest

from bot.demo.people import text_of
from bot.rules.core.times import DAY
from bot.store import retention
from bot.ui.path.base_bot import now


def on_disk(table):
    return b"".join(path.read_bytes() for path in table.database.parent.glob("kitbash.db*"))


async def test_an_export_is_private_and_imports_as_an_equal_game_with_a_new_gm(table):
    await table.kitbash()
    await table.gm.run("initiative start")
    await table.gm.run("hit", target="Mira")
    await table.refuses(table.ada.run("campaign export"))
    export = await table.gm.run("campaign export")
    assert export.private

    other = table.server.create_text_channel("other")
    await table.bo.at(other).run("campaign import", file=("tower.json", table.attached(export)))
    original, copy = await table.campaign(), await table.campaign(other)
    assert (copy.game, copy.setup.gms) == (original.game, (table.bo.member.id,))
    assert len(table.pinned(other)) == 1
    assert "nothing to undo" in (await table.bo.at(other).run("undo")).text


async def test_a_damaged_file_starts_nothing(table):
    saved = json.loads(table.attached(await table.gm.run("campaign export")))
    things = saved["game"]["characters"][0]["things"]
    things[1]["id"] = things[0]["id"]
    gm = table.gm.at(table.server.create_text_channel("other"))
    refusal = await gm.run("campaign import", file=("x.json", json.dumps(saved).encode()))
    assert refusal.private
    assert "more than one thing has the id" in refusal.text
    assert "no campaign in this channel" in (await gm.run("campaign show")).text


async def test_an_imported_characters_strong_things_wait_for_the_gm(table):
    await table.gm.run("item add", name="sack", holds=2, character="Mira")
    await table.ada.run("item move", item="rope", inside="sack")
    await table.gm.run("character edit", crafts_magic=True, character="Mira")
    await table.kitbash()
    file = ("mira.json", table.attached(await table.ada.run("character export")))
    await table.ada.run("character edit", name="Old Mira")

    await table.gm.press(await table.bo.run("character import", file=file), "Approve")
    copy = (await table.view()).anyone("Mira")
    names = {thing.id: thing.name for thing in copy.things}
    assert {thing.name: names.get(thing.inside) for thing in copy.things} == {
        "rope": "sack", "torch": None, "dagger": None, "belt": None, "sack": None,
    }  # fmt: skip
    assert (copy.player, copy.crafts_magic) == (table.bo.member.id, False)
    assert "/character import" in await table.refuses(table.gm.run("campaign import", file=file))


async def test_deleting_asks_first_offers_the_export_and_leaves_nothing_on_disk(table):
    card = await table.ada.run("kitbash request", item="Zzyzx hook", materials="wire")
    await table.refuses(table.ada.run("campaign delete"))
    question = await table.gm.run("campaign delete")
    assert b"Zzyzx" in table.attached(await table.gm.press(question, "Export first"))
    assert b"Zzyzx" in on_disk(table)
    await table.gm.press(question, "Delete")
    for trace in ("Zzyzx", "Tower", "Mira", str(table.ada.member.id)):
        assert trace.encode() not in on_disk(table)
    await table.gm.run("campaign start", name="Anew")
    assert "no longer exists" in await table.refuses(table.gm.press(card, "Approve"))


async def test_erasure_leaves_nothing_of_a_user_in_any_state_event_or_undo_state(table):
    ada, other = table.ada, table.server.create_text_channel("other")
    await ada.at(other).run("campaign start", name="Hers")
    await ada.run("character edit", name="Quillon", note="xyzzy")
    await table.gm.run("points award", amount=1)
    await table.gm.run("item add", name="sack", holds=2, character="Quillon")
    await table.gm.press(await table.gm.run("undo"), "Undo")
    await table.gm.run("hit", target="Quillon")
    await table.gm.run("initiative start")
    await table.gm.run("character edit", name="Mirabel", character="Quillon")
    offer = await table.bo.run("kitbash request", item="raft", materials="logs")
    await table.gm.press(offer, "Approve")
    await ada.press(offer, "Chip in")

    notice = await ada.run("privacy")
    await ada.press(notice, "Erase me")
    await ada.press(notice, "Erase everything")
    assert "2 campaigns" in notice.text
    user, disk = ada.member.id, on_disk(table)
    for trace in (b"Mira", b"Quillon", b"xyzzy", str(user).encode(), user.to_bytes(8, "big")):
        assert trace not in disk

    assert "asks to kitbash **raft**" in (await table.bo.run("log")).text
    assert "nothing to undo" in await table.refuses(table.gm.run("undo"))
    assert "Round 2" in (await table.gm.run("initiative next")).text


async def test_erasure_takes_a_character_off_the_tracker_and_passes_their_turn(table):
    await table.gm.run("initiative start")
    notice = await table.bo.run("privacy")
    await table.bo.press(notice, "Erase me")
    await table.bo.press(notice, "Erase everything")
    assert "Tobin" not in text_of(table.pinned()[0])
    assert "**Mira**'s turn" in text_of(table.latest("Delay"))


@pytest.mark.parametrize(("days", "kept"), [(29, True), (31, False)])
async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(table, days, kept):
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.server.id)})
    await table.env.settle()
    await retention.sweep(table.bot.store, now() + days * DAY, lambda server: False)
    assert (b"Mira" in on_disk(table)) == kept


async def test_an_outage_deletes_nothing(table):
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.server.id), "unavailable": True})
    await table.env.settle()
    is_member = table.bot.get_cog("Privacy").is_member
    for days in (0, 60):
        await retention.sweep(table.bot.store, now() + days * DAY, is_member)
    assert (await table.campaign()).setup.name == "Tower"


async def test_a_removal_while_the_bot_was_off_is_noticed_and_a_return_cancels_it(table):
    for days, member in [(0, False), (20, True), (40, False), (60, False), (200, None)]:
        await retention.sweep(table.bot.store, now() + days * DAY, lambda _, member=member: member)
    assert b"Mira" in on_disk(table)
    await retention.sweep(table.bot.store, now() + 71 * DAY, lambda _: False)
    assert b"Mira" not in on_disk(table)


async def test_a_move_counts_as_presence_in_a_server_that_the_bot_is_not_a_member_of(table):
    store, began = table.bot.store, now()
    await retention.sweep(store, began, lambda _: False)
    store.clock = lambda: began + 25 * DAY
    await table.gm.run("points award", amount=1)
    await retention.sweep(store, began + 54 * DAY, lambda _: False)
    assert b"Mira" in on_disk(table)
    await retention.sweep(store, began + 56 * DAY, lambda _: False)
    assert b"Mira" not in on_disk(table)
