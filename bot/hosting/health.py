"""Whether a running bot can serve, told through a file so that no port has to be opened."""

import asyncio
import logging
import time
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the check runs often, and needs none of the bot
    from bot.client import Kitbash

log = logging.getLogger(__name__)

STALE_SECONDS = 30
_BEAT_SECONDS = 2


def is_fresh(file: Path) -> bool:
    try:
        return time.time() - file.stat().st_mtime < STALE_SECONDS
    except OSError:
        return False


async def beat(bot: "Kitbash", file: Path) -> None:
    """Keep touching the file while the bot can serve. One that hangs or dies lets it go stale."""
    try:
        _mark(file, healthy=False)
        await bot.wait_until_ready()
        while True:
            _mark(file, await bot.can_serve())
            await asyncio.sleep(_BEAT_SECONDS)
    finally:
        _mark(file, healthy=False)


def _mark(file: Path, healthy: bool) -> None:
    try:
        if healthy:
            file.touch()
        else:
            file.unlink(missing_ok=True)
    except OSError as error:
        log.warning("Could not write KITBASH_HEALTH_FILE: %s", error)
