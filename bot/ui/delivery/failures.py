"""What Discord's errors mean."""

from collections.abc import Iterator
from typing import Final

import aiohttp
import discord

UNREACHABLE: Final = (discord.HTTPException, aiohttp.ClientError, OSError)

PINS_FULL: Final = 30003
TOO_MANY_OLD_EDITS: Final = 30046
ALREADY_ANSWERED: Final = 40060
MISSING_ACCESS: Final = 50001
MISSING_PERMISSIONS: Final = 50013
MALFORMED: Final = 50035
LOCKED: Final = 160005
AUTOMOD: Final = 200000
POST_AGAIN: Final = {
    10003,  # the channel is gone
    10008,  # the message is gone
    TOO_MANY_OLD_EDITS,
    50083,  # an archived thread
    LOCKED,
}


def code_of(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def may_pass(error: Exception) -> bool:
    """False if Discord refused the call, as it would then refuse it again."""
    return not isinstance(error, discord.HTTPException) or error.status >= 500


def describe(error: discord.HTTPException) -> str:
    """Its codes, and the fields at fault. Discord's own sentences can quote what a user typed."""
    faults = _faults(getattr(error, "_errors", None), ())
    return ", ".join([f"HTTP {error.status}", f"code {error.code}", *faults])


def _faults(tree: object, path: tuple[str, ...]) -> Iterator[str]:
    for key, branch in tree.items() if isinstance(tree, dict) else ():
        if key == "_errors":
            yield from (f"{'.'.join(path) or 'body'}: {fault.get('code')}" for fault in branch)
        else:
            yield from _faults(branch, (*path, key))
