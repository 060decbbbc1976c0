from discord import app_commands
from discord.ext import commands

from bot.ui import options, rulebook
from bot.ui.exchange import campaign_here
from bot.ui.host import Host, Interaction
from bot.ui.play import answering


class Help(commands.Cog):
    @app_commands.command()
    async def help(self, interaction: Interaction, topic: options.HelpTopic | None = None) -> None:
        """Your first evening on one screen, or any rule

        Args:
            topic: The rule to look up
        """
        async with answering(interaction) as exchange:
            view = await exchange.view() if await campaign_here(interaction) else None
            await exchange.show(rulebook.page(view, topic))


async def setup(bot: Host) -> None:
    await bot.add_cog(Help())
