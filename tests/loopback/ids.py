"""Snowflakes."""

import itertools
import time

DISCORD_EPOCH_MS = 1_420_070_400_000
TIMESTAMP_SHIFT = 22

_serials = itertools.count()


def new_id():
    """An id dated now: discord.py reads the age of an interaction or message from it."""
    milliseconds = time.time_ns() // 1_000_000 - DISCORD_EPOCH_MS
    return milliseconds << TIMESTAMP_SHIFT | next(_serials) % (1 << TIMESTAMP_SHIFT)


def lasting_ids(first):
    """The same ids in every run, so a database can outlive the fake that filled it."""
    return (number << TIMESTAMP_SHIFT for number in itertools.count(first))


def shard_of(guild_id, shard_count):
    return (guild_id >> TIMESTAMP_SHIFT) % shard_count
