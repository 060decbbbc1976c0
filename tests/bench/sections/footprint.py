"""Memory and start-up, with few campaigns and with many."""

import asyncio
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from tests.bench.campaigns import SHIT_AND_KIT, USUAL
from tests.bench.report import mb, ms, say, table, times
from tests.bench.sections import throughput
from tests.bench.stage import CARD_PAUSE, DEADLINE, Floor, running_floor
from tests.bench.table import Table
from tests.loopback import FakeDiscord

ACTIVE, STORED = 100, 10_000
TOUCHED = (2_000, 4_000, 6_000)
AT_ONCE = 100
STARTS = 3
MOST_MEMORY = 2
NOISE = 1.15
BOUNDED = 1.05


async def measure(run):
    say("## Memory and start-up")
    await _active(run)
    async with (
        run.stage() as empty,
        run.stage() as full,
        FakeDiscord(deadline=DEADLINE) as fake,
    ):
        count = run.samples or STARTS
        await _command_line(count, Floor(fake), empty)
        async with full.running():
            template = await full.template(SHIT_AND_KIT, USUAL)
        copies = await full.copies(template, STORED)
        for other in (fake, empty.fake):
            for _ in copies:
                other.add_guild()
        rigs = {"Floor": Floor(fake), "Empty database": empty, f"{STORED:,} stored": full}
        await _stored(run, count, rigs)
        await _touched(run, full, template, copies)


async def _active(run):
    async with run.stage() as stage, running_floor() as floor, stage.running():
        tables = await throughput.busy_tables(stage, ACTIVE)
        await throughput.burst(stage, throughput.play, tables)
        await throughput.burst(floor, throughput.ping, [floor.add_user() for _ in tables])
        ours, least = stage.bot.rss(), floor.bot.rss()
    table(
        ("Resident memory, MB", "Kitbash", "Floor", "Ratio"),
        [(f"After {ACTIVE} campaigns play at once", mb(ours), mb(least), times(ours / least))],
    )
    target = f"Memory with {ACTIVE} active: {MOST_MEMORY}× the floor's"
    run.targets.note(target, times(ours / least), ours / least <= MOST_MEMORY)


async def _starts(count, rigs):
    """Median seconds to ready, and bytes resident then, of bots started by turns."""
    seconds, sizes = defaultdict(list), defaultdict(list)
    for _ in range(count):
        for name, rig in rigs.items():
            async with rig.running():
                await rig.fake.quiet(0.1)
                await rig.settle()
                seconds[name].append(rig.seconds_to_ready)
                sizes[name].append(rig.bot.rss())
    return {name: (median(seconds[name]), median(sizes[name])) for name in rigs}


def _seconds_to_run(*command):
    began = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - began


async def _command_line(count, floor, stage):
    python, kitbash = sys.executable, Path(sys.executable).with_name("kitbash")
    pairs = [
        (_seconds_to_run(kitbash, "--help"), _seconds_to_run(python, "-c", "pass"))
        for _ in range(count * 2)
    ]
    helped, bare = map(median, zip(*pairs, strict=True))
    starts = await _starts(count, {"floor": floor, "run": stage})
    ready, least = starts["run"][0], starts["floor"][0]
    table(
        ("Start-up, ms", "Kitbash", "Against", "Its time", "Ratio"),
        [
            ("`kitbash --help`", ms(helped), "`python -c pass`", ms(bare), times(helped / bare)),
            ("`kitbash run` to ready", ms(ready), "The floor", ms(least), times(ready / least)),
        ],
    )


async def _stored(run, count, rigs):
    starts = await _starts(count, rigs)
    say(f"Each in {STORED:,} servers, which discord.py caches. Medians of {count} starts.")
    table(
        ("Bot", "To ready, ms", "Resident, MB"),
        [(name, ms(seconds), mb(size)) for name, (seconds, size) in starts.items()],
    )
    _, (empty, _), (full, _) = starts.values()
    target = f"Start-up with {STORED:,} stored: no longer than empty (to within {NOISE}×)"
    run.targets.note(target, times(full / empty), full / empty <= NOISE)


async def _touched(run, stage, template, copies):
    sizes = {}
    async with stage.running():
        for done in range(0, TOUCHED[-1], AT_ONCE):
            some = copies[done : done + AT_ONCE]
            await asyncio.gather(
                *(Table(stage, template.campaign, one.id, one.guild).wake() for one in some)
            )
            if done + AT_ONCE in TOUCHED:
                await stage.fake.quiet(CARD_PAUSE, within=DEADLINE)
                stage.fake.forget_history()
                sizes[done + AT_ONCE] = stage.bot.rss()
    table(
        ("Campaigns touched, by `/points show`", "Resident, MB"),
        [(f"{count:,}", mb(size)) for count, size in sizes.items()],
    )
    growth = sizes[TOUCHED[-1]] / sizes[TOUCHED[-2]]
    target = f"Memory is bounded: {BOUNDED}× from {TOUCHED[-2]:,} touched to {TOUCHED[-1]:,}"
    run.targets.note(target, times(growth), growth <= BOUNDED)
