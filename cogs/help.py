from discord import app_commands
from discord.ext import commands

from bot.ui.options import types as options
from bot.ui.options.suggestions import HelpTopics
from bot.ui.path.base_bot import BaseBot, Interaction, works_anywhere
from bot.ui.path.boundary import campaign_here
from bot.ui.path.play import answering
from bot.ui.screens import rulebook


class Help(commands.Cog):
    @app_commands.command()
    @works_anywhere
    async def help(self, interaction: Interaction, topic: options.HelpTopic | None = None) -> None:
        """Your first evening on one screen, or any rule

        Args:
            topic: The rule to look up
        """
        async with answering(interaction) as exchange:
            view = await exchange.view() if await campaign_here(interaction) else None
            known, mentions = HelpTopics.commands(interaction), exchange.bot.command_mentions
            only = HelpTopics.usable(interaction)
            await exchange.show(rulebook.page(view, topic, known, mentions, only))


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Help())
