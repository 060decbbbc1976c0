"""`kitbash demo`: sets the table, plays the opening scene, and serves it in the browser."""

import asyncio
import logging
import tempfile
import webbrowser
from pathlib import Path

import click
import simcord

from bot.client import Kitbash
from bot.demo import scene
from bot.demo.openings import OPENINGS
from bot.demo.people import Person
from bot.settings import Settings
from bot.store.campaigns import fair_die

_NAMES = ("Gwen", "Ada", "Bo", "Cy")


async def run(game: str, *, serve: bool, open_browser: bool) -> None:
    logging.getLogger("discord.client").setLevel(logging.ERROR)  # it warns that voice is missing
    script = list(OPENINGS[game].dice)
    with tempfile.TemporaryDirectory() as folder:
        database = f"sqlite:///{Path(folder) / 'demo.db'}"
        settings = Settings(database, rate_limit=0, shard_count=1, edit_pause=0)
        bot = Kitbash(settings, lambda sides: script.pop(0) if script else fair_die(sides))
        try:
            async with simcord.run(bot, settle_timeout=30) as env:
                await _host(env, game, serve, open_browser)
        finally:
            await bot.store.close()


async def _host(env: simcord.Env, game: str, serve: bool, open_browser: bool) -> None:
    env.backend.bot_user.name = "Kitbash"
    server = env.create_guild("Tabletop")
    channel = server.create_text_channel("the-table")
    members = [server.add_member(env.create_user(name)) for name in _NAMES]
    await scene.play(game, *(Person(member, channel) for member in members[:3]))
    if not serve:
        return
    async with env.preview(channel, viewers=members, layout="channel") as preview:
        click.echo(f"\nThe table is open. Carry on in your browser:\n\n  {preview.url}\n")
        click.echo(
            'You start as Gwen, the GM, with a raft to approve. "Viewing as" switches to\n'
            "Ada (Mira), Bo (Tobin), or Cy, who has no character yet. /table has the rest.\n"
            "For a fresh campaign: /campaign unlink, then /campaign start.\n"
            "Ctrl-C closes the table, and nothing is kept."
        )
        if open_browser:  # in a thread, as with some browsers the call lasts until they close
            await asyncio.to_thread(webbrowser.open, preview.url)
        await preview.wait_closed()
