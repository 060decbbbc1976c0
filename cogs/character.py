import discord
from discord import app_commands
from discord.ext import commands

from bot.rules.campaign import characters
from bot.rules.games.shit_and_kit import slots
from bot.ui.errands import imports, transfers
from bot.ui.options import types as options
from bot.ui.path.base_bot import BaseBot, Interaction
from bot.ui.path.play import answering, look, play
from bot.ui.screens import characters as cards


class Character(commands.GroupCog, name="character", description="Make and manage characters"):
    @app_commands.command()
    @app_commands.describe(name="What they are called", player="GM: who plays them (default: you)")
    async def create(
        self, interaction: Interaction, name: str, player: options.Person | None = None
    ) -> None:
        """Make a character, who becomes your active one"""
        await play(interaction, characters.create, name, player)

    @app_commands.command()
    @app_commands.describe(character="Whose (default: yours)", public="Show it to the whole table")
    async def show(
        self,
        interaction: Interaction,
        character: options.Anyone | None = None,
        public: bool = False,
    ) -> None:
        """See a character sheet"""
        await look(interaction, cards.shared_sheet if public else cards.sheet, character)

    @app_commands.command(name="list")
    async def roster(self, interaction: Interaction) -> None:
        """List the campaign's characters"""
        await look(interaction, cards.roster)

    @app_commands.command()
    @app_commands.describe(character="The one to play")
    async def switch(self, interaction: Interaction, character: options.Yours) -> None:
        """Play another of your characters"""
        await play(interaction, characters.switch, character)

    @app_commands.command()
    @app_commands.describe(
        name="A new name",
        note="Looks, abilities, anything to remember",
        crafts_magic="GM: whether they may kitbash simple magic",
        player="GM: hand them to this player",
        portrait="An https link to a picture",
        character="GM: whom to change",
    )
    async def edit(
        self,
        interaction: Interaction,
        name: str | None = None,
        note: str | None = None,
        crafts_magic: bool | None = None,
        player: options.Person | None = None,
        portrait: str | None = None,
        character: options.Yours | None = None,
    ) -> None:
        """Change a character; with no options, open the sheet and its forms"""
        changes = (name, note, crafts_magic, player, portrait)
        if changes == (None,) * len(changes):
            await look(interaction, cards.sheet, character)
        else:
            await play(interaction, characters.edit, character, *changes)

    @app_commands.command(name="slots")
    @app_commands.describe(
        character="Whose slots", pool="Which pool", count="How many (normally 6)"
    )
    async def resize(
        self,
        interaction: Interaction,
        character: options.Living,
        pool: options.PoolName,
        count: int,
    ) -> None:
        """GM: change how many slots a character has"""
        await play(interaction, slots.resize, character, pool, count)

    @app_commands.command()
    @app_commands.describe(character="Who retires (default: your active one)")
    async def retire(
        self, interaction: Interaction, character: options.Yours | None = None
    ) -> None:
        """Take a character out of play, with all they carry"""
        await play(interaction, characters.retire, character)

    @app_commands.command()
    @app_commands.describe(character="Who dies", reason="Of what")
    async def kill(
        self, interaction: Interaction, character: options.Living, reason: str | None = None
    ) -> None:
        """GM: kill a character outright"""
        await play(interaction, characters.kill, character, reason)

    @app_commands.command()
    @app_commands.describe(character="Who returns")
    async def revive(self, interaction: Interaction, character: options.Departed) -> None:
        """GM: bring back a dead or retired character"""
        await play(interaction, characters.revive, character)

    @app_commands.command()
    @app_commands.describe(character="Whom to remove")
    async def delete(self, interaction: Interaction, character: options.Departed) -> None:
        """Remove a dead or retired character from the roster"""
        await play(interaction, characters.delete, character)

    @app_commands.command()
    @app_commands.describe(character="Whom (default: your active one)")
    async def export(
        self, interaction: Interaction, character: options.Anyone | None = None
    ) -> None:
        """Get a character as a file, in private"""
        await look(interaction, transfers.character_export, character)

    @app_commands.command(name="import")
    @app_commands.describe(
        file="What /character export gave", player="GM: who plays them (default: you)"
    )
    async def import_(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        player: options.Person | None = None,
    ) -> None:
        """Bring in a character from a file"""
        async with answering(interaction) as exchange:
            await imports.import_character(exchange, file, player)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Character())
