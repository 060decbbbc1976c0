"""Markdown on standard output, and the targets that the run has met or missed."""

import os
import platform
import re
import sqlite3
import statistics
import subprocess
import time
from importlib.metadata import version
from pathlib import Path

LIBRARIES = ("discord.py", "SQLAlchemy", "aiosqlite", "msgspec")


def ms(seconds):
    return f"{seconds * 1000:,.2f}"


def mb(size):
    return f"{size / 1e6:,.1f}"


def times(ratio):
    return f"{ratio:.2f}×"


def verdict(met):
    return "met" if met else "**missed**"


def say(text):
    print(text, end="\n\n", flush=True)


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    say("\n".join(f"| {' | '.join(map(str, line))} |" for line in lines))


class Targets:
    def __init__(self):
        self._rows = []

    def note(self, target, measured, met):
        self._rows.append((met, target, measured))

    def show(self):
        if self._rows:
            say("## Targets")
            missed_first = sorted(self._rows, key=lambda row: row[0])
            table(("Target", "Measured", ""), [(*row, verdict(met)) for met, *row in missed_first])


async def describe_setting(stage):
    if stage.database.file:
        database = f"SQLite {sqlite3.sqlite_version}; a 4 KB append and fsync in its folder takes "
        database += f"{ms(_fsync_seconds(stage.folder))} ms"
    else:
        [(release,)] = await stage.database.run("SHOW server_version")
        database = f"PostgreSQL {release}, asyncpg {version('asyncpg')}"
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    libraries = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    rows = {
        "Seed": stage.seed,
        "Commit": _commit(),
        "Hardware": f"{_processor()}, {os.cpu_count()} cores, {memory / 2**30:.1f} GiB",
        "Load average at the start": f"{os.getloadavg()[0]:.1f}",
        "System": platform.platform(),
        "Versions": f"Python {platform.python_version()}, {libraries}",
        "Database": database,
    }
    table(("Run", ""), rows.items())


def _processor():
    info = Path("/proc/cpuinfo")
    named = info.exists() and re.search(r"model name\s*: (.*)", info.read_text())
    return named[1] if named else platform.machine()


def _commit():
    try:
        command = ["git", "describe", "--always", "--dirty"]
        return subprocess.check_output(command, cwd=Path(__file__).parent, text=True).strip()
    except (OSError, subprocess.CalledProcessError):
        return "unknown"


def _fsync_seconds(folder):
    samples = []
    with (folder / "fsync").open("wb", buffering=0) as file:
        for _ in range(50):
            began = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            samples.append(time.perf_counter() - began)
    return statistics.median(samples)
