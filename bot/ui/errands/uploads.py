"""Reading attached files one at a time, so that imports can't use up the bot's memory."""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TypeVar
from weakref import WeakKeyDictionary

import discord

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.store import files
from bot.ui.path.base_bot import BaseBot
from bot.ui.path.exchange import Exchange

T = TypeVar("T")

_DOWNLOAD_SECONDS = 30
_LONGEST_TEXT = limits.NOTE.most * len(r"\ud83c\udfb2") + len('""')
# A text, even an unfinished one, or else a mark that a value follows.
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[{,]', re.DOTALL)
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
    queue, user = _queues.setdefault(exchange.bot, _Queue()), exchange.actor.id
    limits.IMPORTS_OF_ONE.require(queue.users.count(user) + 1, "Wait until those are answered.")
    limits.IMPORTS_WAITING.require(len(queue.users) + 1, "Try again in a minute.")
    queue.users.append(user)
    try:
        async with queue.turn:
            parsed = await asyncio.to_thread(_parse, await _download(file), parse)
        if isinstance(parsed, str):
            raise Refusal(parsed)
        yield parsed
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
    for token in _TOKEN.finditer(content.decode(json.detect_encoding(content), "replace")):
        start, end = token.span()
        if end - start > _LONGEST_TEXT:
            raise Refusal(f"A text in that file is over {limits.NOTE.most} characters. Shorten it.")
        values += end - start == 1
        limits.IMPORT_VALUES.require(values, _ADVICE)
