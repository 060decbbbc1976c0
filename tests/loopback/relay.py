"""A network between the bot and a test's PostgreSQL server, which fails when told to."""

import asyncio
from contextlib import asynccontextmanager, suppress

from .databases import Database
from .server import HOST


class Relay:
    """`at_commit` strikes the next COMMIT: "lose request", "lose answer" or "go silent"."""

    def __init__(self, database):
        self._target = database.address
        self._transports = []
        self.at_commit = None
        self.down = False

    @classmethod
    @asynccontextmanager
    async def to(cls, database):
        relay = cls(database)
        async with await asyncio.start_server(relay._serve, HOST, 0) as server:
            port = server.sockets[0].getsockname()[1]
            # Without TLS, so that a COMMIT can be recognised.
            relay.database = Database(relay._target.set(port=port, query={"ssl": "disable"}))
            try:
                yield relay
            finally:
                relay.go_down()

    def go_down(self):
        self.down = True
        for transport in self._transports:
            transport.abort()

    async def _serve(self, from_bot, to_bot):
        if self.down:
            return to_bot.transport.abort()
        from_server, to_server = await asyncio.open_connection(HOST, self._target.port)
        self._transports += [to_bot.transport, to_server.transport]
        answers = asyncio.create_task(_copy(from_server, to_bot))
        with suppress(ConnectionError):
            while data := await from_bot.read(65_536):
                fault = self.at_commit if b"COMMIT" in data else None
                if fault:
                    self.at_commit = None
                    answers.cancel()
                    await _strike(fault, data, from_bot, from_server, to_server)
                    break
                to_server.write(data)
        answers.cancel()
        to_server.close()
        return to_bot.close()


async def _strike(fault, commit, from_bot, from_server, to_server):
    if fault != "lose request":
        to_server.write(commit)
        await asyncio.sleep(0)  # the cancelled reader lets go first
        await from_server.read(1)
    if fault == "go silent":
        await from_bot.read()


async def _copy(reader, writer):
    with suppress(ConnectionError):
        while data := await reader.read(65_536):
            writer.write(data)
    writer.close()
