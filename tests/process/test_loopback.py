"""The loopback fake, tried on the floor bot."""

import asyncio
import signal

import pytest

from tests.loopback import BotExited, BotProcess, Callback, FakeDiscord, NoAnswer

CALLBACKS = "/interactions/*/callback"


@pytest.fixture
async def fake():
    async with FakeDiscord() as fake:
        yield fake


@pytest.fixture
def ada(fake):
    return fake.add_user("Ada", fake.add_guild().general)


@pytest.fixture
async def bot(fake, ada):
    async with BotProcess.floor(fake) as bot:
        yield bot


async def test_a_press_edits_the_reply_to_a_command(bot, ada):
    reply = await ada.slash("ping", word="hello")
    assert (reply.callback, reply.text, reply.ephemeral) == (Callback.MESSAGE, "hello", False)
    assert 0 < reply.seconds < 3
    stale = reply.message.snapshot()

    presses = await asyncio.gather(*(ada.press(stale, "Again") for _ in range(20)))

    assert {press.callback for press in presses} == {Callback.UPDATE}
    assert ada.channel.messages == [reply.message]
    assert (reply.message.text, reply.message.edits, stale.text) == ("pressed", 20, "hello")


async def test_modals_and_autocomplete_reach_the_bot(bot, ada):
    form = await ada.slash("form")
    reply = await ada.submit(form, {"Name": "hook", "Size": "Large"})
    assert (reply.text, reply.message.visible_to) == ("Large hook", ada.id)
    assert ada.channel.messages == []

    suggestions = await ada.autocomplete("ping", word="h")
    assert [choice["name"] for choice in suggestions.choices] == ["hook", "hammer"]


async def test_a_resumed_session_gets_what_it_missed(fake, bot, ada):
    with fake.gateway.outage():
        missed = asyncio.create_task(ada.slash("ping"))
        await asyncio.sleep(0.05)
        assert not missed.done()

    assert (await missed).text == "pong"
    assert (fake.gateway.identifies, fake.gateway.resumes) == (1, 1)


async def test_an_injected_rate_limit_is_retried(fake, bot, ada):
    fake.fail("POST", CALLBACKS, 429, times=2)

    assert (await ada.slash("ping")).text == "pong"
    assert [call.status for call in fake.calls("POST", CALLBACKS)] == [429, 429, 200]


async def test_a_button_outlives_a_killed_process(bot, ada):
    reply = await ada.slash("ping")
    assert bot.rss() > 10_000_000

    assert await bot.kill() == -signal.SIGKILL
    with pytest.raises(NoAnswer, match="No live bot"):
        await ada.press(reply, "Again")

    await bot.start()
    assert (await ada.press(reply, "Again")).text == "pressed"


async def test_only_the_first_of_two_processes_may_answer(fake, bot, ada):
    fake.gateway.rivals = "both"
    async with BotProcess.floor(fake):
        await ada.slash("ping")
        await fake.until(lambda: any(call.status == 400 for call in fake.calls()))
        assert len(ada.channel.messages) == 1


async def test_each_server_is_served_by_its_own_shard():
    async with FakeDiscord(shard_count=2) as fake, BotProcess.floor(fake):
        users = [fake.add_user("Ada", fake.add_guild().general) for _ in range(2)]
        with fake.gateway.outage(shard=1):
            unserved = asyncio.create_task(users[1].slash("ping"))
            await users[0].slash("ping")
            assert not unserved.done()
        await unserved


async def test_a_wrong_token_is_refused(fake):
    with pytest.raises(BotExited, match="Improper token"):
        async with BotProcess.floor(fake, env={"DISCORD_TOKEN": "wrong"}):
            pass


async def test_a_launched_process_reaches_only_the_ports_it_was_given(fake, tmp_path):
    async with FakeDiscord() as other:
        script = tmp_path / "connect.py"
        script.write_text(f"import socket; socket.create_connection(('127.0.0.1', {other.port}))")

        async with BotProcess(fake, script, wait=False) as confined:
            assert await confined.exited() == 1
            assert "may not reach" in confined.output
        async with BotProcess(fake, script, wait=False, extra_ports=[other.port]) as allowed:
            assert await allowed.exited() == 0
