"""What Discord's errors mean."""

from typing import Final

import aiohttp
import discord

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
