"""Runs in the bot's process, in place of `kitbash`, to watch it from inside.

BENCH_TRACE names a file for the event loop's holds, garbage collections and database reads.
BENCH_PROFILE names one for a profile of all that runs between each SIGUSR1 and SIGUSR2.
"""

import asyncio
import cProfile
import gc
import os
import signal
import time
from pathlib import Path

import discord
from sqlalchemy import Engine, event

from bot import cli

BEAT_SECONDS = 0.001


def trace(file):
    """A late heartbeat also shows a thread that keeps the GIL, which timing callbacks would not."""
    login, collecting_since = discord.Client.login, 0

    def beat(due):
        now = time.monotonic()
        if now - due > BEAT_SECONDS:
            print("hold", now, now - due, file=file)
        asyncio.get_running_loop().call_later(BEAT_SECONDS, beat, time.monotonic() + BEAT_SECONDS)

    async def login_and_beat(self, token):
        await login(self, token)
        beat(time.monotonic())

    @event.listens_for(Engine, "before_cursor_execute")
    def note_read(connection, cursor, statement, *rest):
        if statement.startswith("SELECT"):
            print("read", time.monotonic(), 1, file=file)

    def note_collection(phase, info):
        nonlocal collecting_since
        now = time.monotonic()
        if phase == "start":
            collecting_since = now
        elif now - collecting_since > BEAT_SECONDS:
            # Not print: a collection can begin in the middle of one.
            os.write(file.fileno(), f"collection {now} {now - collecting_since}\n".encode())

    gc.callbacks.append(note_collection)
    discord.Client.login = login_and_beat


def main():
    if path := os.environ.get("BENCH_TRACE"):
        trace(Path(path).open("w", buffering=1))  # noqa: SIM115 (open for the process's life)
    profile = cProfile.Profile()
    signal.signal(signal.SIGUSR1, lambda *_: profile.enable())
    signal.signal(signal.SIGUSR2, lambda *_: profile.disable())
    try:
        cli.main()
    finally:
        if path := os.environ.get("BENCH_PROFILE"):
            profile.dump_stats(path)


if __name__ == "__main__":
    main()
