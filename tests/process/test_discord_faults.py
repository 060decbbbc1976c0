"""Whatever Discord answers, the state is right and the user learns whether the move happened."""

import asyncio

import pytest

from tests.process.table import CALLBACKS, MESSAGES, PINS, POSTS

pytestmark = pytest.mark.asyncio(loop_scope="module")

SAVED = "Your move was saved"


@pytest.fixture
def table(shared_table):
    return shared_table


@pytest.fixture
def fake(table):
    return table.fake


def here(table, path):
    """Only this table's calls: an earlier table's cards may still be on their way."""
    return path.replace("*", str(table.channel.id), 1)


async def unanswered(action, until):
    """Do something whose interaction will never be answered, and wait for `until` instead."""
    task = asyncio.create_task(action)
    try:
        return await until
    finally:
        task.cancel()


@pytest.mark.parametrize(
    ("status", "after_effect"), [(429, False), (500, False), (502, True)], ids=str
)
async def test_a_reply_that_is_sent_again_is_seen_once(table, fake, status, after_effect):
    fault = fake.fail("POST", CALLBACKS, status, after_effect=after_effect)

    answer = await table.hear(table.award())

    await fake.until(lambda: len(fake.calls("POST", f"/interactions/{answer.id}/*")) == 2)
    await fake.quiet(0.2)
    assert fault.hits == len(table.showing("The GM awards")) == 1
    assert await table.stored_points() == 6


@pytest.mark.parametrize("code", [10062, 40060])
async def test_a_move_whose_interaction_is_lost_is_announced_in_the_channel(table, fake, code):
    fake.fail("POST", CALLBACKS, code=code, times=9)

    await unanswered(table.award(), until=table.shows("The GM awards 1 Story Point"))

    assert await table.stored_points() == 6


async def test_a_private_move_whose_interaction_is_lost_is_confirmed_but_not_shown(table, fake):
    fake.fail("POST", CALLBACKS, code=10062, times=9)
    hide = table.gm.slash("initiative add", name="Lurker", score=3, hidden=True)

    notice = await unanswered(hide, until=table.shows(SAVED))

    assert table.gm.mention in notice.text
    assert not table.showing("Lurker")
    assert [foe.name for foe in (await table.stored()).game.encounter.foes] == ["Lurker"]


async def test_a_follow_up_whose_token_has_expired_goes_to_the_channel(table, fake):
    fault = fake.fail("POST", "/webhooks/*", code=10015)

    await table.start_turns()

    turn = await table.shows(f"Mira**'s turn, {table.ada.mention}")
    assert fault.hits == 1
    assert "End turn" in turn.buttons


@pytest.mark.parametrize(
    "fault",
    [
        {"method": "POST", "path": CALLBACKS, "status": 502, "after_effect": True},
        {"method": "PATCH", "path": "/webhooks/*/@original", "status": 400},
    ],
    ids=["deferral", "its edit"],
)
async def test_a_slow_public_result_stays_public_when_its_deferral_goes_wrong(table, fake, fault):
    injected = fake.fail(**fault)

    async with table.database.stalled():
        await table.award()

    await table.shows("The GM awards 1 Story Point")
    assert injected.hits == 1
    assert await table.stored_points() == 6


async def test_one_reply_that_fails_doesnt_silence_the_next(table, fake):
    await table.hear(table.gm.slash("initiative add", name="Lurker", score=3, hidden=True))
    await table.start_turns()
    await table.hear(table.gm.slash("initiative goto", who="Lurker"))
    fake.fail("POST", CALLBACKS, code=10062, times=9)

    remove = table.gm.slash("initiative remove", who="Lurker")
    await unanswered(remove, until=table.shows(SAVED))

    assert table.showing("Round 2 · Next: ")
    assert not table.showing("Lurker")


@pytest.mark.parametrize("code", [10008, 10062, 50083])
async def test_a_press_whose_card_cant_be_redrawn_is_confirmed_and_drawn_later(table, fake, code):
    card = await table.offer()
    fake.fail("POST", CALLBACKS, code=code)

    answer = await table.hear(table.ada.press(card, "Roll"))

    assert "Done" in answer.text
    await fake.until(lambda: "Work until done" in card.buttons)
    assert await table.stored_points() == 4


async def test_a_reply_that_automod_blocks_says_that_the_move_was_saved(table, fake):
    fake.fail("POST", CALLBACKS, code=200000)

    answer = await table.hear(table.award())

    assert answer.ephemeral
    assert "AutoMod" in answer.text
    assert SAVED in answer.text
    assert await table.stored_points() == 6


