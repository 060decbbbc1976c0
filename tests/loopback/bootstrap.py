"""Runs in the bot's process: points discord.py at the fake, then calls the entry point.

It is run by path and imports nothing from the checkout, so it serves an installed wheel too.
"""

import asyncio
import json
import os
import pkgutil
import runpy
import socket
import sys
import threading

import discord
import yarl

HOST = "127.0.0.1"


def confine_network(ports):
    """Refuse every address but these loopback ports, and every name look-up.

    An audit hook would see more, but it would tax each call in a benchmark.
    """
    allowed = {(HOST, port) for port in ports}

    def guard_address(method):
        def guarded(self, *arguments):
            if arguments[-1] not in allowed:
                raise PermissionError(f"A test process may not reach {arguments[-1]!r}")
            return method(self, *arguments)

        return guarded

    def guard_name(function):
        def guarded(host, *arguments, **options):
            if host not in (HOST, None):
                raise PermissionError(f"A test process may not look up {host!r}")
            return function(host, *arguments, **options)

        return guarded

    for name in ("connect", "connect_ex", "sendto"):
        setattr(socket.socket, name, guard_address(getattr(socket.socket, name)))
    for name in ("getaddrinfo", "gethostbyname", "gethostbyname_ex"):
        setattr(socket, name, guard_name(getattr(socket, name)))


def skip_pauses():
    """Drop the 5 seconds between IDENTIFYs, and most of the 2 after the last GUILD_CREATE."""
    initialise = discord.Client.__init__

    def initialise_impatient(self, *arguments, **options):
        initialise(self, *arguments, **options | {"guild_ready_timeout": 0.05})

    async def identify_at_once(self, shard_id, *, initial=False):
        pass

    discord.Client.__init__ = initialise_impatient
    discord.Client.before_identify_hook = identify_at_once


def announce_when_ready(marker):
    login = discord.Client.login

    async def announce(client):
        await client.wait_until_ready()
        os.write(1, marker.encode())

    async def login_and_announce(self, token):
        await login(self, token)
        self.loopback_announcer = asyncio.create_task(announce(self))

    discord.Client.login = login_and_announce


def exit_with_parent():
    """Standard input closes when the test run ends, however it ends."""

    def watch():
        os.read(0, 1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def main():
    _, encoded_settings, entry_point, *arguments = sys.argv
    settings = json.loads(encoded_settings)
    confine_network(settings["ports"])
    exit_with_parent()
    discord.http.Route.BASE = settings["api_url"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings["gateway_url"])
    announce_when_ready(settings["ready_marker"])
    if not settings["real_pauses"]:
        skip_pauses()

    sys.argv = [entry_point, *arguments]
    if entry_point.endswith(".py"):
        runpy.run_path(entry_point, run_name="__main__")
    else:
        sys.exit(pkgutil.resolve_name(entry_point)())


if __name__ == "__main__":
    main()
