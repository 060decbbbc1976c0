import discord
from discord import app_commands
from discord.ext import commands

from bot.ui.errands import table
from bot.ui.path.base_bot import BaseBot, Interaction
from bot.ui.path.play import answering, look
from bot.ui.screens import characters


class Table(commands.Cog):
    @app_commands.command(name="table")
    async def show(self, interaction: Interaction) -> None:
        """Your own page of the game, with a button for all that you can do"""
        async with answering(interaction) as exchange:
            await table.show(exchange)


async def _show_sheet(interaction: Interaction, member: discord.User) -> None:
    await look(interaction, characters.members_sheet, member.id)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Table())
    bot.tree.add_command(app_commands.ContextMenu(name="Character sheet", callback=_show_sheet))
