"""What every interaction can reach through its client."""

import asyncio
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.rules.core.move import Dice
from bot.settings import Settings
from bot.store.campaigns import Store
from bot.ui.delivery import responses
from bot.ui.delivery.card_sync import CardSyncs
from bot.ui.delivery.channels import Channels
from bot.ui.path.rate_limit import RateLimit

T = TypeVar("T")

_WIND_DOWN_SECONDS = 2


class BaseBot(commands.AutoShardedBot):
    def __init__(self, settings: Settings, dice: Dice, **options: Any) -> None:
        shards: dict[str, Any] = {
            "shard_count": settings.shard_count,
            "shard_ids": settings.shard_ids,
        }
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            http_trace=responses.watcher(),
            max_messages=None,
            **shards,
            **options,
        )
        self.dice = dice
        self.store = Store(
            settings.database_url,
            dice,
            lambda: discord.utils.utcnow().timestamp(),
            budget_mib=settings.server_budget_mib,
        )
        self.channels = Channels(self, self.store.directory)
        self.cards = CardSyncs(self.store, self.channels, settings.edit_pause)
        self.rate_limit = RateLimit(settings.rate_limit)
        self.answering: set[asyncio.Task[Any] | None] = set()
        self.command_mentions: dict[str, str] = {}  # by full name, once Discord has given the ids

    def serves(self, server: int) -> bool:
        """Whether Discord sends this server's interactions to this process."""
        return self.shard_ids is None or (server >> 22) % self.shard_count in self.shard_ids


Interaction = discord.Interaction[BaseBot]


def works_anywhere(command: T) -> T:
    """Offer it in direct messages and from a user install. Other commands are for servers only."""
    anywhere = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    return anywhere(app_commands.allowed_installs(guilds=True, users=True)(command))


def now() -> int:
    return int(discord.utils.utcnow().timestamp())


async def wind_down(*background: asyncio.Task[Any] | None) -> None:
    """Cancel, and wait: a query that is cancelled again as the event loop ends can hang it."""
    if running := [task for task in background if task and task.cancel()]:
        await asyncio.wait(running, timeout=_WIND_DOWN_SECONDS)
