"""Where the bot's main thread spent its time, from instrumented.py's profile."""

import os
import pstats
import signal
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

from tests.bench.report import say

ROWS = 30


@asynccontextmanager
async def running(stage, wanted):
    """Run the bot and, if a profile is wanted, print it at the end."""
    if not wanted:
        async with stage.running():
            yield
        return
    path = Path(tempfile.mkdtemp(prefix="kitbash-profile-")) / "bot.prof"
    async with stage.running(BENCH_PROFILE=path):
        yield
        await stage.bot.stop()
    say(
        f"### Profile\n\nSaved as `{path}`. It slows the bot, so disregard this run's times.\n\n```"
    )
    stats = pstats.Stats(str(path))
    stats.sort_stats("cumulative").print_stats(r"/(bot|cogs)/", ROWS)
    stats.strip_dirs().sort_stats("tottime").print_stats(ROWS)
    say("```")


@asynccontextmanager
async def sampling(stage, wanted):
    """Start from rest and, if wanted, profile the block with the card edits that follow at once."""
    if wanted:
        await stage.settle()
        os.kill(stage.bot.pid, signal.SIGUSR1)
    await stage.settle()
    yield
    if wanted:
        await stage.settle()
        os.kill(stage.bot.pid, signal.SIGUSR2)
