"""The fake as a test sees it: set the scene, inject faults, watch and wait."""

import asyncio
import copy
import functools
import math
import socket
import time

from aiohttp import web
from discord import ChannelType

from .commands import Commands
from .driver import User
from .gateway import Gateway
from .ids import lasting_ids
from .interactions import Interactions
from .messages import Messages
from .traffic import Fault, Traffic
from .web import API_PREFIX, GATEWAY_PATH, serve
from .world import APPLICATION, APPLICATION_ID, Channel, FileHost, Guild, Member, Role

HOST = "127.0.0.1"
POLL_SECONDS = 0.005
LARGEST_REQUEST = 32 * 1024 * 1024


class FakeDiscord:
    """Use with `async with`. `shard_count` is what it recommends to a bot that asks."""

    token = "loopback.fake.token"

    def __init__(self, *, shard_count=1, deadline=3.0):
        self._listener = socket.create_server((HOST, 0))
        self.port = self._listener.getsockname()[1]
        self.api_url = f"http://{HOST}:{self.port}{API_PREFIX}"
        self.shard_count = shard_count
        self.guilds = []
        self.channels = {}
        self.traffic = Traffic()
        self.upload_speed = math.inf  # In bytes a second.
        self.application = copy.deepcopy(APPLICATION)
        self.commands = Commands(self.application)
        self.file_host = FileHost(f"http://{HOST}:{self.port}")
        self.messages = Messages(self.file_host)
        self.gateway = Gateway(f"ws://{HOST}:{self.port}{GATEWAY_PATH}", self.token, self.guilds)
        self.interactions = Interactions(self.gateway, self.messages, deadline)
        # The first is a multiple of every count up to 16, so guild n is on shard n % count.
        self._guild_ids = lasting_ids(720_720 * 300_000)
        self._other_ids = lasting_ids(720_720 * 310_000)

    async def __aenter__(self):
        server = web.Server(
            functools.partial(serve, self), request_factory=_roomy_request, access_log=None
        )
        self._runner = web.ServerRunner(server, shutdown_timeout=0.1)
        await self._runner.setup()
        # A burst opens a connection per reply, and one that overflows the backlog waits a second.
        await web.SockSite(self._runner, self._listener, backlog=4096).start()
        return self

    async def __aexit__(self, *exception):
        self.gateway.close()
        await self._runner.cleanup()

    def add_guild(self, name="Guild"):
        """A server with the bot in it and one channel, `general`."""
        guild = Guild(next(self._guild_ids), name)
        self.guilds.append(guild)
        self._new_channel("general", ChannelType.text, guild)
        self.gateway.dispatch(guild, "GUILD_CREATE", guild.payload())
        return guild

    def remove_app(self, guild):
        """Take away the commands as well as the bot."""
        guild.has_app = False
        self.remove_guild(guild)

    def remove_guild(self, guild, *, unavailable=False):
        """Kick the bot or, with `unavailable`, begin an outage of that server."""
        event = {"id": str(guild.id)}
        if unavailable:
            guild.available = False
            event["unavailable"] = True
        else:
            guild.has_bot = False
        self.gateway.dispatch(guild, "GUILD_DELETE", event)

    def restore_guild(self, guild):
        """Invite the bot back, or end the outage."""
        after_outage = {"unavailable": False} if guild.has_bot else {}
        guild.has_bot = guild.available = True
        self.gateway.dispatch(guild, "GUILD_CREATE", guild.payload() | after_outage)

    def add_channel(self, guild, name="channel", *, kind=ChannelType.text):
        channel = self._new_channel(name, kind, guild)
        self.gateway.dispatch(guild, "CHANNEL_CREATE", channel.payload())
        return channel

    def add_thread(self, parent, name="thread", *, private=False, archived=False, locked=False):
        """The bot has not been invited to a private one."""
        kind = ChannelType.private_thread if private else ChannelType.public_thread
        thread = self._new_channel(name, kind, parent.guild, parent)
        thread.archived, thread.locked = archived, locked
        if thread.is_active_thread:
            event = thread.payload() | {"newly_created": True}
            self.gateway.dispatch(parent.guild, "THREAD_CREATE", event)
        return thread

    def add_direct_messages(self, *, with_bot=True):
        return self._new_channel("direct", ChannelType.private if with_bot else ChannelType.group)

    def permit(self, channel, user=None, **permissions):
        """Allow or deny things to a user or, by default, to the bot: `pin_messages=False`."""
        channel.overwrites[user.id if user else int(APPLICATION_ID)] = permissions
        self.gateway.dispatch(channel.guild, "CHANNEL_UPDATE", channel.payload())

    def remove_channel(self, channel):
        del self.channels[channel.id]
        channel.guild.channels.remove(channel)
        name = "THREAD_DELETE" if channel.parent else "CHANNEL_DELETE"
        self.gateway.dispatch(channel.guild, name, channel.payload())

    def _new_channel(self, name, kind, guild=None, parent=None):
        channel = Channel(next(self._other_ids), name, kind, guild, parent)
        self.channels[channel.id] = channel
        if guild:
            guild.channels.append(channel)
        return channel

    def add_role(self, guild, name, *, mentionable=False):
        role = Role(next(self._other_ids), name, mentionable=mentionable)
        guild.roles.append(role)
        event = {"guild_id": str(guild.id), "role": role.payload()}
        self.gateway.dispatch(guild, "GUILD_ROLE_CREATE", event)
        return role

    def add_user(self, name, channel, *, roles=(), **traits):
        return User(self, Member(next(self._other_ids), name, list(roles), **traits), channel)

    def fail(self, method, path, status=None, *, code=0, times=1, after_effect=False, **error):
        """Answer the next calls that match, as ("PATCH", "/channels/*"), with an error.

        With `after_effect` the call takes effect all the same. A 429 takes `retry_after`, and
        a 400 `fields`.
        """
        error |= {"status": status, "code": code}
        return self._inject(Fault(method, path, times, error=error, after_effect=after_effect))

    def delay(self, method, path, seconds, *, times=1, after_effect=False):
        """Hold the next calls that match, before they take effect or after."""
        return self._inject(Fault(method, path, times, delay=seconds, after_effect=after_effect))

    def _inject(self, fault):
        self.traffic.faults.append(fault)
        return fault

    def calls(self, method="*", path="*"):
        return [call for call in self.traffic.log if call.matches(method, path)]

    def forget_history(self):
        """Start the call log and counts afresh, and expire the tokens of past interactions."""
        self.traffic.log.clear()
        self.traffic.counts.clear()
        self.interactions.answered.clear()

    async def until(self, condition, within=10):
        """Wait until `condition()` is true, and return its value."""
        give_up_at = time.monotonic() + within
        while not (value := condition()):
            if time.monotonic() > give_up_at:
                raise TimeoutError(f"Still false after {within} s; last calls: {self.calls()[-3:]}")
            await asyncio.sleep(POLL_SECONDS)
        return value

    async def quiet(self, seconds=0.1, within=10):
        """Wait until nothing is unanswered and the bot has made no call for `seconds`."""
        started = time.monotonic()

        def is_quiet():
            busy = self.traffic.in_flight or self.interactions.waiting
            return not busy and time.monotonic() - max(started, self.traffic.last_active) > seconds

        await self.until(is_quiet, within + seconds)


def _roomy_request(*arguments):
    loop = asyncio.get_running_loop()
    return web.BaseRequest(*arguments, loop, client_max_size=LARGEST_REQUEST)
