"""Empty databases of both kinds, and ways to look into them and to make them misbehave."""

import asyncio
import os
import secrets
import shutil
import subprocess
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from sqlalchemy import NullPool, text
from sqlalchemy.ext.asyncio import create_async_engine

from bot.store import backups, documents
from bot.store.database import file_of, read_url

SERVER = os.environ.get("KITBASH_TEST_POSTGRES")
needs_postgres = pytest.mark.skipif(not SERVER, reason="KITBASH_TEST_POSTGRES is not set")
KINDS = ["sqlite", pytest.param("postgres", marks=needs_postgres)]


class Database:
    def __init__(self, url):
        self.address = read_url(url)
        self.url = self.address.render_as_string(hide_password=False)
        self.file = file_of(self.address)
        self._engine = create_async_engine(
            self.address, poolclass=NullPool, isolation_level="AUTOCOMMIT"
        )

    @property
    def for_bot(self):
        """The arguments that put `BotProcess.kitbash` on this database."""
        return {"database_url": self.url, "extra_ports": [] if self.file else [self.address.port]}

    async def run(self, sql, **values):
        async with self._engine.connect() as connection:
            result = await connection.execute(text(sql), values)
            return result.all() if result.returns_rows else None

    async def campaign_in(self, channel):
        [row] = await self.run(
            "SELECT format, document FROM states JOIN channels USING (campaign) "
            "WHERE channels.id = :channel ORDER BY revision DESC LIMIT 1",
            channel=channel,
        )
        return documents.decode(*row)

    async def journal(self, campaign):
        return await self.run(
            "SELECT * FROM journal WHERE campaign = :id ORDER BY revision, position", id=campaign
        )

    @asynccontextmanager
    async def stalled(self, blocker="LOCK TABLE journal IN EXCLUSIVE MODE"):
        """Writers wait until the block ends. On PostgreSQL, `blocker` is what they wait for."""
        async with self._engine.connect() as connection:
            for statement in ["BEGIN IMMEDIATE"] if self.file else ["BEGIN", blocker]:
                await connection.exec_driver_sql(statement)
            try:
                yield
            finally:
                await connection.exec_driver_sql("ROLLBACK")

    @asynccontextmanager
    async def restored_afterwards(self):
        """Back up now, and restore as the manual says when the block ends. Stop the bot first."""
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder) / "backup"
            if self.file:
                backups.copy(self.file, copy)
                yield
                self._replace_file(copy)
            else:
                await self._run_tool("pg_dump", "--format=custom", f"--file={copy}")
                yield
                await self._run_tool("pg_restore", "--clean", copy)

    def _replace_file(self, copy):
        for suffix in ("-wal", "-shm"):
            Path(f"{self.file}{suffix}").unlink(missing_ok=True)
        shutil.copy(copy, self.file)

    async def _run_tool(self, tool, *arguments):
        url = self.address.set(drivername="postgresql").render_as_string(hide_password=False)
        await asyncio.to_thread(subprocess.run, [tool, f"--dbname={url}", *arguments], check=True)

    async def blocked_sessions(self):
        [(count,)] = await self.run(
            "SELECT count(*) FROM pg_stat_activity "
            "WHERE datname = current_database() AND wait_event_type = 'Lock'"
        )
        return count

    async def drop_connections(self):
        """As a restart of the server would. It returns how many there were."""
        dropped = await self.run(
            "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid != pg_backend_pid()"
        )
        return len(dropped)


@pytest.fixture(name="database", params=KINDS)
async def each_database(request, tmp_path):
    async with empty_database(request.param, tmp_path) as database:
        yield database


@asynccontextmanager
async def empty_database(kind, folder):
    if kind == "sqlite":
        yield Database(f"sqlite:///{folder / 'kitbash.db'}")
        return
    server, name = Database(SERVER), f"kitbash_test_{secrets.token_hex(6)}"
    await server.run(f"CREATE DATABASE {name}")
    try:
        yield Database(server.address.set(database=name))
    finally:
        await server.run(f"DROP DATABASE {name} WITH (FORCE)")
