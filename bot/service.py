"""`kitbash run`: the bot as a long-lived process."""

import asyncio
import logging

import click
import discord

from bot import registration, settings
from bot.client import Kitbash

TOKEN_STEPS = """To get a token:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
  3. Put it in a file named .env in this folder:  DISCORD_TOKEN=your-token
To play without one, run: kitbash demo"""


def run() -> None:
    try:
        chosen = settings.load()
    except settings.BadSetting as problem:
        raise click.ClickException(str(problem)) from None
    if not chosen.token:
        raise click.ClickException(f"DISCORD_TOKEN is not set.\n{TOKEN_STEPS}")
    discord.utils.setup_logging(level=logging.INFO)
    try:
        asyncio.run(_serve(chosen))
    except discord.LoginFailure:
        raise click.ClickException(f"Discord rejected DISCORD_TOKEN.\n{TOKEN_STEPS}") from None


async def _serve(chosen: settings.Settings) -> None:
    async with Kitbash(chosen) as bot:
        click.echo(f"Database: {bot.store.engine.url}")
        await bot.login(chosen.token)
        assert bot.application_id
        click.echo(f"Invite the bot to a server: {registration.invite_link(bot.application_id)}")
        await bot.connect()
