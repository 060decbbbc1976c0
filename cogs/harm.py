from discord import app_commands
from discord.ext import commands

from bot.rules.games.open_adventure import harm
from bot.rules.turns import foes
from bot.ui.options import types as options
from bot.ui.path.base_bot import BaseBot, Interaction
from bot.ui.path.play import play


class Harm(commands.Cog):
    @app_commands.command()
    @app_commands.describe(
        target="Who is hit",
        amount="Open Adventure: the damage, before Armor",
        type="Open Adventure: Body (default), Mind, Spirit, or a kind of attack such as fire",
        nonlethal="No Death Check; where NPCs are only a total, it loses 1 and lives",
        reason="By what",
    )
    async def hit(
        self,
        interaction: Interaction,
        target: options.Targetable,
        amount: int | None = None,
        type: options.AttackType | None = None,
        nonlethal: bool | None = None,
        reason: str | None = None,
    ) -> None:
        """GM: land a hit on a character or an NPC"""
        given = {"amount": amount, "type": type, "nonlethal": nonlethal}
        await play(interaction, foes.hit, target, given, reason)

    @app_commands.command()
    @app_commands.describe(
        target="A character or an NPC (default: the whole party)",
        points="How many points come back",
        wounds="How many Wounds heal; below 0 adds them",
        type="Body (default), Mind or Spirit",
        stabilise="Stop them Dying",
        rest="An hour's rest, which restores all points",
    )
    async def heal(
        self,
        interaction: Interaction,
        target: options.Targetable | None = None,
        points: int = 0,
        wounds: int = 0,
        type: options.AspectName | None = None,
        stabilise: bool = False,
        rest: bool = False,
    ) -> None:
        """GM, Open Adventure: restore points, heal Wounds, stabilise or rest"""
        await play(interaction, harm.heal, target, harm.Cure(points, wounds, type, stabilise, rest))


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Harm())
