"""Reading and making campaigns' files one at a time, so that they can't use up the bot's memory."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TypeVar
from weakref import WeakKeyDictionary

import discord

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.store import files, logbook
from bot.ui.path.base_bot import BaseBot
from bot.ui.path.exchange import Exchange

T = TypeVar("T")

_DOWNLOAD_SECONDS = 30
_LONGEST_TEXT = logbook.TEXT.most * len(r"\ud83c\udfb2") + len('""')
_ADVICE = "Attach the file that the bot exported."


class _Queue:
    def __init__(self) -> None:
        self.users: list[int] = []
        self.turn = asyncio.Lock()


_queues: WeakKeyDictionary[BaseBot, _Queue] = WeakKeyDictionary()


@asynccontextmanager
async def opened(
    exchange: Exchange, file: discord.Attachment, parse: Callable[[bytes], T]
) -> AsyncIterator[T]:
    """A file keeps its place in the queue until the block ends, as it is in memory till then."""
    files.require_size(file.size)
    async with queued(exchange) as turn:
        async with turn:
            parsed = await asyncio.to_thread(_parse, await _download(file), parse)
        if isinstance(parsed, str):
            raise Refusal(parsed)
        yield parsed


@asynccontextmanager
async def queued(exchange: Exchange) -> AsyncIterator[asyncio.Lock]:
    """A place in the queue, and the lock to hold for the heavy part of the work."""
    queue, user = _queues.setdefault(exchange.bot, _Queue()), exchange.actor.id
    limits.IMPORTS_OF_ONE.require(queue.users.count(user) + 1, "Wait until those are answered.")
    limits.IMPORTS_WAITING.require(len(queue.users) + 1, "Try again in a minute.")
    queue.users.append(user)
    try:
        yield queue.turn
    finally:
        queue.users.remove(user)


async def _download(file: discord.Attachment) -> bytes:
    async with asyncio.timeout(_DOWNLOAD_SECONDS):
        return await file.read()


def _parse(content: bytes, parse: Callable[[bytes], T]) -> T | str:
    """A refusal comes back as its sentence, as its traceback would keep all that was parsed."""
    try:
        _require_modest(content)
        return parse(content)
    except Refusal as refusal:
        return refusal.sentence


def _require_modest(content: bytes) -> None:
    """Parsed, `[[],[],…]` or one endless text takes dozens of times its size. So look first."""
    values = 0
    for length in files.token_lengths(content.decode(json.detect_encoding(content), "replace")):
        if length > _LONGEST_TEXT:
            raise Refusal(f"A text in that file is over {limits.NOTE.most} characters. Shorten it.")
        values += length == 1
        limits.IMPORT_VALUES.require(values, _ADVICE)
