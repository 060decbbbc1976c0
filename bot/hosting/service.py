"""`kitbash run`: the bot as a long-lived process."""

import asyncio
import gc
import logging
import os
import re
import signal
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

import aiohttp
import click
import discord

from bot.client import Kitbash
from bot.hosting import health, logs
from bot.settings import Settings
from bot.store import database
from bot.ui.delivery.channels import invite_link
from bot.ui.path.base_bot import wind_down

log = logging.getLogger(__name__)

TOKEN_STEPS = """To get a token:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
  3. Put it in a file named .env in this folder:  DISCORD_TOKEN=your-token
To play without one, run: kitbash demo"""

_REJECTED = f"Discord rejected DISCORD_TOKEN.\n{TOKEN_STEPS}"
_BY_CLOSE_CODE = {
    4004: _REJECTED,
    4010: "Discord rejected the shards. Check KITBASH_SHARD_COUNT and KITBASH_SHARD_IDS.",
    4011: "The bot is in too many servers for its shards. Raise KITBASH_SHARD_COUNT.",
}


def run(settings: Settings) -> None:
    with calling_discord(settings):
        os.umask(0o077)  # the database holds the GMs' secrets
        # Windows has no signal handlers, and there asyncio cancels `_serve` on Ctrl-C by itself.
        with suppress(asyncio.CancelledError, KeyboardInterrupt):
            asyncio.run(_serve(settings))
    log.info("Stopped")


@contextmanager
def calling_discord(settings: Settings) -> Iterator[None]:
    """Requires a token, keeps it out of the log, and turns any failure into advice."""
    if not settings.token:
        raise click.ClickException(f"DISCORD_TOKEN is not set.\n{TOKEN_STEPS}")
    if not re.fullmatch(r"[!-~]+", settings.token):  # or it couldn't even be sent
        raise click.ClickException(
            "DISCORD_TOKEN holds a space, a line break or a character such as a curly quote. "
            f"Paste the token alone.\n{TOKEN_STEPS}"
        )
    logs.set_up(settings.token)
    try:
        yield
    except Exception as error:
        raise click.ClickException(_explain(error)) from None


async def _serve(settings: Settings) -> None:
    _cancel_on_signals()
    async with Kitbash(settings) as bot, _reporting_health(bot, settings):
        click.echo(f"Database: {database.describe(bot.store.engine.url)}")
        await bot.store.open()
        await bot.login(settings.token)
        click.echo(f"Invite the bot to a server: {invite_link(bot)}")
        gc.freeze()  # so that no full collection stalls a move to go over all the imported code
        gc.set_threshold(10_000)  # a burst of moves leaves few cycles, so look for them less often
        await bot.connect()


def _cancel_on_signals() -> None:
    task = asyncio.current_task()
    assert task

    def stop() -> None:
        if not task.cancelling():  # a second signal must not cut the last replies short
            log.info("Stopping")
            task.cancel()

    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):
            task.get_loop().add_signal_handler(number, stop)


@asynccontextmanager
async def _reporting_health(bot: Kitbash, settings: Settings) -> AsyncIterator[None]:
    file = settings.health_file
    beating = asyncio.create_task(health.beat(bot, file)) if file else None
    try:
        yield
    finally:
        await wind_down(beating)


def _explain(error: Exception) -> str:
    match error:
        case database.Unusable():
            return str(error)
        case discord.LoginFailure():
            return _REJECTED
        case discord.ConnectionClosed(code=code) if code in _BY_CLOSE_CODE:
            return _BY_CLOSE_CODE[code]
        case discord.app_commands.CommandSyncFailure():
            return (
                "Discord rejected the commands. This is a bug in Kitbash; please report the above."
            )
        case discord.HTTPException(status=status):
            return f"Discord answered with error {status}. Try again in a few minutes."
        case aiohttp.ClientConnectorCertificateError():
            return (
                "Python could not verify Discord's certificate. On macOS, open the Python folder "
                'in Applications and run "Install Certificates.command". Elsewhere, install the '
                "ca-certificates package, and check this computer's clock and any proxy."
            )
        case aiohttp.ClientError() | discord.GatewayNotFound() | TimeoutError():
            return (
                f"Could not reach Discord ({type(error).__name__}). Check this computer's internet "
                "connection, and try again. To play without one, run: kitbash demo"
            )
    log.error("Unexpected error", exc_info=error)
    return "Kitbash stopped on the unexpected error above."
