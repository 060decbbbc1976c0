from discord import app_commands
from discord.ext import commands

from bot.rules.games.shit_and_kit import slots
from bot.rules.things import coins
from bot.rules.things.coins import Sum
from bot.ui.options.types import Denomination, Living, PoolName, Yours, for_a_character
from bot.ui.path.base_bot import BaseBot, Interaction
from bot.ui.path.play import play

_a_sum = app_commands.describe(
    amount="How many coins",
    denomination="Gold, silver or any other",
    pool="Which pool's slots (default: whichever suits)",
)


class Coins(commands.GroupCog, name="coins", description="What characters pay with"):
    @app_commands.command()
    @for_a_character
    @_a_sum
    async def add(
        self,
        interaction: Interaction,
        amount: int,
        denomination: Denomination | None = None,
        pool: PoolName | None = None,
        character: Yours | None = None,
    ) -> None:
        """Gain coins"""
        await play(interaction, coins.add, Sum(amount, denomination, {"pool": pool}), character)

    @app_commands.command()
    @for_a_character
    @_a_sum
    @app_commands.describe(reason="On what")
    async def spend(
        self,
        interaction: Interaction,
        amount: int,
        denomination: Denomination | None = None,
        pool: PoolName | None = None,
        reason: str | None = None,
        character: Yours | None = None,
    ) -> None:
        """Spend coins"""
        await play(
            interaction, coins.spend, Sum(amount, denomination, {"pool": pool}), reason, character
        )

    @app_commands.command()
    @for_a_character
    @_a_sum
    @app_commands.describe(to="Who gets them")
    async def give(
        self,
        interaction: Interaction,
        amount: int,
        to: Living,
        denomination: Denomination | None = None,
        pool: PoolName | None = None,
        character: Yours | None = None,
    ) -> None:
        """Hand coins to another character"""
        await play(
            interaction, coins.give, Sum(amount, denomination, {"pool": pool}), to, character
        )

    @app_commands.command()
    @for_a_character
    @_a_sum
    async def drop(
        self,
        interaction: Interaction,
        amount: int,
        denomination: Denomination | None = None,
        pool: PoolName | None = None,
        character: Yours | None = None,
    ) -> None:
        """Put coins on the ground"""
        await play(interaction, coins.drop, Sum(amount, denomination, {"pool": pool}), character)

    @app_commands.command()
    @for_a_character
    @app_commands.describe(pool="The pool that they go to")
    @_a_sum
    async def move(
        self,
        interaction: Interaction,
        amount: int,
        pool: PoolName,
        denomination: Denomination | None = None,
        character: Yours | None = None,
    ) -> None:
        """Move coins to your other pool"""
        await play(interaction, slots.shift_coins, Sum(amount, denomination), pool, character)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Coins())
