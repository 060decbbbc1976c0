"""The one error reporter: what a user is told when an interaction can't be carried out."""

import logging
import secrets
from contextlib import suppress

import discord

from bot.rules.basics.refusal import Refusal, TooLate
from bot.rules.basics.text import mention
from bot.rules.engine import view_of
from bot.store.campaigns import MaybeSaved, NotSaved
from bot.ui.delivery import channels, wire
from bot.ui.drawing.messages import PLAIN_BUDGET, Button, Message, Style, fit, private
from bot.ui.path.exchange import Exchange

log = logging.getLogger(__name__)


async def report(exchange: Exchange, error: Exception) -> None:
    text = (
        await _refusal(exchange, error) if isinstance(error, Refusal) else _apology(exchange, error)
    )
    text = fit(text.splitlines(), PLAIN_BUDGET)
    typed = wire.typed_text(exchange.interaction)
    try:
        if typed and exchange.address and not exchange.saved:
            again = Button("Edit and try again", exchange.address.target, Style.MAIN)
            await exchange.send(Message([text, [again]], private=True, typed=typed))
        else:
            await exchange.send(private(text))
    except channels.UNREACHABLE as undelivered:
        log.warning("Could not tell a user what went wrong: %s", undelivered)
        if exchange.saved or isinstance(error, MaybeSaved):
            await _say_in_channel(exchange, text)


async def _say_in_channel(exchange: Exchange, apology: str) -> None:
    """Discord has told the user that it failed, so they would make the move a second time."""
    actor = exchange.actor
    message = Message([f"{mention(actor.id)} {apology}"], pings=[actor.id])
    if exchange.campaign:
        with suppress(*channels.UNREACHABLE):
            await channels.post(exchange.host, exchange.campaign, actor.channel, message)


async def _refusal(exchange: Exchange, refusal: Refusal) -> str:
    if isinstance(refusal, TooLate) and exchange.campaign:
        with suppress(Exception):  # the refusal is true without the detail
            view = view_of(exchange.campaign, exchange.actor)
            if words := await exchange.host.store.history.last_words(view, refusal.card):
                return "\n".join([f"{refusal.sentence} Here is what happened:", *words])
    return refusal.sentence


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
        f"Sorry, {_cause(error)}. {outcome}\n"
        f"-# If it keeps happening, give whoever hosts the bot this reference: `{reference}`"
    )


def _cause(error: Exception) -> str:
    if isinstance(error, NotSaved | MaybeSaved):
        return "I couldn't write to my database"
    if channels.code_of(error) == channels.AUTOMOD:
        return "this server's AutoMod blocked my reply"
    if channels.code_of(error) == channels.LOCKED:
        return "this thread is locked"
    if isinstance(error, discord.Forbidden):
        return "I need the **View Channel** and **Send Messages** permissions here"
    if isinstance(error, discord.HTTPException):
        return "Discord didn't take my reply"
    return "something went wrong on my side"
