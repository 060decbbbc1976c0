"""Two of Discord's answers that need a look before discord.py deals with them."""

import logging
from types import SimpleNamespace

import aiohttp
import discord

from bot.ui.delivery import failures

log = logging.getLogger(__name__)


def watcher() -> aiohttp.TraceConfig:
    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(_look_at)
    return trace


async def _look_at(
    session: aiohttp.ClientSession, context: SimpleNamespace, call: aiohttp.TraceRequestEndParams
) -> None:
    response = call.response
    if response.status not in (400, 429) or response.content_type != "application/json":
        return
    error = discord.HTTPException(response, await response.json())
    if error.code == failures.TOO_MANY_OLD_EDITS:
        raise error  # discord.py would sleep on it, while the card goes stale
    if error.code == failures.MALFORMED:  # a bug, which a caller with a fallback would hide
        log.warning("Discord rejected a %s: %s", call.method, failures.describe(error))
