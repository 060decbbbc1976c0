"""Servers, channels, roles, members and files, and their payloads."""

import mimetypes
from dataclasses import dataclass, field

from discord import ChannelType, PermissionOverwrite, Permissions

from .ids import new_id

LONG_AGO = "2024-01-01T00:00:00+00:00"
APPLICATION_ID = "900000000000000001"

MEMBER_PERMISSIONS = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    use_application_commands=True,
    connect=True,
)
BOT_PERMISSIONS = MEMBER_PERMISSIONS | Permissions(pin_messages=True)


def user_payload(user_id, name):
    return {
        "id": str(user_id),
        "username": name.lower(),
        "global_name": name,
        "discriminator": "0",
        "avatar": None,
    }


def member_payload(user, role_ids):
    return {
        "user": user,
        "roles": [str(role_id) for role_id in role_ids],
        "joined_at": LONG_AGO,
        "flags": 0,
        "deaf": False,
        "mute": False,
    }


BOT_USER = user_payload(APPLICATION_ID, "Kitbash") | {"bot": True}
OWNER = user_payload(900000000000000002, "Owner")
APPLICATION = {
    "id": APPLICATION_ID,
    "name": "Kitbash",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": OWNER,
    "verify_key": "",
    "flags": 0,
    # As a new application has it: both kinds of install, and neither adds the bot user.
    "integration_types_config": {
        kind: {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}
        for kind in "01"
    },
}


@dataclass(eq=False)
class Role:
    id: int
    name: str
    permissions: Permissions = field(default_factory=Permissions.none, repr=False)
    mentionable: bool = False

    def payload(self):
        return {
            "id": str(self.id),
            "name": self.name,
            "mentionable": self.mentionable,
            "permissions": str(self.permissions.value),
            "colors": {"primary_color": 0},
        }


@dataclass(eq=False)
class Guild:
    id: int
    name: str
    has_bot: bool = True
    has_app: bool = True  # A server can have the commands without the bot user.
    available: bool = True
    channels: list = field(default_factory=list, repr=False)
    roles: list = field(default_factory=list, repr=False)

    @property
    def general(self):
        return self.channels[0]

    def bot_member(self):
        return member_payload(BOT_USER, [self.id + 1])

    def payload(self):
        everyone = Role(self.id, "@everyone", MEMBER_PERMISSIONS)
        bot_role = Role(self.id + 1, "Kitbash", BOT_PERMISSIONS)
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": OWNER["id"],
            "preferred_locale": "en-US",
            "member_count": 5,
            "roles": [role.payload() for role in (everyone, bot_role, *self.roles)],
            "members": [self.bot_member()],
            "channels": [channel.payload() for channel in self.channels if not channel.parent],
            "threads": [channel.payload() for channel in self.channels if channel.is_active_thread],
        }


@dataclass(eq=False)
class Channel:
    """A server's channel, a thread (it has a parent) or a direct message (no guild)."""

    id: int
    name: str
    type: ChannelType
    guild: Guild | None = None
    parent: "Channel | None" = None
    archived: bool = False
    locked: bool = False
    # By the id of the bot or a member, as {"pin_messages": False}. A thread goes by its parent's.
    overwrites: dict = field(default_factory=dict, repr=False)
    messages_by_id: dict = field(default_factory=dict, repr=False)
    notifications: list = field(default_factory=list, repr=False)

    def permissions_of(self, user_id, in_server):
        permissions = Permissions(in_server.value)
        permissions.update(**(self.parent or self).overwrites.get(user_id, {}))
        return permissions

    @property
    def bot_permissions(self):
        return self.permissions_of(int(APPLICATION_ID), BOT_PERMISSIONS)

    @property
    def is_voice(self):
        return self.type is ChannelType.voice

    @property
    def is_closed_to_bot(self):
        return self.type is ChannelType.private_thread and not self.bot_permissions.manage_threads

    @property
    def is_active_thread(self):
        """The gateway tells the bot of no others."""
        return bool(self.parent) and not self.archived and not self.is_closed_to_bot

    @property
    def messages(self):
        """What the bot has said to everyone in the channel, oldest first."""
        return [message for message in self.history if not message.is_pin_notice]

    @property
    def history(self):
        """The same, with Discord's notices."""
        return [message for message in self.messages_by_id.values() if not message.ephemeral]

    @property
    def pins(self):
        return [message for message in self.messages if message.pinned]

    def payload(self):
        payload = {"id": str(self.id), "type": self.type.value}
        if self.guild is None:
            return payload
        payload |= {"guild_id": str(self.guild.id), "name": self.name}
        if self.is_voice:
            payload |= {"bitrate": 64_000, "user_limit": 0}
        if self.parent is None:
            overwrites = [_overwrite(*each) for each in self.overwrites.items()]
            return payload | {"position": 0, "permission_overwrites": overwrites}
        return payload | {
            "parent_id": str(self.parent.id),
            "owner_id": OWNER["id"],
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": LONG_AGO,
            },
        }


def _overwrite(user_id, changes):
    allow, deny = PermissionOverwrite(**changes).pair()
    return {"id": str(user_id), "type": 1, "allow": str(allow.value), "deny": str(deny.value)}


@dataclass(eq=False)
class Member:
    id: int
    name: str
    roles: list = field(default_factory=list, repr=False)
    manage_server: bool = False
    has_app: bool = False  # They have added the app to their own account.

    @property
    def permissions(self):
        return MEMBER_PERMISSIONS | Permissions(manage_guild=self.manage_server)

    def user_payload(self):
        return user_payload(self.id, self.name)

    def payload(self):
        payload = member_payload(self.user_payload(), (role.id for role in self.roles))
        return payload | {"permissions": str(self.permissions.value)}


@dataclass(eq=False)
class File:
    name: str
    data: bytes = field(repr=False)
    id: int = field(default_factory=new_id, repr=False)


class FileHost:
    """Stands in for Discord's CDN."""

    def __init__(self, url):
        self._url = url
        self.files = {}

    def publish(self, file):
        """Serve the file, and return its attachment payload."""
        self.files[str(file.id)] = file
        url = f"{self._url}/attachments/{file.id}"
        return {
            "id": str(file.id),
            "filename": file.name,
            "size": len(file.data),
            "content_type": mimetypes.guess_type(file.name)[0],
            "url": url,
            "proxy_url": url,
        }
