from discord import app_commands
from discord.ext import commands

from bot.rules.games.open_adventure import challenges
from bot.rules.games.open_adventure.challenges import Traits
from bot.ui.options import types as options
from bot.ui.path.base_bot import BaseBot, Interaction
from bot.ui.path.play import play

_traits = app_commands.describe(
    challenge_points="The Effect that it takes to overcome it",
    defense="The difficulty of a check against it",
    armor="What it takes off each Effect",
    type="Set the defense or armor for this type alone (default: every Defense, Body Armor)",
    resists="Types whose Effect is halved, such as: body, mind",
    immune="Types that have no Effect on it",
    escalating="Points that it gains at each Round's end",
    timed="Rounds until it is failed",
    note="Other traits, which the table sees",
)


class Challenge(commands.GroupCog, name="challenge", description="Open Adventure's obstacles"):
    @app_commands.command()
    @_traits
    @app_commands.describe(
        name="What it is", hidden="Keep it from the players until /initiative reveal"
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        challenge_points: int,
        defense: options.Difficulty | None = None,
        hidden: bool = False,
        armor: int | None = None,
        type: options.AspectName | None = None,
        resists: options.AspectName | None = None,
        immune: options.AspectName | None = None,
        escalating: int | None = None,
        timed: int | None = None,
        note: str | None = None,
    ) -> None:
        """GM: set an obstacle that successes wear down"""
        traits = (challenge_points, defense, armor, type, resists, immune, escalating, timed, note)
        await play(interaction, challenges.add, Traits(name, *traits), hidden)

    @app_commands.command()
    @_traits
    @app_commands.describe(challenge="Which one", name="A new name")
    async def edit(
        self,
        interaction: Interaction,
        challenge: options.Challenge,
        name: str | None = None,
        challenge_points: int | None = None,
        defense: options.Difficulty | None = None,
        armor: int | None = None,
        type: options.AspectName | None = None,
        resists: options.AspectName | None = None,
        immune: options.AspectName | None = None,
        escalating: int | None = None,
        timed: int | None = None,
        note: str | None = None,
    ) -> None:
        """GM: change a Challenge, an NPC or a whole group"""
        traits = (challenge_points, defense, armor, type, resists, immune, escalating, timed, note)
        await play(interaction, challenges.edit, challenge, Traits(name, *traits))

    @app_commands.command()
    @app_commands.describe(challenge="Which one")
    async def remove(self, interaction: Interaction, challenge: options.Challenge) -> None:
        """GM: take a Challenge out of the Encounter"""
        await play(interaction, challenges.remove, challenge)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Challenge())
