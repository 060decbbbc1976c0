from discord import app_commands
from discord.ext import commands

from bot.rules.core import points
from bot.ui.options import types as options
from bot.ui.path.base_bot import BaseBot, Interaction
from bot.ui.path.play import look, play
from bot.ui.screens import characters


class Points(commands.GroupCog, name="points", description="Story Points"):
    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """See every player's Story Points"""
        await look(interaction, characters.story_point_list)

    @app_commands.command()
    @app_commands.describe(
        amount="How many; below 0 takes them away",
        player="Who gets them (default: every player)",
        reason="What for",
    )
    async def award(
        self,
        interaction: Interaction,
        amount: int,
        player: options.Person | None = None,
        reason: str | None = None,
    ) -> None:
        """GM: award Story Points, or take some away"""
        await play(interaction, points.award, amount, player, reason)

    @app_commands.command()
    @app_commands.describe(
        amount="How many (default: 1)", reason="On what", player="GM: whose points"
    )
    async def spend(
        self,
        interaction: Interaction,
        amount: int = 1,
        reason: str | None = None,
        player: options.Person | None = None,
    ) -> None:
        """Spend Story Points on something that you agreed with the GM"""
        await play(interaction, points.spend, amount, reason, player)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Points())
