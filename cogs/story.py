from discord import app_commands
from discord.ext import commands

from bot.rules.campaign import story
from bot.ui.errands import history
from bot.ui.path.base_bot import BaseBot, Interaction
from bot.ui.path.play import answering, play


class Story(commands.GroupCog, name="story", description="Sessions, Encounters and the clock"):
    @app_commands.command(name="start-session")
    async def start_session(self, interaction: Interaction) -> None:
        """GM: begin a game session; every player gains 1 Story Point"""
        await play(interaction, story.start_session)

    @app_commands.command(name="end-encounter")
    async def end_encounter(self, interaction: Interaction) -> None:
        """GM: end the Encounter; finished kitbashes fall apart"""
        await play(interaction, story.end_encounter)

    @app_commands.command(name="end-adventure")
    async def end_adventure(self, interaction: Interaction) -> None:
        """GM: end the Adventure, lift its bans and see the suggested award"""
        await play(interaction, story.end_adventure)

    @app_commands.command(name="pass-time")
    @app_commands.describe(time="Such as 90 min, 2h or 1 day")
    async def pass_time(self, interaction: Interaction, time: str) -> None:
        """GM: move the game clock on, which finishes builds"""
        await play(interaction, story.pass_time, time)

    @app_commands.command()
    @app_commands.describe(session="Its number (default: the last one played)")
    async def recap(self, interaction: Interaction, session: int | None = None) -> None:
        """Sum up a game session, with its full record as a file"""
        async with answering(interaction) as exchange:
            await history.show_recap(exchange, session)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Story())
