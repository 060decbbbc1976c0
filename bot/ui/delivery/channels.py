"""Posting to and editing in a channel as the bot, and what Discord's errors there mean."""

from typing import Final

import aiohttp
import discord

from bot.rules.model import Campaign
from bot.store.cards import Place
from bot.ui.delivery.wire import Wire
from bot.ui.drawing.messages import Message

UNREACHABLE: Final = (discord.HTTPException, aiohttp.ClientError, OSError)

ALREADY_ANSWERED: Final = 40060
PINS_FULL: Final = 30003
LOCKED: Final = 160005
AUTOMOD: Final = 200000
POST_AGAIN: Final = {
    10003,  # the channel is gone
    10008,  # the message is gone
    30046,  # too many edits to an old message
    50083,  # an archived thread
    LOCKED,
}


def code_of(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def may_pass(error: Exception) -> bool:
    """False if Discord refused the call, as it would then refuse it again."""
    return not isinstance(error, discord.HTTPException) or error.status >= 500


async def post(client: discord.Client, campaign: Campaign, channel: int, message: Message) -> Place:
    arguments = Wire(campaign, message.card).message(message)
    sent = await client.get_partial_messageable(channel).send(**arguments)
    return Place(channel, sent.id)


async def edit(client: discord.Client, campaign: Campaign, place: Place, message: Message) -> None:
    await at(client, place).edit(**Wire(campaign, message.card).message(message))


def at(client: discord.Client, place: Place) -> discord.PartialMessage:
    return client.get_partial_messageable(place.channel).get_partial_message(place.message)