@pytest.mark.parametrize(
    ("code", "cause"),
    [(50001, "**View Channel**"), (50013, "**Send Messages**"), (160005, "is locked")],
)
async def test_a_move_that_cant_be_announced_at_all_says_why(table, fake, code, cause):
    fake.fail("POST", CALLBACKS, code=code)
    fake.fail("POST", here(table, POSTS), code=code)

    answer = await table.hear(table.award())

    assert cause in answer.text
    assert SAVED in answer.text
    assert await table.stored_points() == 6


@pytest.mark.parametrize("code", [10003, 10008, 30046, 50083, 160005])
async def test_a_tracker_that_cant_be_edited_is_posted_again(table, fake, code):
    old = await table.start_turns()
    fault = fake.fail("PATCH", f"/channels/*/messages/{old.id}", code=code, times=99)

    await table.hear(table.ada.slash("initiative next"))

    new = await table.shows("Round 1 · Tobin's turn")
    await fake.until(lambda: table.channel.pins == [new])
    await fake.until(lambda: old.deleted)
    assert fault.hits == 1


async def test_a_lost_tracker_comes_back_as_a_reply_where_the_bot_may_not_post(table, fake):
    fake.messages.delete(await table.start_turns())
    fake.fail("POST", here(table, POSTS), code=50013, times=99)

    answer = await table.hear(table.ada.slash("initiative next"))

    assert await table.shows("Round 1 · Tobin's turn") in answer.followups
    assert len(table.showing("**Send Messages**")) == 1


@pytest.mark.parametrize("status", [429, 500, 503])
async def test_a_tracker_edit_that_fails_for_a_moment_is_made_again(table, fake, status):
    tracker = await table.start_turns()
    fault = fake.fail("PATCH", here(table, MESSAGES), status)

    await table.hear(table.ada.slash("initiative next"))

    await fake.until(lambda: "Tobin's turn" in tracker.text)
    assert fault.hits == 1


@pytest.mark.parametrize(
    ("method", "path", "code", "named"),
    [
        ("PUT", PINS, 50013, "**Pin Messages**"),
        ("PUT", PINS, 30003, "pins are full"),
        ("PATCH", MESSAGES, 50001, "**View Channel**"),
        ("PATCH", MESSAGES, 50013, "**Send Messages**"),
    ],
)
async def test_what_the_bot_may_not_do_is_named_once(table, fake, method, path, code, named):
    fault = fake.fail(method, here(table, path), code=code, times=99)

    async def fight():
        refusals = fault.hits
        await table.hear(table.gm.slash("initiative start"))
        await table.hear(table.ada.slash("initiative next"))
        await fake.until(lambda: fault.hits > refusals and table.showing(named))
        await table.hear(table.gm.slash("initiative end"))

    await fight()
    await fight()

    await fake.quiet()
    [warning] = table.showing(named)
    assert table.gm.mention in warning.text
    assert len(table.showing(f"turn, {table.bo.mention}")) == 2


async def test_a_rejected_message_logs_the_fields_at_fault_but_not_their_text(table, shared_bot):
    fake, _, bot = shared_bot
    fields = {"data.components.0.content": ("BASE_TYPE_MAX_LENGTH", '"xyzzy" is too long')}
    fake.fail("POST", CALLBACKS, code=50035, fields=fields)

    await table.hear(table.award())

    logged = "code 50035, data.components.0.content: BASE_TYPE_MAX_LENGTH"
    await fake.until(lambda: f"Discord rejected a POST: HTTP 400, {logged}" in bot.output)
    assert "xyzzy" not in bot.output


async def test_a_move_sent_while_the_gateway_is_down_is_made_once_on_resuming(table, fake):
    resumes = fake.gateway.resumes
    with fake.gateway.outage():
        missed = asyncio.create_task(table.hear(table.award()))
        await asyncio.sleep(0.1)
        assert await table.stored_points() == 5

    assert "The GM awards" in (await missed).text
    assert fake.gateway.resumes == resumes + 1
    assert await table.points() == 6


async def test_a_button_outlives_a_gateway_session(table, fake):
    card = await table.offer()

    fake.gateway.invalidate()
    await fake.until(lambda: fake.gateway.sessions, within=30)

    await table.hear(table.ada.press(card, "Roll"))
    assert "Work until done" in card.buttons
    assert await table.points() == 4
