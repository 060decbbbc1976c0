"""Whatever the table is waiting for: on request, and for play by post, as a reminder."""

from discord import app_commands
from discord.ext import commands, tasks

from bot.ui.errands import reminders
from bot.ui.path.base_bot import BaseBot, Interaction, wind_down
from bot.ui.path.play import answering


class Pending(commands.Cog):
    def __init__(self, bot: BaseBot) -> None:
        self._bot = bot

    async def cog_load(self) -> None:
        self._nudge.start()

    async def cog_unload(self) -> None:
        await wind_down(self._nudge.get_task())

    @app_commands.command()
    async def pending(self, interaction: Interaction) -> None:
        """Post your waiting cards again; a GM posts everyone's"""
        async with answering(interaction) as exchange:
            await reminders.repost_waiting(exchange)

    @tasks.loop(minutes=5)
    async def _nudge(self) -> None:
        await reminders.nudge_overdue(self._bot)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Pending(bot))
