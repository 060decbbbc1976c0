"""Logging in for a check. It opens no gateway and no database, so the bot can keep running."""

import logging
from typing import Any

from discord.ext import commands

from bot.client import Kitbash
from bot.hosting.check import channel, install, samples
from bot.hosting.check.findings import Finding, Verdict
from bot.settings import Settings
from bot.store.progress import Progress


class _Visitor(Kitbash):
    async def setup_hook(self) -> None:
        await self.add_cogs()

    async def add_cog(self, cog: commands.Cog, /, **options: Any) -> None:
        await super().add_cog(cog, **options)
        await cog.cog_unload()  # which stops its background work, and leaves its commands


async def check(token: str, channel_id: int | None, progress: Progress) -> list[Finding]:
    logging.getLogger("discord").setLevel(
        logging.ERROR
    )  # or its news would break the progress line
    async with _Visitor(Settings("sqlite:///never-opened.db")) as bot:
        with progress("Reading the settings", 2) as advance:
            await bot.login(token)
            advance(1)
            found = await install.findings(bot)
        if channel_id is None:
            return [*found, Finding("Cards", Verdict.SKIPPED, "Run: kitbash check CHANNEL")]
        assert bot.application and bot.user
        cards = samples.of_every_game(gm=bot.application.owner.id, player=bot.user.id)
        return found + await channel.findings(bot, channel_id, cards, progress)
