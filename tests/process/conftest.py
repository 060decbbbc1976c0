"""Starting a bot takes a second or two, so tests that leave it running share one."""

import discord
import pytest
import pytest_asyncio

from tests.loopback import BotProcess
from tests.loopback.databases import empty_database
from tests.process.table import Table, patient_discord


@pytest.fixture
async def fake():
    async with patient_discord() as fake:
        yield fake


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_bot(tmp_path_factory):
    async with (
        patient_discord() as fake,
        empty_database("sqlite", tmp_path_factory.mktemp("shared")) as database,
        BotProcess.kitbash(fake, **database.for_bot) as bot,
    ):
        yield fake, database, bot


@pytest_asyncio.fixture(loop_scope="module")
async def shared_table(shared_bot):
    fake, database, _ = shared_bot
    yield await Table(fake, database).begin()
    fake.traffic.faults.clear()


@pytest.fixture
def calling_the_fake(fake, monkeypatch):
    """For a client in the test's own process, which logs in but opens no gateway."""
    monkeypatch.setattr(discord.http.Route, "BASE", fake.api_url)
