"""What each route of Discord's HTTP API does."""

import re
from typing import NamedTuple

from . import access, errors
from .errors import ApiError
from .world import BOT_USER, LONG_AGO


class Route(NamedTuple):
    name: str
    pattern: re.Pattern
    handler: object
    needs_token: bool


_ROUTES = {}


def route(name):
    """Handlers take the fake, the body, the files and the path's parts; None means 204."""
    method, template = name.split()
    pattern = re.compile(re.sub(r"{\w+}", "([^/]+)", template))

    def register(handler):
        needs_token = "{token}" not in template
        _ROUTES.setdefault(method, []).append(Route(name, pattern, handler, needs_token))
        return handler

    return register


def find_route(method, path):
    for candidate in _ROUTES.get(method, ()):
        if match := candidate.pattern.fullmatch(path):
            return candidate, match.groups()
    return Route(f"{method} {path}", None, _not_found, needs_token=False), ()


def _not_found(fake, body, files):
    raise ApiError(status=404)


@route("POST /interactions/{interaction}/{token}/callback")
def answer_interaction(fake, body, files, interaction_id, token):
    return fake.interactions.acknowledge(token, body, files)


@route("POST /webhooks/{application}/{token}")
def follow_up(fake, body, files, application_id, token):
    return fake.interactions.follow_up(token, body, files).payload


@route("GET /webhooks/{application}/{token}/messages/{message}")
def get_reply(fake, body, files, application_id, token, message_id):
    return fake.interactions.find_reply(token, message_id).payload


@route("PATCH /webhooks/{application}/{token}/messages/{message}")
def edit_reply(fake, body, files, application_id, token, message_id):
    return fake.interactions.edit_reply(token, message_id, body, files).payload


@route("DELETE /webhooks/{application}/{token}/messages/{message}")
def delete_reply(fake, body, files, application_id, token, message_id):
    fake.interactions.delete_reply(token, message_id)


@route("GET /users/@me")
def get_bot_user(fake, body, files):
    return BOT_USER


@route("GET /oauth2/applications/@me")
def get_application(fake, body, files):
    return fake.application


@route("GET /users/@me/guilds")
def get_guilds(fake, body, files):
    return [{"id": str(guild.id), "name": guild.name} for guild in fake.guilds if guild.has_bot]


@route("GET /guilds/{guild}")
def get_guild(fake, body, files, guild_id):
    only_on_the_gateway = ("members", "channels", "threads")
    payload = _guild(fake, guild_id).payload()
    return {key: value for key, value in payload.items() if key not in only_on_the_gateway}


@route("GET /guilds/{guild}/members/{user}")
def get_bot_member(fake, body, files, guild_id, user_id):
    return _guild(fake, guild_id).bot_member()


@route("GET /gateway/bot")
def get_gateway(fake, body, files):
    limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
    return {"url": fake.gateway.url, "shards": fake.shard_count, "session_start_limit": limit}


@route("GET /applications/{application}/commands")
def get_commands(fake, body, files, application_id):
    return fake.commands.payload()


@route("PUT /applications/{application}/commands")
def replace_commands(fake, body, files, application_id):
    fake.commands.replace(body)
    return fake.commands.payload()


@route("GET /channels/{channel}")
def get_channel(fake, body, files, channel_id):
    return _channel(fake, channel_id).payload()


@route("GET /channels/{channel}/messages/pins")
def get_pins(fake, body, files, channel_id):
    pins = reversed(_channel(fake, channel_id).pins)
    items = [{"pinned_at": LONG_AGO, "message": message.payload} for message in pins]
    return {"items": items, "has_more": False}


@route("PUT /channels/{channel}/messages/pins/{message}")
def pin(fake, body, files, channel_id, message_id):
    message = _public_message(fake, channel_id, message_id)
    access.require_pinning(message.channel)
    fake.messages.set_pinned(message, True)
    fake.messages.announce_pin(message)


@route("DELETE /channels/{channel}/messages/pins/{message}")
def unpin(fake, body, files, channel_id, message_id):
    fake.messages.set_pinned(_public_message(fake, channel_id, message_id), False)


@route("POST /channels/{channel}/messages")
def send_message(fake, body, files, channel_id):
    channel = _channel(fake, channel_id)
    access.require_posting(channel)
    return fake.messages.send_once(channel, body, files).payload


@route("GET /channels/{channel}/messages")
def get_newest_messages(fake, body, files, channel_id):
    channel = _channel(fake, channel_id)
    readable = channel.history if channel.bot_permissions.read_message_history else []
    return [message.payload for message in reversed(readable[-50:])]


@route("GET /channels/{channel}/messages/{message}")
def get_message(fake, body, files, channel_id, message_id):
    return _public_message(fake, channel_id, message_id).payload


@route("PATCH /channels/{channel}/messages/{message}")
def edit_message(fake, body, files, channel_id, message_id):
    message = _public_message(fake, channel_id, message_id)
    access.require_editing(message.channel)
    return fake.messages.edit(message, body, files).payload


@route("DELETE /channels/{channel}/messages/{message}")
def delete_message(fake, body, files, channel_id, message_id):
    fake.messages.delete(_public_message(fake, channel_id, message_id))


def _guild(fake, guild_id):
    return next(guild for guild in fake.guilds if guild.id == int(guild_id))


def _channel(fake, channel_id):
    channel = fake.channels.get(int(channel_id))
    if channel is None:
        raise ApiError(errors.UNKNOWN_CHANNEL)
    access.require_sight(channel)
    return channel


def _public_message(fake, channel_id, message_id):
    """An ephemeral message can be reached only through an interaction's token."""
    message = fake.messages.find(_channel(fake, channel_id), message_id)
    if message.ephemeral:
        raise ApiError(errors.UNKNOWN_MESSAGE)
    return message
