"""The one path from an interaction to its reply: find the campaign, move, commit, then answer."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import ParamSpec

from msgspec.structs import replace

from bot.rules.basics.refusal import Refusal
from bot.rules.campaign import setup
from bot.rules.core import Move
from bot.ui.delivery import channels, typed_text
from bot.ui.drawing.controls import Rule, Screen
from bot.ui.drawing.messages import Form, Message
from bot.ui.path import boundary, errors, inputs
from bot.ui.path.announcing import announce
from bot.ui.path.base_bot import Interaction
from bot.ui.path.exchange import Drawing, Exchange

log = logging.getLogger(__name__)

P = ParamSpec("P")


async def play(interaction: Interaction, rule: Rule[P], *args: P.args, **kwargs: P.kwargs) -> None:
    """Make a move, and announce it once it is on disk."""
    async with answering(interaction) as exchange:
        await make(exchange, lambda move: rule(move, *args, **kwargs))


async def look(
    interaction: Interaction, screen: Screen[P], *args: P.args, **kwargs: P.kwargs
) -> None:
    """Show a message or open a form. This changes nothing, and never waits for the lock."""
    async with answering(interaction) as exchange:
        await present(exchange, screen(await exchange.view(), *args, **kwargs))


@asynccontextmanager
async def answering(interaction: Interaction) -> AsyncIterator[Exchange]:
    """Around every command, press and form: the deadline, the reporter, and then the cards."""
    exchange, bot, task = Exchange(interaction), interaction.client, asyncio.current_task()
    bot.answering.add(task)
    try:
        if interaction.guild and interaction.guild.unavailable and not bot.is_ready():
            await bot.wait_until_ready()  # in the seconds after a start, no role is known yet
            exchange.actor = inputs.actor_of(interaction)
        yield exchange
    except Exception as error:
        await errors.report(exchange, error)
        if exchange.campaign:
            with suppress(Exception):  # the cards should show whichever move got there first
                exchange.campaign = await bot.store.read(exchange.campaign.id)
    finally:
        await exchange.stop_clock()
        await _look_over_cards(exchange)
        bot.answering.discard(task)


async def make(
    exchange: Exchange,
    rule: Callable[[Move], object],
    *,
    amends: int = 0,
    replaces: bool = False,
    rewinds: bool = False,
    then: Drawing | None = None,
) -> None:
    campaign, bot = exchange.campaign or (await exchange.view()).campaign, exchange.bot
    cards = await bot.cards.of(campaign.id)  # now, so that nothing is read between commit and reply
    result = await bot.store.make_move(
        campaign.id, exchange.actor, rule, exchange.interaction.id, rewinds=rewinds
    )
    await announce(exchange, cards, result, amends, replaces, then)


async def present(exchange: Exchange, drawn: Message | Form) -> None:
    if isinstance(drawn, Message):
        await exchange.show(drawn)
    else:
        kept = typed_text.kept_in(exchange.source)
        fields = [replace(one, draft=kept.get(one.key)) for one in drawn.fields]
        await exchange.open(replace(drawn, fields=fields))


async def start_campaign(
    exchange: Exchange, name: str, ruleset: str, rule: Callable[[Move], object]
) -> None:
    """Start a campaign in this channel, with `rule` as its first move."""
    bot, server = exchange.bot, inputs.server_of(exchange.interaction)
    if bot.get_guild(server) is None:
        raise Refusal(
            "This server has my commands but not me, so I couldn't keep a campaign's cards here. "
            f"Somebody with **Manage Server** can add me: <{channels.invite_link(bot)}>"
        )
    await boundary.require_unclaimed(exchange.interaction, exchange.actor, exchange.actor.channel)
    # A random id is never used twice, so a deleted campaign's buttons can't reach a new one.
    blank = setup.blank(1 + secrets.randbits(52), server, exchange.actor, name, ruleset)
    cards = await bot.cards.of(blank.id)
    result = await bot.store.create(blank, exchange.actor, rule, exchange.interaction.id)
    await announce(exchange, cards, result)


async def admitted(interaction: Interaction) -> bool:
    """False if the user is past the rate limit, and has been told so."""
    try:
        interaction.client.rate_limit.admit(interaction.user.id)
    except Refusal:
        async with answering(interaction):
            raise
        return False
    return True


async def _look_over_cards(exchange: Exchange) -> None:
    try:
        if exchange.campaign:
            await exchange.bot.cards.show(exchange.campaign, exchange)
    except Exception:
        log.warning("Could not look over a campaign's cards", exc_info=True)
