from discord import app_commands
from discord.ext import commands

from bot.rules.model import GROUND
from bot.rules.things import gains, inventory
from bot.ui.options import types as options
from bot.ui.options.types import for_a_character
from bot.ui.path.base_bot import BaseBot, Interaction
from bot.ui.path.play import look, play
from bot.ui.screens import things

_TRAITS = {
    "pool": "Which slots it fills (default: Kit)",
    "kind": "A spell, book, badge, symbol or contract; in Open Adventure, a kind of attack",
    "bonus": "What it adds to a roll that it suits",
    "slots": "How many slots it fills; for a spell, its pages",
    "holds": "For a container: how many slots it holds",
    "goes_first": "Whether it puts its bearer first in the turn order",
    "effect": "Open Adventure: its Effect bonus",
    "armor": "Open Adventure: its Armor",
    "armor_type": "Open Adventure: what the Armor protects (default: Body)",
    "note": "Anything to remember about it",
}
_traits = app_commands.describe(**_TRAITS)


def _design(name: str | None, *traits: object) -> dict[str, object]:
    return {"name": name} | dict(zip(_TRAITS, traits, strict=True))


class Item(commands.GroupCog, name="item", description="What characters carry"):
    @app_commands.command()
    @for_a_character
    @_traits
    @app_commands.describe(name="What it is", inside="The container to put it in")
    async def add(
        self,
        interaction: Interaction,
        name: str,
        pool: options.PoolName | None = None,
        kind: options.KindName | None = None,
        bonus: int | None = None,
        slots: int | None = None,
        holds: int | None = None,
        goes_first: bool | None = None,
        inside: options.Container | None = None,
        effect: int | None = None,
        armor: int | None = None,
        armor_type: options.AspectName | None = None,
        note: str | None = None,
        character: options.Yours | None = None,
    ) -> None:
        """Add a thing to your character"""
        design = _design(
            name, pool, kind, bonus, slots, holds, goes_first, effect, armor, armor_type, note
        )
        await play(interaction, gains.add, design, inside, character)

    @app_commands.command()
    @for_a_character
    @app_commands.describe(ground="GM: put them on the ground as loot")
    async def paste(
        self, interaction: Interaction, ground: bool = False, character: options.Yours | None = None
    ) -> None:
        """Add a whole list of things and coins in one form"""
        await look(interaction, things.paste_form, GROUND if ground else character)

    @app_commands.command()
    @for_a_character
    @_traits
    @app_commands.describe(item="What to change", name="A new name")
    async def edit(
        self,
        interaction: Interaction,
        item: options.Carried,
        name: str | None = None,
        pool: options.PoolName | None = None,
        kind: options.KindName | None = None,
        bonus: int | None = None,
        slots: int | None = None,
        holds: int | None = None,
        goes_first: bool | None = None,
        effect: int | None = None,
        armor: int | None = None,
        armor_type: options.AspectName | None = None,
        note: str | None = None,
        character: options.Yours | None = None,
    ) -> None:
        """Change a thing that you carry"""
        design = _design(
            name, pool, kind, bonus, slots, holds, goes_first, effect, armor, armor_type, note
        )
        await play(interaction, gains.edit, item, design, character)

    @app_commands.command()
    @for_a_character
    @app_commands.describe(item="What to drop")
    async def drop(
        self,
        interaction: Interaction,
        item: options.Carried,
        character: options.Yours | None = None,
    ) -> None:
        """Put a thing on the ground, where anyone can take it"""
        await play(interaction, inventory.drop, item, character)

    @app_commands.command(name="use-up")
    @for_a_character
    @app_commands.describe(item="What is gone")
    async def use_up(
        self,
        interaction: Interaction,
        item: options.Carried,
        character: options.Yours | None = None,
    ) -> None:
        """Remove a thing that was eaten, burnt, sold or lost"""
        await play(interaction, inventory.discard, item, character)

    @app_commands.command()
    @for_a_character
    @app_commands.describe(item="What to take")
    async def take(
        self,
        interaction: Interaction,
        item: options.OnGround,
        character: options.Yours | None = None,
    ) -> None:
        """Pick a thing up from the ground"""
        await play(interaction, inventory.take, [item], character)

    @app_commands.command()
    @for_a_character
    async def ground(
        self, interaction: Interaction, character: options.Yours | None = None
    ) -> None:
        """See what lies on the ground, and take several things at once"""
        await look(interaction, things.ground, character)

    @app_commands.command()
    @for_a_character
    @app_commands.describe(item="What to give", to="Who gets it")
    async def give(
        self,
        interaction: Interaction,
        item: options.Carried,
        to: options.Living,
        character: options.Yours | None = None,
    ) -> None:
        """Hand a thing to another character"""
        await play(interaction, inventory.give, item, to, character)

    @app_commands.command()
    @for_a_character
    @app_commands.describe(
        item="What to move", inside="The container (default: none, so it comes out)"
    )
    async def move(
        self,
        interaction: Interaction,
        item: options.Carried,
        inside: options.Container | None = None,
        character: options.Yours | None = None,
    ) -> None:
        """Put a thing in a container, or take it out"""
        await play(interaction, inventory.stash, item, inside, character)

    @app_commands.command()
    @for_a_character
    @app_commands.describe(item="What to repair")
    async def repair(
        self, interaction: Interaction, item: options.Broken, character: options.Yours | None = None
    ) -> None:
        """Ask the GM what it takes to repair a broken thing"""
        await play(interaction, gains.repair, item, character)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Item())
