"""The gateway websocket: sessions, shards and resuming."""

import asyncio
import contextlib
from collections import deque

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from .ids import new_id, shard_of
from .world import APPLICATION_ID, BOT_USER

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
AUTHENTICATION_FAILED = 4004
REPLAYABLE_EVENTS = 4096


def _frame(op, data=None):
    return msgspec.json.encode({"op": op, "d": data})


class Connection:
    """One websocket. Frames go through a queue, so that any code can send, in order."""

    def __init__(self, socket, transport):
        self.socket = socket
        self.transport = transport
        self.session = None
        self._outbox = asyncio.Queue()

    def send(self, frame):
        self._outbox.put_nowait(frame)

    async def write_forever(self):
        with contextlib.suppress(ConnectionError):
            while True:
                await self.socket.send_frame(await self._outbox.get(), WSMsgType.TEXT)


class Session:
    """One IDENTIFY of one shard. It outlives a dropped connection, so that it can resume."""

    def __init__(self, shard, shard_count):
        self.id = str(new_id())
        self.shard = shard
        self.shard_count = shard_count
        self.connection = None
        self.dead = False
        self.sequence = 0
        self.recent = deque(maxlen=REPLAYABLE_EVENTS)

    def serves(self, guild):
        return self.shard == (shard_of(guild.id, self.shard_count) if guild else 0)

    def dispatch(self, name, data):
        self.sequence += 1
        frame = msgspec.json.encode({"op": DISPATCH, "t": name, "s": self.sequence, "d": data})
        self.recent.append(frame)
        if self.connection:
            self.connection.send(frame)

    def attach(self, connection):
        self.detach()
        self.connection, connection.session = connection, self

    def detach(self):
        if self.connection:
            self.connection.session = None
        self.connection = None


class Gateway:
    def __init__(self, url, token, guilds):
        self.url = url
        # Who gets an interaction when two processes claim its shard: "one", "alternate" or "both".
        self.rivals = "one"
        self.sessions = {}
        self.identifies = 0
        self.resumes = 0
        self.intents = None
        self.on_process_death = lambda: None
        self.token = token
        self._guilds = guilds
        self._connections = set()
        self._turn = 0
        self._accepting = asyncio.Event()
        self._accepting.set()

    def dispatch(self, guild, name, data):
        """Send an event to the guild's shard, and return the sessions that it went to."""
        sessions = [session for session in self.sessions.values() if session.serves(guild)]
        if len(sessions) > 1 and name == "INTERACTION_CREATE":
            sessions = self._among_rivals(sessions)
        for session in sessions:
            session.dispatch(name, data)
        return sessions

    def _among_rivals(self, sessions):
        candidates = [session for session in sessions if session.connection] or sessions
        self._turn += 1
        return {
            "one": candidates[-1:],
            "alternate": [candidates[self._turn % len(candidates)]],
            "both": sessions,
        }[self.rivals]

    def drop(self, shard=None):
        """Cut the connections. The bot resumes, and is sent what it missed."""
        for session in self._connected(shard):
            session.connection.transport.abort()
            session.detach()

    @contextlib.contextmanager
    def outage(self, shard=None):
        """Cut the connections, and let none resume until the block ends."""
        self._accepting.clear()
        self.drop(shard)
        try:
            yield
        finally:
            self._accepting.set()

    def invalidate(self, shard=None):
        """End the sessions. The bot identifies again, and what it missed is lost."""
        for session in self._connected(shard):
            session.connection.send(_frame(INVALID_SESSION, False))
            session.detach()
            del self.sessions[session.id]

    def close(self):
        self._accepting.set()
        for connection in self._connections:
            connection.transport.abort()

    def _connected(self, shard):
        sessions = self.sessions.values()
        return [each for each in sessions if each.connection and shard in (None, each.shard)]

    async def serve(self, request):
        await self._accepting.wait()
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        connection = Connection(socket, request.transport)
        self._connections.add(connection)
        writer = asyncio.create_task(connection.write_forever())
        connection.send(_frame(HELLO, {"heartbeat_interval": 41_250}))
        try:
            while (frame := await socket.receive()).type is WSMsgType.TEXT:
                await self._receive(connection, msgspec.json.decode(frame.data))
        finally:
            writer.cancel()
            self._connections.discard(connection)
        if connection.session:
            close_code = frame.data if frame.type is WSMsgType.CLOSE else None
            self._hung_up(connection.session, close_code)
        return socket

    def _hung_up(self, session, close_code):
        session.detach()
        if close_code in (None, WSCloseCode.OK, WSCloseCode.GOING_AWAY):
            del self.sessions[session.id]
        # On loopback, only a process that has died hangs up without a word.
        if close_code is None:
            session.dead = True
            self.on_process_death()

    async def _receive(self, connection, frame):
        op, data = frame["op"], frame["d"]
        if op == HEARTBEAT:
            connection.send(_frame(HEARTBEAT_ACK))
        elif op in (IDENTIFY, RESUME) and data["token"] != self.token:
            await connection.socket.close(code=AUTHENTICATION_FAILED)
        elif op == IDENTIFY:
            self.intents = data["intents"]
            self._identify(connection, data.get("shard", (0, 1)))
        elif op == RESUME:
            self._resume(connection, data["session_id"], data["seq"] or 0)

    def _identify(self, connection, shard):
        self.identifies += 1
        session = Session(*shard)
        self.sessions[session.id] = session
        session.attach(connection)
        guilds = [guild for guild in self._guilds if guild.has_bot and session.serves(guild)]
        ready = {
            "v": 10,
            "user": BOT_USER,
            "application": {"id": APPLICATION_ID, "flags": 0},
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": shard,
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            if guild.available:
                session.dispatch("GUILD_CREATE", guild.payload() | {"unavailable": False})

    def _resume(self, connection, session_id, last_seen):
        session = self.sessions.get(session_id)
        if session is None or session.sequence - last_seen > len(session.recent):
            self.sessions.pop(session_id, None)
            connection.send(_frame(INVALID_SESSION, False))
            return
        self.resumes += 1
        session.attach(connection)
        missed = session.sequence - last_seen
        for frame in list(session.recent)[len(session.recent) - missed :]:
            connection.send(frame)
        session.dispatch("RESUMED", {})
