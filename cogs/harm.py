from discord import app_commands
from discord.ext import commands

from bot.rules.ruleset import Blow
from bot.rules.turns import foes
from bot.ui import options
from bot.ui.host import Host, Interaction
from bot.ui.play import play


class Harm(commands.Cog):
    @app_commands.command()
    async def hit(
        self,
        interaction: Interaction,
        target: options.Target,
        amount: int | None = None,
        type: options.AspectName | None = None,
        nonlethal: bool = False,
        reason: str | None = None,
    ) -> None:
        """GM: land a hit on a character or an NPC

        Args:
            target: Who is hit
            amount: Open Adventure: the damage, before Armor
            type: Open Adventure: Body (default), Mind or Spirit
            nonlethal: No Death Check; where NPCs are only a total, it loses 1 and lives
            reason: By what
        """
        await play(interaction, foes.hit, target, Blow(amount, type, nonlethal, reason or ""))


async def setup(bot: Host) -> None:
    await bot.add_cog(Harm())
