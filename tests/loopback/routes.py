"""What each route of Discord's HTTP API does."""

import re
from typing import NamedTuple

from . import errors
from .errors import ApiError
from .world import APPLICATION, BOT_USER, LONG_AGO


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
    return APPLICATION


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
    fake.messages.set_pinned(_public_message(fake, channel_id, message_id), True)


@route("DELETE /channels/{channel}/messages/pins/{message}")
def unpin(fake, body, files, channel_id, message_id):
    fake.messages.set_pinned(_public_message(fake, channel_id, message_id), False)


@route("POST /channels/{channel}/messages")
def send_message(fake, body, files, channel_id):
    return fake.messages.send_once(_channel(fake, channel_id), body, files).payload


@route("GET /channels/{channel}/messages/{message}")
def get_message(fake, body, files, channel_id, message_id):
    return _public_message(fake, channel_id, message_id).payload


@route("PATCH /channels/{channel}/messages/{message}")
def edit_message(fake, body, files, channel_id, message_id):
    return fake.messages.edit(_public_message(fake, channel_id, message_id), body, files).payload


@route("DELETE /channels/{channel}/messages/{message}")
def delete_message(fake, body, files, channel_id, message_id):
    fake.messages.delete(_public_message(fake, channel_id, message_id))


def _channel(fake, channel_id):
    channel = fake.channels.get(int(channel_id))
    if channel is None:
        raise ApiError(errors.UNKNOWN_CHANNEL)
    if channel.guild and not channel.guild.has_bot:
        raise ApiError(errors.MISSING_ACCESS)
    return channel


def _public_message(fake, channel_id, message_id):
    """An ephemeral message can be reached only through an interaction's token."""
    message = fake.messages.find(_channel(fake, channel_id), message_id)
    if message.ephemeral:
        raise ApiError(errors.UNKNOWN_MESSAGE)
    return message
