from discord import app_commands
from discord.ext import commands

from bot.ui.errands import history
from bot.ui.options import types as options
from bot.ui.path.base_bot import BaseBot, Interaction
from bot.ui.path.play import answering


class History(commands.Cog):
    @app_commands.command()
    async def undo(self, interaction: Interaction) -> None:
        """Take back the latest move; you see it first"""
        async with answering(interaction) as exchange:
            await history.ask_undo(exchange)

    @app_commands.command()
    async def log(
        self,
        interaction: Interaction,
        character: options.Anyone | None = None,
        kind: options.LogKind | None = None,
    ) -> None:
        """Read back through everything that has happened

        Args:
            character: Only what concerns this character
            kind: Only this kind of event
        """
        async with answering(interaction) as exchange:
            await history.show_log(exchange, character, kind)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(History())
