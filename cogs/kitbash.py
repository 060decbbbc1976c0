from discord import app_commands
from discord.ext import commands

from bot.rules.kitbash import bans, requests
from bot.rules.things import rigged
from bot.ui.options import types as options
from bot.ui.options.types import for_a_character
from bot.ui.path.base_bot import BaseBot, Interaction
from bot.ui.path.play import look, play
from bot.ui.screens.kitbash import controls
from bot.ui.screens.kitbash import overview as kitbash_list


class Kitbash(commands.GroupCog, name="kitbash", description="Rig an item out of scraps"):
    @app_commands.command()
    @for_a_character
    @app_commands.describe(
        item="What you want to make",
        materials="The scraps that you make it from",
        purpose="What it is for",
        time="The base time (default: 1 hour); the card shows the odds of each",
        magical="Whether it has a simple magical effect",
        consumes="Things that it uses up, carried or on the ground, with commas between",
        roll_when_approved="Roll as soon as the GM approves, if it costs 1 point",
    )
    async def request(
        self,
        interaction: Interaction,
        item: str,
        materials: str,
        purpose: str | None = None,
        time: options.BaseTime | None = None,
        magical: bool = False,
        consumes: options.Materials | None = None,
        roll_when_approved: bool = False,
        character: options.Yours | None = None,
    ) -> None:
        """Ask the GM to let you rig an item out of scraps, for Story Points"""
        asked = (item, materials, purpose, time, magical, consumes, roll_when_approved)
        await play(interaction, requests.request, *asked, character)

    @app_commands.command(name="list")
    async def overview(self, interaction: Interaction) -> None:
        """See what is requested, being built, ready or banned"""
        await look(interaction, kitbash_list.overview)

    @app_commands.command()
    @for_a_character
    @app_commands.describe(item="Which build (default: yours)")
    async def abandon(
        self,
        interaction: Interaction,
        item: options.Build | None = None,
        character: options.Yours | None = None,
    ) -> None:
        """Give up on a build; you are told the price first"""
        await look(interaction, controls.abandon_question, item, character)

    @app_commands.command()
    @app_commands.describe(item="Which kitbash", uses="Uses left")
    async def edit(self, interaction: Interaction, item: options.Kitbash, uses: int) -> None:
        """GM: set how many uses a kitbash has left"""
        await play(interaction, rigged.edit_uses, item, uses)

    @app_commands.command(name="break")
    @app_commands.describe(item="Which kitbash", reason="Why")
    async def smash(
        self, interaction: Interaction, item: options.Kitbash, reason: str | None = None
    ) -> None:
        """GM: make a kitbash fall apart now"""
        await play(interaction, rigged.smash, item, reason)

    @app_commands.command()
    @app_commands.describe(item="Which ban to lift")
    async def unban(self, interaction: Interaction, item: options.Ban) -> None:
        """GM: let an abandoned item be kitbashed again"""
        await play(interaction, bans.unban, item)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Kitbash())
