from discord import app_commands
from discord.ext import commands

from bot.rules.campaign import story
from bot.rules.turns import adding, effects, flow, foes, seating
from bot.ui.options import types as options
from bot.ui.options.types import for_a_character, for_an_npc
from bot.ui.path.base_bot import BaseBot, Interaction
from bot.ui.path.play import look, play
from bot.ui.screens import tracker


class Initiative(commands.GroupCog, name="initiative", description="The shared turn tracker"):
    @app_commands.command()
    @app_commands.describe(
        round_length="How much game time a Round takes (default: 6 seconds, or the Challenge's own)"
    )
    async def start(
        self, interaction: Interaction, round_length: options.RoundLength | None = None
    ) -> None:
        """GM: start taking turns; every player's character joins at once"""
        await play(interaction, flow.start, round_length)

    @app_commands.command()
    @for_an_npc
    @app_commands.describe(
        name="One of the book's or your own, which the other options override; or any name"
    )
    async def add(
        self,
        interaction: Interaction,
        name: options.FoeEntry,
        score: int | None = None,
        count: int = 1,
        hidden: bool = False,
        challenge_points: int | None = None,
        defense: int | None = None,
        armor: int | None = None,
        round: int = 1,
    ) -> None:
        """GM: add an NPC, or a group that shares a turn"""
        given = {"challenge_points": challenge_points, "defense": defense, "armor": armor}
        await play(interaction, adding.add, name, score, count, hidden, given, round)

    @app_commands.command()
    async def next(self, interaction: Interaction) -> None:
        """End your turn; a GM can end anyone's"""
        await play(interaction, flow.end_turn)

    @app_commands.command()
    async def delay(self, interaction: Interaction) -> None:
        """Take your turn at the end of this Round instead"""
        await play(interaction, flow.delay)

    @app_commands.command()
    @for_a_character
    async def join(self, interaction: Interaction, character: options.Yours | None = None) -> None:
        """Join turns that are already running"""
        await play(interaction, seating.join, character)

    @app_commands.command()
    @app_commands.describe(who="A character, an NPC or a whole group")
    async def remove(self, interaction: Interaction, who: options.Removable) -> None:
        """Leave the turns; a GM can remove anyone"""
        await play(interaction, foes.remove, who)

    @app_commands.command()
    @app_commands.describe(who="Whose turn it becomes")
    async def goto(self, interaction: Interaction, who: options.Combatant) -> None:
        """GM: jump to somebody's turn, and play on from there"""
        await play(interaction, flow.goto, who)

    @app_commands.command()
    @app_commands.describe(
        who="Whom to move", position="1 is first, counted as in /initiative show"
    )
    async def move(self, interaction: Interaction, who: options.Combatant, position: int) -> None:
        """GM: set somebody's place in the order for the whole Encounter"""
        await play(interaction, seating.place, who, position)

    @app_commands.command()
    @app_commands.describe(
        who="Which NPC or group", score="Its total of slots, or in Open Adventure its Reaction"
    )
    async def edit(self, interaction: Interaction, who: options.Challenge, score: int) -> None:
        """GM: change the score that an NPC or a group is sorted by"""
        await play(interaction, foes.set_score, who, score)

    @app_commands.command()
    @app_commands.describe(who="What to reveal")
    async def reveal(self, interaction: Interaction, who: options.Hidden) -> None:
        """GM: show the players a hidden NPC or Challenge"""
        await play(interaction, foes.reveal, who)

    @app_commands.command()
    @app_commands.describe(
        name="Such as poisoned or blessed",
        who="A character, an NPC or a whole group (default: you)",
        turns="How many of their turns it lasts (default: the whole Encounter)",
        remove="End it instead",
    )
    async def effect(
        self,
        interaction: Interaction,
        name: options.EffectName,
        who: options.Bearer | None = None,
        turns: int | None = None,
        remove: bool = False,
    ) -> None:
        """Put an effect on a character or an NPC, or end one"""
        if remove:
            await play(interaction, effects.remove, who, name, turns)
        else:
            await play(interaction, effects.add, who, name, turns)

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """See the whole turn order; a GM sees hidden NPCs too"""
        await look(interaction, tracker.full_order)

    @app_commands.command()
    async def end(self, interaction: Interaction) -> None:
        """GM: stop taking turns"""
        await play(interaction, story.end_turns)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Initiative())
