"""Runs a bot in a process of its own, against the fake."""

import asyncio
import contextlib
import json
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

BOOTSTRAP = Path(__file__).with_name("bootstrap.py")
FLOOR = Path(__file__).with_name("floor.py")
READY_MARKER = "<loopback: ready>\n"
# Nothing else is passed on: a developer's own token, database or proxy must stay out.
INHERITED_VARIABLES = ("PATH", "LANG", "LC_ALL", "TZ", "LD_LIBRARY_PATH")


class BotExited(AssertionError):
    """The process ended before it was ready."""


class BotProcess:
    """`async with` starts it, waits until it is ready, and kills it at the end.

    `entry_point` is "module:function" or a script's path. In `env`, None unsets a variable.
    `folder` is its home and, unless `cwd` is given, its working folder; it survives restarts.
    It can reach the fake alone, and any `extra_ports` of 127.0.0.1, such as a test database's.
    """

    def __init__(
        self,
        fake,
        entry_point,
        *arguments,
        env=None,
        python=sys.executable,
        cwd=None,
        extra_ports=(),
        real_pauses=False,
        wait=True,
    ):
        self._fake = fake
        self._scratch = tempfile.TemporaryDirectory(prefix="loopback-")
        self.folder = Path(self._scratch.name)
        self.env = {
            **{name: os.environ.get(name) for name in INHERITED_VARIABLES},
            "HOME": self.folder,
            "DISCORD_TOKEN": fake.token,
            **(env or {}),
        }
        settings = {
            "api_url": fake.api_url,
            "gateway_url": fake.gateway.url,
            "ports": [fake.port, *extra_ports],
            "ready_marker": READY_MARKER,
            "real_pauses": real_pauses,
        }
        # -P keeps this folder off the import path; -u keeps output that kill -9 would lose.
        self._command = [python, "-P", "-u", BOOTSTRAP, json.dumps(settings), entry_point]
        self._command += arguments
        self._cwd = cwd or self.folder
        self._wait = wait
        self._process = None
        self._output = bytearray()

    @classmethod
    def floor(cls, fake, **options):
        return cls(fake, FLOOR, **options)

    @classmethod
    def kitbash(
        cls, fake, *, database_url=None, rate_limit=0, shard_count=None, shard_ids=(), **options
    ):
        """`kitbash run`; by default with no rate limit, on `kitbash.db` in its own folder."""
        bot = cls(fake, "bot.cli:main", "run", **options)
        settings = {
            "DATABASE_URL": database_url or f"sqlite+aiosqlite:///{bot.folder / 'kitbash.db'}",
            "KITBASH_RATE_LIMIT": rate_limit,
            "KITBASH_SHARD_COUNT": shard_count,
            "KITBASH_SHARD_IDS": ",".join(map(str, shard_ids)) or None,
        }
        bot.env = settings | bot.env
        return bot

    async def __aenter__(self):
        try:
            return await self.start(wait=self._wait)
        except BaseException:
            await self.__aexit__()
            raise

    async def __aexit__(self, *exception):
        await self.kill()
        self._scratch.cleanup()
        if self.output:
            # pytest shows this only for a test that failed.
            print(f"Output of the bot:\n{self.output}", file=sys.stderr)

    @property
    def output(self):
        """Standard output and error together, from every run so far."""
        return self._output.decode(errors="replace").replace(READY_MARKER, "")

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._process is not None and self._process.returncode is None

    def rss(self):
        """Resident memory, in bytes."""
        status = Path(f"/proc/{self.pid}/status")
        if status.exists():
            kibibytes = status.read_text().partition("VmRSS:")[2].split()[0]
        else:
            kibibytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.pid)])
        return int(kibibytes) * 1024

    async def start(self, *, wait=True):
        if self.running:
            raise RuntimeError("The bot is already running")
        self._run_began_at = len(self._output)
        self._process = await asyncio.create_subprocess_exec(
            *self._command,
            cwd=self._cwd,
            env={name: str(value) for name, value in self.env.items() if value is not None},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self._reader = asyncio.create_task(self._read_output())
        if wait:
            await self.ready()
        return self

    async def _read_output(self):
        while chunk := await self._process.stdout.read(65_536):
            self._output += chunk

    async def ready(self, within=30):
        """Wait until discord.py has every shard and server, and calls `on_ready`."""

        def is_ready():
            return self._output.find(READY_MARKER.encode(), self._run_began_at) >= 0

        await self._fake.until(lambda: is_ready() or self._reader.done(), within)
        if not is_ready():
            raise BotExited(f"The bot exited with {await self.exited()}:\n{self.output}")

    async def exited(self, within=15):
        """Wait for the process to end, and return its exit code."""
        async with asyncio.timeout(within):
            await asyncio.shield(self._reader)
            return await self._process.wait()

    async def stop(self, signal_number=signal.SIGTERM):
        """Send the signal, and return the exit code."""
        if self.running:
            # send_signal() can reap the child behind asyncio's back, and lose its exit code.
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, signal_number)
        return await self.exited() if self._process else None

    async def kill(self):
        return await self.stop(signal.SIGKILL)

    async def restart(self):
        """kill -9, then start again."""
        await self.kill()
        await self.start()
