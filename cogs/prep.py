import discord
from discord import app_commands
from discord.ext import commands

from bot.rules.prep import scenes
from bot.ui.errands import imports, transfers
from bot.ui.options import types as options
from bot.ui.options.types import for_an_npc
from bot.ui.path.base_bot import BaseBot, Interaction
from bot.ui.path.play import answering, look, play
from bot.ui.screens.table import lookup, prep


class Prep(commands.GroupCog, name="prep", description="Encounters that a GM prepares, in private"):
    @app_commands.command()
    @for_an_npc
    @app_commands.describe(
        encounter="Which one; a new name begins one",
        name="An NPC, Challenge or item, of the book or your own",
    )
    async def add(
        self,
        interaction: Interaction,
        encounter: options.Prepared,
        name: options.Entry,
        count: int = 1,
        round: int = 1,
        hidden: bool = False,
        score: int | None = None,
        challenge_points: int | None = None,
        defense: int | None = None,
        armor: int | None = None,
    ) -> None:
        """GM: add to an encounter that you are preparing"""
        given = {"challenge_points": challenge_points, "defense": defense, "armor": armor}
        await play(interaction, scenes.add, encounter, name, count, hidden, round, score, given)

    @app_commands.command()
    @app_commands.describe(encounter="Which one (default: a list of them all)")
    async def show(
        self, interaction: Interaction, encounter: options.Prepared | None = None
    ) -> None:
        """GM: see and change what is prepared"""
        if encounter is None:
            await look(interaction, prep.overview)
        else:
            await look(interaction, prep.scene, encounter)

    @app_commands.command()
    @app_commands.describe(encounter="Which one")
    async def start(self, interaction: Interaction, encounter: options.Prepared) -> None:
        """GM: run a prepared encounter; it stays prepared"""
        await play(interaction, scenes.start, encounter)

    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """GM: get your saved entries and prepared encounters as a file, in private"""
        await look(interaction, transfers.prep_export)

    @app_commands.command(name="import")
    @app_commands.describe(file="What /prep export gave")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """GM: add the entries and encounters in a file to your own"""
        async with answering(interaction) as exchange:
            await imports.import_prep(exchange, file)


class Lookup(commands.Cog):
    @app_commands.command(name="lookup")
    @app_commands.describe(name="An NPC, Challenge or item, of the book or your own")
    async def show(self, interaction: Interaction, name: options.Entry) -> None:
        """GM: see a stat block in private, and add it"""
        await look(interaction, lookup.entry, name)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Prep())
    await bot.add_cog(Lookup())
