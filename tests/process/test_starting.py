"""Starting `kitbash run`, and what it says when it can't."""

import socket
import sys

import discord
import pytest
from click.testing import CliRunner

from bot import settings
from bot.cli import main
from bot.store import database
from tests.loopback import BotProcess, FakeDiscord
from tests.process.table import Table

COMMANDS = "/applications/*/commands"


async def last_words(fake, **options):
    async with BotProcess.kitbash(fake, wait=False, **options) as bot:
        assert await bot.exited(within=60) == 1
        assert "Traceback" not in bot.output
        return bot.output


@pytest.fixture
def nothing_set(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.environ", {"HOME": str(tmp_path)})


@pytest.mark.parametrize(("token", "problem"), [(None, "is not set"), ("wr0ng", "rejected")])
async def test_a_missing_or_rejected_token_gets_the_steps_to_a_good_one(fake, token, problem):
    said = await last_words(fake, env={"DISCORD_TOKEN": token})
    assert problem in said
    assert "Reset Token" in said
    assert "wr0ng" not in said


async def test_without_a_network_it_says_so():
    async with FakeDiscord() as gone:
        pass
    assert "Could not reach Discord" in await last_words(gone)


async def test_a_database_that_cant_be_reached_is_named_without_its_password(fake):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        port = deaf.getsockname()[1]
        url = f"postgres://me:hunter2@127.0.0.1:{port}/games?sslmode=prefer"
        said = await last_words(fake, database_url=url, extra_ports=[port])
    assert f"Could not open the database at postgresql://me:***@127.0.0.1:{port}/games" in said
    assert "Connect call failed" in said
    assert "hunter2" not in said


@pytest.mark.parametrize(
    "url",
    [
        "kitbash.db",
        "mysql://me:hunter2@127.0.0.1/games",
        "postgresql://me:p@hunter2@127.0.0.1/games",
        "postgresql://me:hunter2@127.0.0.1:port/games",
        "sqlite://",
        "sqlite://folder/kitbash.db",
    ],
)
def test_a_bad_database_url_is_explained_and_not_repeated(url):
    with pytest.raises(database.Unusable, match="DATABASE_URL must look like") as refusal:
        database.connect(url)
    assert "hunter2" not in str(refusal.value)


def test_postgresql_without_its_driver_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    with pytest.raises(database.Unusable, match=r'pip install "\.\[postgres\]"'):
        database.connect("postgresql://127.0.0.1/games")


@pytest.mark.parametrize(
    ("dotenv", "advice"),
    [
        (b"KITBASH_RATE_LIMIT=-1", "KITBASH_RATE_LIMIT must be a whole number"),
        (b"KITBASH_SERVER_BUDGET_MIB=0", "KITBASH_SERVER_BUDGET_MIB must be 1 or more"),
        (b"KITBASH_SHARD_COUNT=0", "KITBASH_SHARD_COUNT must be 1 or more"),
        (b"KITBASH_SHARD_IDS=0", "needs a KITBASH_SHARD_COUNT"),
        (b"KITBASH_SHARD_COUNT=2\nKITBASH_SHARD_IDS=1,2", "needs a KITBASH_SHARD_COUNT"),
        ("KITBASH_RATE_LIMIT=1".encode("utf-16"), "Save it again as UTF-8"),
    ],
)
def test_a_bad_setting_is_named(nothing_set, tmp_path, dotenv, advice):
    (tmp_path / ".env").write_bytes(dotenv)
    result = CliRunner().invoke(main, ["run"])
    assert result.exit_code == 1
    assert advice in result.output


def test_the_environment_beats_dotenv_unless_it_is_blank(nothing_set, tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=from-file\nKITBASH_RATE_LIMIT=5")
    monkeypatch.setenv("DISCORD_TOKEN", "")
    monkeypatch.setenv("KITBASH_RATE_LIMIT", "0")
    loaded = settings.load()
    assert (loaded.token, loaded.rate_limit) == ("from-file", 0)


async def test_a_token_alone_gives_a_private_database_a_modest_invite_and_a_rate_limit(fake):
    async with BotProcess.kitbash(
        fake, env={"DATABASE_URL": None, "KITBASH_RATE_LIMIT": None}
    ) as bot:
        [file] = bot.folder.rglob("kitbash.db")
        assert f"Database: {file}" in bot.output
        assert file.stat().st_mode & 0o077 == 0

        asked = discord.Permissions(int(bot.output.partition("&permissions=")[2].split()[0]))
        assert {name for name, wanted in asked if wanted} == {
            "read_messages",
            "send_messages",
            "send_messages_in_threads",
            "pin_messages",
            "read_message_history",
        }
        assert fake.gateway.intents == discord.Intents(guilds=True).value

        table = await Table(fake).begin()
        flood = await table.together(table.award() for _ in range(40))
        refused = [answer for answer in flood if "Slow down" in answer.text]
        assert len(refused) in (10, 11)  # 10 if starting the campaign was long enough ago
        assert await table.points() == 5 + 40 - len(refused)


async def test_commands_are_registered_only_when_they_have_changed(fake):
    def registrations():
        return [call.status for call in fake.calls("PUT", COMMANDS)]

    async with BotProcess.kitbash(fake) as bot:
        await bot.restart()
        assert registrations() == [200]

        name = fake.commands.path_to("campaign start")[-1]["options"][0]
        current, name["description"] = name["description"], "From an older release"
        fake.fail("PUT", COMMANDS, 503)
        await bot.restart()
        assert "the old ones stay" in bot.output

        await bot.restart()
        assert registrations() == [200, 503, 200]
        assert fake.commands.path_to("campaign start")[-1]["options"][0]["description"] == current
