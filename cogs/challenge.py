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
    resists="Types or kinds of attack whose Effect is halved, such as: mind, stabbing",
    immune="Types or kinds of attack that have no Effect on it",
    escalating="Points that it gains at each Round's end",
    timed="Rounds until it is failed",
    note="A description, which the table sees",
    round_length="How much game time each of its Rounds takes (default: it follows the turns)",
    traits="Any of Race, Opposed, Solo, One-Shot and Linked",
)


class Challenge(commands.GroupCog, name="challenge", description="Open Adventure's obstacles"):
    @app_commands.command()
    @_traits
    @app_commands.describe(
        name="One of the book's or your own, or any name",
        hidden="Keep it from the players until /initiative reveal",
    )
    async def add(
        self,
        interaction: Interaction,
        name: options.ChallengeEntry,
        challenge_points: int | None = None,
        defense: options.Difficulty | None = None,
        hidden: bool = False,
        armor: int | None = None,
        type: options.AspectName | None = None,
        resists: options.Protection | None = None,
        immune: options.Protection | None = None,
        escalating: int | None = None,
        timed: int | None = None,
        note: str | None = None,
        round_length: options.RoundLength | None = None,
        traits: options.ChallengeTrait | None = None,
    ) -> None:
        """GM: set an obstacle that successes wear down"""
        numbers = (challenge_points, defense, armor, type, resists, immune, escalating, timed, note)
        await play(
            interaction, challenges.add, Traits(name, *numbers, round_length, traits), hidden
        )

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
        resists: options.Protection | None = None,
        immune: options.Protection | None = None,
        escalating: int | None = None,
        timed: int | None = None,
        note: str | None = None,
        round_length: options.RoundLength | None = None,
        traits: options.ChallengeTrait | None = None,
    ) -> None:
        """GM: change a Challenge, an NPC or a whole group"""
        numbers = (challenge_points, defense, armor, type, resists, immune, escalating, timed, note)
        await play(
            interaction, challenges.edit, challenge, Traits(name, *numbers, round_length, traits)
        )

    @app_commands.command()
    @app_commands.describe(challenge="Which one")
    async def remove(self, interaction: Interaction, challenge: options.Challenge) -> None:
        """GM: take a Challenge out of the Encounter"""
        await play(interaction, challenges.remove, challenge)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Challenge())
