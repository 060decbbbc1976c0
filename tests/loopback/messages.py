"""The messages that the bot has sent."""

import copy
import re
from datetime import UTC, datetime
from typing import NamedTuple

from . import components
from .errors import INVALID_FORM_BODY, UNKNOWN_MESSAGE, ApiError
from .ids import new_id
from .world import BOT_USER

EPHEMERAL = 1 << 6
LOADING = 1 << 7
COMPONENTS_V2 = 1 << 15
PIN_NOTICE = 6
CONTENT_CHARACTERS, CARD_CHARACTERS, CARD_COMPONENTS = 2000, 4000, 40
MENTIONS = {"users": re.compile(r"<@!?(\d+)>"), "roles": re.compile(r"<@&(\d+)>")}


class Notification(NamedTuple):
    """Only a new, public message gives one. It shows the content, of which a card has none."""

    mentioned: set  # The ids of users and roles.
    text: str


class Message:
    """A message as it is now; it follows the bot's edits, which a `snapshot()` does not."""

    def __init__(self, channel, payload, visible_to):
        self.id = int(payload["id"])
        self.channel = channel
        # Replaced on each change, never mutated, so that snapshots can share it.
        self.payload = payload
        self.visible_to = visible_to
        self.replies_to = None  # The message whose press it answers.
        self.files = []
        self.edits = 0
        self.deleted = False

    def snapshot(self):
        return copy.copy(self)

    @property
    def content(self):
        return self.payload["content"]

    @property
    def embeds(self):
        return self.payload["embeds"]

    @property
    def components(self):
        return self.payload["components"]

    @property
    def flags(self):
        return self.payload["flags"]

    @property
    def pinned(self):
        return self.payload["pinned"]

    @property
    def ephemeral(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def is_pin_notice(self):
        return self.payload["type"] == PIN_NOTICE

    @property
    def replies_to_nothing(self):
        """Whether others see it as a reply to a message that is missing."""
        return bool(self.replies_to and self.replies_to.ephemeral and not self.ephemeral)

    @property
    def loading(self):
        return bool(self.flags & LOADING)

    @property
    def buttons(self):
        """The labels of the buttons."""
        buttons = components.of_type(self.components, components.BUTTON)
        return [button.get("label", "") for button in buttons]

    @property
    def thumbnails(self):
        """The addresses of the pictures."""
        pictures = components.of_type(self.components, components.THUMBNAIL)
        return [picture["media"]["url"] for picture in pictures]

    @property
    def text(self):
        """Content, embeds and text displays together."""
        parts = [self.content]
        for embed in self.embeds:
            parts += _embed_text(embed)
        displays = components.of_type(self.components, components.TEXT_DISPLAY)
        parts += [display["content"] for display in displays]
        return "\n".join(filter(None, parts))

    def __repr__(self):
        return f"<Message {self.text!r} buttons={self.buttons} ephemeral={self.ephemeral}>"


def _embed_text(embed):
    yield embed.get("author", {}).get("name")
    yield embed.get("title")
    yield embed.get("description")
    for field in embed.get("fields", ()):
        yield field["name"]
        yield field["value"]
    yield embed.get("footer", {}).get("text")


def _mentioned(text, allowed):
    allowed = {"parse": MENTIONS} if allowed is None else allowed
    return {
        int(id)
        for kind, pattern in MENTIONS.items()
        for id in pattern.findall(text)
        if kind in allowed.get("parse", ()) or id in map(str, allowed.get(kind, ()))
    }


def _require_fit(body):
    parts = body.get("components") or []
    sizes = (
        ("content", "characters", len(body.get("content") or ""), CONTENT_CHARACTERS),
        ("components", "characters", components.length(parts), CARD_CHARACTERS),
        ("components", "components", len(list(components.walk(parts))), CARD_COMPONENTS),
    )
    is_card = (body.get("flags") or 0) & COMPONENTS_V2
    for field, unit, size, most in sizes if is_card else sizes[:1]:
        if size > most:
            fault = ("BASE_TYPE_MAX_LENGTH", f"Must be {most} {unit} or fewer, not {size}.")
            raise ApiError(INVALID_FORM_BODY, fields={field: fault})


class Messages:
    """Creates, finds and changes messages, each of which is kept in its channel."""

    def __init__(self, file_host):
        self._file_host = file_host
        self._by_nonce = {}

    def create(self, channel, body, files=(), *, origin=None, user_id=None):
        """`origin` holds the fields that tie a reply to the interaction of `user_id`."""
        _require_fit(body)
        flags = body.get("flags") or 0
        payload = {
            "id": str(new_id()),
            "channel_id": str(channel.id),
            "type": 0,
            "author": BOT_USER,
            "content": body.get("content") or "",
            "embeds": body.get("embeds") or [],
            "components": body.get("components") or [],
            "attachments": [self._file_host.publish(file) for file in files],
            "flags": flags,
            "pinned": False,
            "timestamp": datetime.now(UTC).isoformat(),
            "edited_timestamp": None,
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "tts": False,
            **(origin or {}),
        }
        message = Message(channel, payload, user_id if flags & EPHEMERAL else None)
        message.files = list(files)
        channel.messages_by_id[message.id] = message
        channel.archived &= message.ephemeral
        mentioned = _mentioned(message.text, body.get("allowed_mentions"))
        if mentioned and not message.ephemeral:
            channel.notifications.append(Notification(mentioned, message.content))
        return message

    def send_once(self, channel, body, files):
        """discord.py gives each send a nonce, so that its retry after a 5xx posts nothing more."""
        if not body.get("enforce_nonce"):
            return self.create(channel, body, files)
        if body["nonce"] not in self._by_nonce:
            self._by_nonce[body["nonce"]] = self.create(channel, body, files)
        return self._by_nonce[body["nonce"]]

    def find(self, channel, message_id):
        try:
            return channel.messages_by_id[int(message_id)]
        except KeyError:
            raise ApiError(UNKNOWN_MESSAGE) from None

    def edit(self, message, body, files=()):
        # An edit can turn Components V2 on but never off, and can't change who sees the message.
        flags = message.flags & ~LOADING | (body.get("flags") or 0) & COMPONENTS_V2
        _require_fit(body | {"flags": flags})
        changes = {"flags": flags, "edited_timestamp": datetime.now(UTC).isoformat()}
        for key, empty in (("content", ""), ("embeds", []), ("components", [])):
            if key in body:
                changes[key] = body[key] or empty
        if "attachments" in body:
            kept_ids = {str(attachment["id"]) for attachment in body["attachments"] or ()}
            message.files = [file for file in message.files if str(file.id) in kept_ids]
        message.files = [*message.files, *files]
        changes["attachments"] = [self._file_host.publish(file) for file in message.files]
        message.payload = message.payload | changes
        message.edits += 1
        return message

    def set_pinned(self, message, pinned):
        message.payload = message.payload | {"pinned": pinned}

    def announce_pin(self, message):
        pinned = {"message_id": str(message.id), "channel_id": str(message.channel.id)}
        self.create(message.channel, {}, origin={"type": PIN_NOTICE, "message_reference": pinned})

    def delete(self, message):
        message.channel.messages_by_id.pop(message.id).deleted = True
