"""What is kept of people, and of servers that have removed the bot."""

import logging

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot.store import erasure, retention
from bot.ui.errands import privacy
from bot.ui.path.base_bot import BaseBot, Interaction, now, wind_down
from bot.ui.path.play import answering
from bot.ui.screens.privacy import notice

log = logging.getLogger(__name__)


class Privacy(commands.Cog):
    def __init__(self, bot: BaseBot) -> None:
        self._bot = bot

    async def cog_unload(self) -> None:
        await wind_down(self._sweep.get_task(), self._catch_up.get_task())

    @app_commands.command()
    @app_commands.allowed_contexts(guilds=True, dms=True)
    async def privacy(self, interaction: Interaction) -> None:
        """See what is stored about you, and erase it"""
        async with answering(interaction) as exchange:
            await exchange.show(notice(retention.DAYS_KEPT_AFTER_REMOVAL))

    # An outage raises on_guild_unavailable instead, and the server stays in the bot's list.
    @commands.Cog.listener()
    async def on_guild_remove(self, server: discord.Guild) -> None:
        await retention.note_removal(self._bot.store, server.id, now())

    @commands.Cog.listener()
    async def on_guild_join(self, server: discord.Guild) -> None:
        await retention.note_removal(self._bot.store, server.id, None)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._sweep.is_running():
            self._sweep.start()
        if self._bot.shard_ids is not None and not self._catch_up.is_running():
            self._catch_up.start()

    @tasks.loop(seconds=erasure.LOOK_SECONDS)
    async def _catch_up(self) -> None:
        try:
            await privacy.catch_up(self._bot)
        except Exception as error:
            log.warning("Could not look for erasures made by other processes: %s", error)

    @tasks.loop(hours=6)
    async def _sweep(self) -> None:
        try:
            await retention.sweep(self._bot.store, now(), self.is_member)
        except Exception:
            log.exception("Could not sweep away the campaigns of departed servers")

    def is_member(self, server: int) -> bool | None:
        if self._bot.is_ready() and self._bot.serves(server):
            return self._bot.get_guild(server) is not None
        return None


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Privacy(bot))
