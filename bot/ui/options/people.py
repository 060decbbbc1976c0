"""An option that names a person. The rules get their id."""

from typing import Any

import discord
from discord import app_commands

from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import mention
from bot.ui.path.base_bot import Interaction


class People(app_commands.Transformer[Any]):
    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.user

    async def transform(self, interaction: Interaction, user: discord.User | discord.Member) -> int:
        if user.bot:
            raise Refusal(f"{mention(user.id)} is a bot, and can't play. Name a person.")
        return user.id
