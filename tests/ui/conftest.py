import asyncio
import logging
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.rules import engine
from bot.store.campaigns import Store
from tests.ui.table import Table, checked


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """A database that the real migrations have made, for each test to copy."""
    path = tmp_path_factory.mktemp("migrated") / "kitbash.db"

    async def migrate():
        store = Store(f"sqlite:///{path}")
        await store.open()
        await store.close()

    with ThreadPoolExecutor(1) as apart:  # from the event loop of the test that asks first
        apart.submit(asyncio.run, migrate()).result()
    return path


@pytest.fixture
async def unseated(tmp_path, migrated, monkeypatch):
    shutil.copy(migrated, tmp_path / "kitbash.db")
    monkeypatch.setattr(engine, "apply", checked(engine.apply))
    table = Table(tmp_path / "kitbash.db")
    yield table
    await table.bot.store.close()


@pytest.fixture
def simcord_bot(unseated):
    return unseated.bot


@pytest.fixture
async def empty(unseated, simcord_env, caplog, request):
    """A server with a GM and two players, and no campaign yet."""
    simcord_env.settle_timeout = 30
    unseated.seat(simcord_env)
    yield unseated
    logged = [*caplog.get_records("setup"), *caplog.get_records("call")]
    ours = [record for record in logged if record.name.startswith(("bot", "cogs"))]
    troubles = [record for record in ours if record.levelno >= logging.WARNING]
    assert bool(troubles) == ("trouble" in request.fixturenames)
    assert not unseated.dice


@pytest.fixture
def trouble():
    """For a test in which the bot must log a warning or an error. In any other, that fails."""


@pytest.fixture
async def table(empty):
    """Shit & Kit: Mira has 4 Kit, and Tobin has nothing."""
    await empty.begin()
    await empty.pack(empty.ada, "rope\ntorch\ndagger\nbelt")
    return empty


@pytest.fixture
async def adventure(empty):
    await empty.begin("open-adventure")
    return empty


@pytest.fixture
async def fight(table):
    """Tobin (0), then Mira (4), on Tobin's turn."""
    await table.gm.run("initiative start")
    return table
