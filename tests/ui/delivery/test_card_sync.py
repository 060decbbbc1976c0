import pytest

from bot.demo.people import text_of
from bot.ui.delivery import card_sync
from tests.ui.table import end_turn, tracker


async def test_a_deleted_tracker_comes_back_true_and_is_unpinned_at_the_end(fight):
    fight.env.backend.delete_message(fight.channel.id, fight.pinned()[0].id)
    await end_turn(fight)
    assert "▶ **Mira**" in tracker(fight)
    (message,) = fight.pinned()
    await fight.restart()
    await fight.gm.run("story end-encounter")
    assert "The turns end after 1 Round" in text_of(message)
    assert fight.pinned() == []


@pytest.mark.parametrize("code", [30046, 50083, 160005, 10003])
async def test_a_tracker_that_cannot_be_edited_is_posted_again_where_play_is(fight, code):
    thread = await fight.thread(fight.channel)
    fight.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=code)
    await fight.bo.at(thread).run("initiative next")
    assert "▶ **Mira**" in tracker(fight, thread)
    assert fight.pinned() == []


@pytest.mark.parametrize(
    ("method", "path", "status", "code", "named"),
    [
        ("PUT", "/channels/*pins*", 403, 50013, "**Pin Messages**"),
        ("PUT", "/channels/*pins*", 400, 30003, "pins are full"),
        ("PATCH", "/channels/*/messages/*", 403, 50001, "**View Channel**"),
    ],
)
async def test_a_missing_permission_is_named_once_and_play_goes_on(
    table, method, path, status, code, named
):
    table.env.inject_error(method, path, status=status, code=code, times=None)
    for _ in range(2):
        await table.gm.run("initiative start")
        assert "**Mira**'s turn" in (await end_turn(table)).text
        await table.gm.run("initiative end")
        await table.restart()
    (warning,) = [text_of(one) for one in table.messages() if named in text_of(one)]
    assert table.gm.mention in warning


async def test_a_pin_that_found_no_room_is_tried_again_after_a_pause(table, monkeypatch):
    table.env.inject_error("PUT", "/channels/*pins*", status=400, code=30003)
    await table.gm.run("initiative start")
    await end_turn(table)
    assert table.pinned() == []
    monkeypatch.setattr(card_sync, "PIN_PAUSE_SECONDS", 0)
    await end_turn(table)
    assert "Round 2" in tracker(table)
