"""`kitbash check`, against the fake."""

import asyncio
import signal
from contextlib import nullcontext

import pytest
from click.testing import CliRunner
from discord import ChannelType

from bot.cli import main
from bot.client import Kitbash
from bot.hosting.check import running, samples
from bot.hosting.check.findings import Verdict
from bot.rules.core import NOBODY
from bot.rules.engine import view_of
from bot.rules.model import Request, Stage
from bot.settings import Settings
from bot.ui.screens import cards
from bot.ui.screens.games import screens_of
from tests.loopback import BotProcess
from tests.process.table import MESSAGES, PINS, POSTS

pytestmark = pytest.mark.usefixtures("calling_the_fake")

SAMPLES = samples.of_every_game(gm=5, player=6)


@pytest.fixture
def channel(fake):
    return fake.add_guild().general


async def check(fake, channel=None):
    found = await running.check(
        fake.token, channel and channel.id, lambda *_: nullcontext(lambda _: None)
    )
    return {one.subject: one for one in found}


def failures(found):
    return {name: one.detail for name, one in found.items() if one.verdict is Verdict.FAILED}


def test_the_samples_hold_every_kind_of_card_and_every_stage_of_a_kitbash():
    assert {type(one.subject) for one in SAMPLES} >= cards._CARDS.keys()
    for campaign in {one.campaign.setup.ruleset: one.campaign for one in SAMPLES}.values():
        drawn = [one.subject for one in SAMPLES if one.name.startswith(campaign.setup.ruleset)]
        assert set(map(type, drawn)) >= screens_of(view_of(campaign, NOBODY)).cards.keys()
        assert {one.stage for one in drawn if isinstance(one, Request)} == set(Stage)


async def test_it_tries_every_card_and_leaves_nothing_behind(fake, channel, tmp_path):
    async with Kitbash(Settings(f"sqlite:///{tmp_path / 'kitbash.db'}")) as bot:
        await bot.login(fake.token)
    link = f"https://discord.com/channels/{channel.guild.id}/{channel.id}"

    async with BotProcess(fake, "bot.cli:main", "check", link, wait=False) as host:
        assert await host.exited(within=60) == 0
        assert not list(host.folder.rglob("*.db*"))

    assert "Trying cards" in host.output
    assert host.output.count("ok       post, edit, pin, delete") == len(SAMPLES)
    for method, path in (("POST", POSTS), ("PATCH", MESSAGES), ("PUT", PINS)):
        assert [call.status < 300 for call in fake.calls(method, path)] == [True] * len(SAMPLES)
    assert channel.history == []
    assert fake.gateway.identifies == 0


async def test_each_wrong_setting_fails_with_its_remedy_and_nothing_is_registered(fake):
    fake.application |= {
        "interactions_endpoint_url": "https://example.invalid",
        "bot_require_code_grant": True,
        "integration_types_config": {"1": {}},
    }

    async with BotProcess(fake, "bot.cli:main", "check", wait=False) as host:
        assert await host.exited(within=60) == 1

    failed = "\n".join(line for line in host.output.splitlines() if "FAILED" in line)
    for remedy in ("Endpoint URL", "Code Grant", "Guild Install", "kitbash run", "Invite the bot"):
        assert remedy in failed
    assert not fake.calls("PUT")


async def test_a_missing_permission_is_named_and_refused_only_once(fake, channel):
    fake.permit(channel, pin_messages=False)

    found = await check(fake, fake.add_thread(channel))

    assert failures(found).keys() == {"Commands", "Channel", SAMPLES[0].name}
    assert found["Channel"].detail == "Give me Pin Messages in #general."
    assert "add the bot scope, View Channel" in found["Server install"].detail
    assert len(fake.calls("PUT", PINS)) == 1


async def test_it_cleans_up_after_steps_that_fail(fake, channel):
    fake.fail("PATCH", MESSAGES, code=50035, fields={"components.0": ("TOO_LONG", "Too long")})
    fake.fail("DELETE", MESSAGES, 503)

    failed = failures(await check(fake, channel))

    assert failed.keys() == {"Commands", SAMPLES[0].name}
    assert "components.0: TOO_LONG" in failed[SAMPLES[0].name]
    assert channel.history == []


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
async def test_it_cleans_up_however_often_it_is_told_to_stop(fake, channel, stop, request):
    before = signal.signal(stop, lambda *_: None)  # or a failure here would end pytest
    request.addfinalizer(lambda: signal.signal(stop, before))
    posting = fake.delay("POST", POSTS, 0.1, after_effect=True)
    deleting = fake.delay("DELETE", MESSAGES, 0.1)
    checking = asyncio.create_task(check(fake, channel))

    await fake.until(lambda: posting.hits)
    signal.raise_signal(stop)
    await fake.until(lambda: deleting.hits)
    signal.raise_signal(stop)

    assert failures(await checking)["Other cards"] == "Stopped early."
    assert len(fake.calls("POST", POSTS)) == 1
    assert channel.history == []


@pytest.mark.parametrize("command", ["check", "run"])
@pytest.mark.parametrize("token", ["abc\ndef", "“abc”"])
def test_a_token_that_cant_be_sent_gets_advice(command, token, tmp_path):
    env = {"DISCORD_TOKEN": token, "DATABASE_URL": f"sqlite:///{tmp_path / 'kitbash.db'}"}
    assert "Paste the token alone" in CliRunner().invoke(main, [command], env=env).output


async def test_a_channel_that_cant_hold_cards_is_explained(fake, channel):
    forum = fake.add_channel(channel.guild, kind=ChannelType.forum)
    secret = fake.add_thread(channel, private=True)
    voice = fake.add_channel(channel.guild, kind=ChannelType.voice)
    fake.permit(voice, connect=False)

    assert "give the bot Connect" in failures(await check(fake, voice))["Channel"]
    assert "Name a text channel" in failures(await check(fake, forum))["Channel"]
    assert "mention it" in failures(await check(fake, secret))["Channel"]
    assert "Copy Link" in CliRunner().invoke(main, ["check", "general"]).output
