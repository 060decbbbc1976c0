"""A log that is safe to share: it holds no token, and nothing that a player typed."""

import logging
import os
import traceback
from collections.abc import Iterator
from typing import Any

import discord

from bot.ui.delivery import failures


def set_up(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(token))
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    logging.getLogger("alembic").setLevel(logging.WARNING)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Discreet(logging.Formatter):
    """Any exception's message may quote its input, so only types, codes and frames are shown."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        safe = logging.makeLogRecord(vars(record) | {"exc_text": None})
        if isinstance(safe.args, tuple):
            safe.args = tuple(_name(a) if isinstance(a, BaseException) else a for a in safe.args)
        if safe.name == "asyncio":  # it goes on to quote a task's result, or a callback's arguments
            safe.msg, safe.args = safe.getMessage().partition("\n")[0].partition("(")[0], ()
        return super().format(safe).replace(self._token, "[token]")

    def formatException(self, ei: Any) -> str:
        return "".join(_trace(ei[1], set())).rstrip()


def _trace(error: BaseException | None, seen: set[int]) -> Iterator[str]:
    if error is None or id(error) in seen:
        return
    seen.add(id(error))
    cause = error.__cause__ if error.__suppress_context__ else error.__context__
    for earlier in (cause, *(error.exceptions if isinstance(error, BaseExceptionGroup) else ())):
        if lines := list(_trace(earlier, seen)):
            yield from (*lines, "which led to:\n")
    yield "Traceback (most recent call last):\n"
    yield from traceback.format_tb(error.__traceback__)
    yield f"{_name(error)}\n"


def _name(error: BaseException) -> str:
    name = type(error).__qualname__
    if isinstance(error, discord.HTTPException):
        return f"{name} ({failures.describe(error)})"
    if isinstance(error, OSError) and isinstance(error.errno, int):
        return f"{name} ({os.strerror(error.errno)})"
    code = getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None)
    return f"{name} ({code})" if code else name
