"""Time `kitbash run` beside a do-nothing discord.py bot, and print the figures as Markdown."""

import argparse
import asyncio
import gc
import secrets
import time
from dataclasses import dataclass, field

from tests.bench.report import Targets, describe_setting, say
from tests.bench.sections import age, footprint, headlines, limits, steps, throughput
from tests.bench.stage import empty_stage
from tests.loopback import databases

SECTIONS = {
    module.__name__.rpartition(".")[2]: module
    for module in (headlines, steps, throughput, footprint, age, limits)
}


@dataclass
class Run:
    sections: list
    only: str
    samples: int | None
    seed: int
    profile: str | None
    database_url: str | None
    targets: Targets = field(default_factory=Targets)

    def stage(self):
        return empty_stage(self.seed, "postgres" if self.database_url else "sqlite")


def read_arguments():
    parser = argparse.ArgumentParser(
        prog="python -m tests.bench",
        description=__doc__,
        epilog="\n".join(f"{name:12}{module.__doc__}" for name, module in SECTIONS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("sections", nargs="*", help="any of those below (default: all)")
    add("--only", default="", metavar="REGEX", help="in headlines, steps and limits: these steps")
    add("--samples", type=int, help="of each step, burst or start (default: the section's own)")
    add("--seed", type=int, default=secrets.randbelow(10**6), help="default: a fresh one")
    add(
        "--profile",
        nargs="?",
        const="usual",
        choices=("usual", "usual-cold", "large", "large-cold"),
        help="profile the bot in headlines, throughput or steps; in steps, at this size",
    )
    add("--database-url", help="a PostgreSQL server on 127.0.0.1, to make scratch databases on")
    run = Run(**vars(parser.parse_args()))
    if unknown := set(run.sections) - set(SECTIONS):
        parser.error(f"no section is called {', '.join(unknown)}")
    if run.database_url and databases.Database(run.database_url).address.host != "127.0.0.1":
        parser.error("--database-url must name PostgreSQL on 127.0.0.1, as .ci/with-postgres does")
    return run


async def measure(run):
    say("# Kitbash benchmark")
    async with run.stage() as stage:
        await describe_setting(stage)
    for name in run.sections or SECTIONS:
        began = time.monotonic()
        await SECTIONS[name].measure(run)
        say(f"_This section took {time.monotonic() - began:.0f} s._")
        gc.collect()
    run.targets.show()


if __name__ == "__main__":
    run = read_arguments()
    databases.SERVER = run.database_url
    # A full collection of the fake's many messages would be charged to whichever bot was replying.
    gc.set_threshold(50_000, 50, 1_000)
    asyncio.run(measure(run))
