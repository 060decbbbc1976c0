"""A bot process on a fake of Discord: Kitbash with its database, or the floor."""

import asyncio
import contextlib
import io
import tempfile
import time
from pathlib import Path

from bot.settings import Settings
from bot.store.campaigns import Store
from tests.bench.campaigns import Author
from tests.bench.copies import Snapshot, campaign_ids
from tests.bench.table import Table
from tests.loopback import BotProcess, FakeDiscord
from tests.loopback.databases import empty_database
from tests.loopback.interactions import Kind

INSTRUMENTED = Path(__file__).with_name("instrumented.py")
CARD_PAUSE = Settings.edit_pause + 0.15
DEADLINE = 60  # A late reply is a figure to report, not a reason to stop.
STILL_SECONDS = 0.001


class Rig:
    def __init__(self, fake):
        self.fake = fake
        self.bot = None

    @contextlib.asynccontextmanager
    async def _running(self, bot):
        began = time.perf_counter()
        self.bot = await bot.start()
        self.seconds_to_ready = time.perf_counter() - began
        try:
            yield self
        finally:
            with contextlib.redirect_stderr(io.StringIO()):
                await bot.__aexit__()
            if "Traceback" in bot.output:
                raise AssertionError(f"The bot logged an error:\n{bot.output[-6000:]}")

    async def settle(self):
        """Wait out what follows a reply, so that it isn't charged to the next sample."""
        while True:
            await asyncio.sleep(STILL_SECONDS)
            traffic = self.fake.traffic
            calling = traffic.in_flight or time.monotonic() - traffic.last_active < STILL_SECONDS
            if not calling and not self._is_computing():
                return

    def _is_computing(self):
        """Only Linux says. R is running, and D is waiting for the disk."""
        with contextlib.suppress(OSError):
            threads = Path(f"/proc/{self.bot.pid}/task").glob("*/stat")
            return any(one.read_text().rpartition(") ")[2][0] in "RD" for one in threads)
        return False


class Floor(Rig):
    def running(self):
        return self._running(BotProcess.floor(self.fake))

    def add_user(self):
        return self.fake.add_user("Flo", self.fake.add_guild().general)

    async def prepare(self):
        user = self.add_user()
        reply, form = await user.slash("ping"), await user.slash("form")
        self._like = {
            Kind.COMMAND: lambda: user.slash("ping"),
            Kind.COMPONENT: lambda: user.press(reply, "Again"),
            Kind.AUTOCOMPLETE: lambda: user.autocomplete("ping", word="h"),
            Kind.MODAL_SUBMIT: lambda: user.submit(form, {"Name": "Flo"}),
        }

    async def time(self, kind):
        await self.settle()
        return (await self._like[kind]()).seconds


class Stage(Rig):
    def __init__(self, fake, database, store, folder, seed):
        super().__init__(fake)
        self.database, self.store, self.folder, self.seed = database, store, folder, seed
        self._templates = {}

    def running(self, **instruments):
        """The plain `kitbash run`, unless given settings for instrumented.py."""
        bot = BotProcess.kitbash(self.fake, **self.database.for_bot)
        if instruments:
            ports = self.database.for_bot["extra_ports"]
            env = bot.env | instruments
            bot = BotProcess(self.fake, INSTRUMENTED, "run", env=env, extra_ports=ports)
        return self._running(bot)

    async def generate(self, game, size):
        author = Author(self.store, f"{self.seed} {game} {size.name}")
        guild = self.fake.add_guild()
        await author.generate(next(campaign_ids), guild.general, game, size)
        return author, guild

    async def template(self, game, size):
        """A generated campaign, with its tracker posted."""
        if (game, size) not in self._templates:
            author, guild = await self.generate(game, size)
            await Table(self, author.campaign, author.campaign.id, guild).wake()
            recorded = "SELECT 1 FROM cards WHERE campaign = :id"
            async with asyncio.timeout(DEADLINE):
                while not await self.database.run(recorded, id=author.campaign.id):
                    await self.settle()
            self._templates[game, size] = await self.snapshot(author.campaign.id, guild)
        return self._templates[game, size]

    async def snapshot(self, campaign_id, guild):
        return await Snapshot.take(self.store.engine, campaign_id, guild)

    async def copies(self, snapshot, count=1):
        guilds = [self.fake.add_guild() for _ in range(count)]
        return await snapshot.copy(self.store.engine, self.fake, guilds)

    async def tables(self, snapshot, count=1):
        """Fresh copies that the bot has cached."""
        copies = await self.copies(snapshot, count)
        return [await Table(self, snapshot.campaign, c.id, c.guild).wake() for c in copies]


@contextlib.asynccontextmanager
async def empty_stage(seed, database_kind="sqlite"):
    with tempfile.TemporaryDirectory(prefix="kitbash-bench-") as name:
        async with (
            FakeDiscord(deadline=DEADLINE) as fake,
            empty_database(database_kind, Path(name)) as database,
        ):
            store = Store(database.url)
            try:
                await store.open()
                yield Stage(fake, database, store, Path(name), seed)
            finally:
                await store.close()


@contextlib.asynccontextmanager
async def running_floor():
    """On a fake of its own in this same event loop, as a fake holds one application's commands."""
    async with FakeDiscord(deadline=DEADLINE) as fake, Floor(fake).running() as floor:
        await floor.prepare()
        yield floor
