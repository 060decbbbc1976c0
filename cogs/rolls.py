from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.rules.basics.text import above
from bot.rules.games.open_adventure import actions
from bot.rules.games.open_adventure.actions import CheckOptions
from bot.rules.model import Terms
from bot.rules.rolls import calls, dice, rolling
from bot.rules.rolls.rolling import Intent
from bot.ui.drawing.messages import Message
from bot.ui.options import types as options
from bot.ui.options.types import for_a_character
from bot.ui.path.base_bot import BaseBot, Interaction, works_anywhere
from bot.ui.path.boundary import campaign_here
from bot.ui.path.play import answering, look, make, play
from bot.ui.screens import rolls


class Rolls(commands.Cog):
    @app_commands.command()
    @for_a_character
    @app_commands.describe(
        pool="Which pool (default: the item's, or Kit)",
        die="The difficulty: d4 easy, d6 moderate, d8 likely to fail, and so on",
        using="A relevant item",
        using_2="Another; the panel takes any number",
        modifier="What the GM adds to your score, or takes from it",
        reason="What you are trying to do",
        secret="Only you and the GMs see the result",
        against="An NPC; if you succeed, the GM may land the hit",
    )
    async def roll(
        self,
        interaction: Interaction,
        pool: options.Trait | None = None,
        die: options.Difficulty | None = None,
        using: options.Usable | None = None,
        using_2: options.Usable | None = None,
        modifier: int = 0,
        reason: str | None = None,
        secret: bool = False,
        against: options.Opponent | None = None,
        character: options.Yours | None = None,
    ) -> None:
        """Roll under what you carry; with no die, open a panel with the odds"""
        terms = Terms(modifier=modifier)
        intent = Intent(
            "roll",
            pool,
            die,
            (using, using_2),
            terms,
            reason=reason,
            secret=secret,
            against=against,
        )
        await play(interaction, rolling.roll, intent, character)

    @app_commands.command()
    @for_a_character
    @app_commands.describe(
        attribute="The attribute to use",
        difficulty="A number, or a word such as easy or hard",
        mo="Whether your MO applies",
        specialization="A Specialization that applies",
        benefits="Other Benefits, which raise your score",
        drawbacks="Drawbacks, which raise the difficulty",
        using="Gear or a kitbash; the panel takes any number",
        against="A target: its Defense is the difficulty, and it takes the Effect",
        stunt="Whether it is a Stunt, which costs points",
        score="GM: roll for an NPC with this Action Score",
        effect="An Effect bonus besides your gear's, such as an NPC's",
        reason="What you are trying to do",
        secret="Only you and the GMs see the result",
        familiar="Your MO is only familiar with it: adds the MO and a Drawback",
        type="The Defense to attack (default: the attribute's), or a kind such as fire",
        targets="For a Stunt with several targets or outcomes: how many",
    )
    async def check(
        self,
        interaction: Interaction,
        attribute: options.Trait | None = None,
        difficulty: options.Difficulty | None = None,
        mo: bool = False,
        specialization: options.Specialization | None = None,
        benefits: int = 0,
        drawbacks: int = 0,
        using: options.Usable | None = None,
        against: options.Aimable | None = None,
        stunt: bool = False,
        score: int | None = None,
        effect: int = 0,
        reason: str | None = None,
        secret: bool = False,
        familiar: bool = False,
        type: options.AttackType | None = None,
        targets: int = 1,
        character: options.Yours | None = None,
    ) -> None:
        """Open Adventure: make an Action Check; with no difficulty, open a panel with the odds"""
        typed = CheckOptions(
            mo, familiar, benefits, drawbacks, stunt, targets, effect, type, score, against
        )
        detail = specialization or ""
        intent = Intent(
            "check", attribute, difficulty, (using,), detail=detail, reason=reason, secret=secret
        )
        await play(interaction, actions.check, intent, typed, character)

    @app_commands.command()
    @app_commands.describe(
        difficulty="A die such as d8, or in Open Adventure a number or a word such as hard",
        character="Who rolls (default: everyone)",
        pool="The pool to roll",
        attribute="Open Adventure: the attribute to roll",
        modifier="Above 0 helps the roll, and below 0 hinders it",
        stunt="Open Adventure: it is a Stunt, and costs points",
        against="Open Adventure: the Challenge that takes the Effect",
        reason="What the roll is for",
        blind="Only the GMs see the results",
    )
    async def call(
        self,
        interaction: Interaction,
        difficulty: options.Difficulty,
        character: options.Living | None = None,
        pool: options.PoolName | None = None,
        attribute: options.Trait | None = None,
        modifier: int = 0,
        stunt: bool | None = None,
        against: options.Aimable | None = None,
        reason: str | None = None,
        blind: bool = False,
    ) -> None:
        """GM: ask one character, or everyone, to roll"""
        given = {"pool": pool, "attribute": attribute, "stunt": stunt, "against": against}
        await play(interaction, calls.call, difficulty, given, character, modifier, reason, blind)

    @app_commands.command()
    @app_commands.describe(score="The score, with every bonus", difficulty="Such as d8, 9 or hard")
    async def odds(
        self, interaction: Interaction, score: int, difficulty: options.Difficulty
    ) -> None:
        """The exact chance of a roll in this campaign's game"""
        await look(interaction, rolls.odds, score, difficulty)

    @app_commands.command(name="dice")
    @works_anywhere
    @app_commands.describe(
        expression="Such as 2d6 + 3, 4d6kh3, 2d20kl1, 3d6! or d%",
        secret="Keep the result from the other players",
        reason="What the roll is for",
    )
    async def free_dice(
        self,
        interaction: Interaction,
        expression: str,
        secret: bool = False,
        reason: str | None = None,
    ) -> None:
        """Roll any dice, anywhere"""
        async with answering(interaction) as exchange:
            if await campaign_here(interaction):
                await make(
                    exchange,
                    partial(dice.roll_at_table, typed=expression, secret=secret, reason=reason),
                )
            else:
                result = dice.roll(expression, interaction.user.id, interaction.client.dice, reason)
                await exchange.send(Message([above(*result)], private=secret))


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Rolls())
