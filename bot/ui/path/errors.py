"""The one error reporter: what a user is told when an interaction can't be carried out."""

import logging
import secrets
from contextlib import suppress

import discord

from bot.rules.basics.refusal import Refusal, TooLate
from bot.rules.basics.text import mention
from bot.rules.core import waiting
from bot.rules.engine import view_of
from bot.store.campaigns import MaybeSaved, NotSaved
from bot.ui.delivery import channels, failures
from bot.ui.drawing.messages import PLAIN_BUDGET, Button, Message, Style, fit, private
from bot.ui.path import inputs
from bot.ui.path.exchange import Exchange

log = logging.getLogger(__name__)


async def report(exchange: Exchange, error: Exception) -> None:
    text = (
        await _refusal(exchange, error) if isinstance(error, Refusal) else _apology(exchange, error)
    )
    text = fit(text.splitlines(), PLAIN_BUDGET)
    typed = inputs.typed(exchange.interaction)
    try:
        if typed and exchange.address and not exchange.saved:
            again = Button("Edit and try again", exchange.address.binding, Style.MAIN)
            is_over = isinstance(error, TooLate) and not error.explained
            await exchange.send(Message([text, [again] * (not is_over)], private=True, typed=typed))
        elif isinstance(error, TooLate) and (fresh := await _fresh(exchange)):
            await exchange.show(fresh.warning(error.sentence))
        else:
            await exchange.send(private(text))
    except failures.UNREACHABLE as undelivered:
        log.warning("Could not tell a user what went wrong: %s", undelivered)
        if exchange.saved or isinstance(error, MaybeSaved):
            await _say_in_channel(exchange, text)


async def _fresh(exchange: Exchange) -> Message | None:
    try:
        return exchange.fresh(await exchange.view()) if exchange.fresh else None
    except Refusal:  # what it showed is gone altogether
        return None


async def _say_in_channel(exchange: Exchange, apology: str) -> None:
    """Discord has told the user that it failed, so they would make the move a second time."""
    actor = exchange.actor
    message = Message([f"{mention(actor.id)} {apology}"], pings=[actor.id])
    if exchange.campaign and not exchange.outside:
        with suppress(*failures.UNREACHABLE):
            await exchange.bot.channels.post(exchange.campaign, message, actor.channel)


async def _refusal(exchange: Exchange, refusal: Refusal) -> str:
    """Whoever is too late is told what happened, and where the card is now."""
    said, bot, campaign = [refusal.sentence], exchange.bot, exchange.campaign
    if isinstance(refusal, TooLate) and refusal.card and campaign:
        with suppress(Exception):  # the refusal is true without the detail
            view = view_of(campaign, exchange.actor)
            words = await bot.store.history.last_words(view, refusal.card)
            if words and not refusal.explained:
                said = [f"{refusal.sentence} Here is what happened:", *words]
            place = (await bot.cards.of(campaign.id)).place_of(refusal.card)
            if place and refusal.card in waiting.cards(campaign.game):
                said.append(f"-# The card as it is now: {channels.link_to(campaign, place)}")
    return "\n".join(said)


def _apology(exchange: Exchange, error: Exception) -> str:
    reference = secrets.token_hex(4)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    if exchange.saved:
        outcome = "Your move was saved, so don't repeat it: `/log` shows it."
    elif isinstance(error, MaybeSaved):
        outcome = "I can't tell whether your move was saved. Look at `/log` before you repeat it."
    else:
        outcome = "Nothing was changed. Try again in a moment."
    return (
        f"Sorry, {_cause(exchange, error)} {outcome}\n"
        f"-# If it keeps happening, give whoever hosts the bot this reference: `{reference}`"
    )


def _cause(exchange: Exchange, error: Exception) -> str:
    if isinstance(error, NotSaved | MaybeSaved):
        return "I couldn't write to my database."
    if failures.code_of(error) == failures.AUTOMOD:
        return "this server's AutoMod blocked my reply."
    if isinstance(error, discord.Forbidden):
        access = exchange.bot.channels.access(exchange.actor.channel)
        return f"I couldn't post. {access.why_not_post(error)}"
    if isinstance(error, discord.HTTPException):
        return "Discord didn't take my reply."
    return "something went wrong on my side."
