"""Stopping `kitbash run`, and asking whether it is well."""

import asyncio
import os
import signal
import time

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.hosting import health
from tests.loopback import BotProcess
from tests.loopback.databases import empty_database, needs_postgres
from tests.loopback.relay import Relay
from tests.process.table import CALLBACKS, MESSAGES, Table

# Reports any task, connection or session that is left open.
STRICT = {"PYTHONWARNINGS": "always::ResourceWarning"}

HASTY_BOT = """
from bot import cli, client

client._LAST_REPLIES_SECONDS = 0.1
cli.main()
"""


def check_health(file):
    return CliRunner().invoke(main, ["health"], env={"KITBASH_HEALTH_FILE": str(file)}).exit_code


@pytest.mark.parametrize(
    ("kind", "stop", "how"),
    [
        ("sqlite", signal.SIGTERM, "command"),
        ("sqlite", signal.SIGINT, "press"),
        pytest.param("postgres", signal.SIGTERM, "press", marks=needs_postgres),
    ],
)
async def test_a_move_under_way_is_answered_and_drawn_before_it_stops(
    fake, tmp_path, kind, stop, how
):
    async with (
        empty_database(kind, tmp_path) as database,
        BotProcess.kitbash(fake, **database.for_bot, env=STRICT) as bot,
    ):
        table = await Table(fake, database).begin()
        tracker = await table.start_turns()
        turn = await table.shows("Next: ")
        fake.delay("PATCH", MESSAGES, 0.2)

        async with database.stalled():
            move = asyncio.create_task(
                table.ada.press(turn, "End turn")
                if how == "press"
                else table.ada.slash("initiative next")
            )
            await asyncio.sleep(0)
            await table.points()  # sent after the move, so the bot has that too
            os.kill(bot.pid, stop)
            await fake.until(lambda: not fake.gateway.sessions)
            os.kill(bot.pid, stop)  # as an impatient host would

        assert await bot.exited(within=30) == 0
        assert table.bo.mention in (await move).text
        assert "Tobin's turn" in tracker.text
        assert bot.output.endswith("Stopped\n")
        assert not any(word in bot.output for word in ("Warning", "WARNING", "ERROR"))
        assert not list(tmp_path.glob("*-wal"))  # every connection was closed


async def test_a_reply_that_discord_sits_on_doesnt_keep_it_from_stopping(fake, tmp_path):
    script = tmp_path / "hasty.py"
    script.write_text(HASTY_BOT)
    async with BotProcess(fake, script, "run") as bot:
        table = await Table(fake).begin()
        held = fake.delay("POST", CALLBACKS, 60)
        move = asyncio.create_task(table.award())
        await fake.until(lambda: held.hits)

        assert await bot.stop() == 0

        assert "Gave up waiting for 1 " in bot.output
        move.cancel()


async def test_a_token_that_is_reset_while_it_runs_stops_it_with_the_steps(fake):
    async with BotProcess.kitbash(fake) as bot:
        fake.gateway.token = "a newer one"
        fake.gateway.drop()

        assert await bot.exited(within=30) == 1
        assert "Discord rejected DISCORD_TOKEN" in bot.output


async def test_it_stops_while_still_starting(fake):
    logging_in = fake.delay("GET", "/users/@me", 60)
    async with BotProcess.kitbash(fake, wait=False, env=STRICT) as bot:
        await fake.until(lambda: logging_in.hits, within=60)
        assert await bot.stop() == 0
        assert not any(word in bot.output for word in ("Warning", "ERROR", "Traceback"))


async def test_it_is_healthy_only_while_it_has_the_gateway(fake, tmp_path):
    file = tmp_path / "health"
    assert check_health(file) == 1
    async with BotProcess.kitbash(fake, env={"KITBASH_HEALTH_FILE": file}) as bot:
        await fake.until(lambda: check_health(file) == 0)
        with fake.gateway.outage():
            await fake.until(lambda: check_health(file) == 1)
        await fake.until(lambda: check_health(file) == 0)
        assert await bot.stop() == 0
        assert check_health(file) == 1


@needs_postgres
async def test_it_is_unhealthy_without_its_database(fake, tmp_path):
    file = tmp_path / "health"
    async with (
        empty_database("postgres", tmp_path) as database,
        Relay.to(database) as relay,
        BotProcess.kitbash(fake, **relay.database.for_bot, env={"KITBASH_HEALTH_FILE": file}),
    ):
        await fake.until(lambda: check_health(file) == 0)
        relay.go_down()
        await fake.until(lambda: check_health(file) == 1)


def test_a_bot_that_hangs_or_was_killed_is_unhealthy(tmp_path):
    file = tmp_path / "health"
    file.touch()
    assert check_health(file) == 0
    long_ago = time.time() - health.STALE_SECONDS - 1
    os.utime(file, (long_ago, long_ago))
    assert check_health(file) == 1
