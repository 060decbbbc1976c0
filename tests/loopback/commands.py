"""The registered commands, and where Discord offers them."""

from discord import ChannelType

from . import errors
from .errors import ApiError
from .ids import new_id
from .world import APPLICATION_ID

SLASH_COMMAND, USER_COMMAND = 1, 2
SUBCOMMAND_TYPES = (1, 2)
SERVER_INSTALL, USER_INSTALL = 0, 1


class Commands:
    def __init__(self, application):
        self._application = application
        self._by_name = {}

    def payload(self):
        return list(self._by_name.values())

    def replace(self, commands):
        for index, command in enumerate(commands):
            if not set(command.get("integration_types") or ()) <= set(self._installs()):
                # The docs forbid this, but don't say with which error.
                fields = {f"{index}.integration_types": ("UNSUPPORTED", "Not supported")}
                raise ApiError(errors.INVALID_FORM_BODY, fields=fields)
        self._by_name = {command["name"]: self._as_stored(command) for command in commands}

    def _installs(self):
        return [int(kind) for kind in self._application["integration_types_config"]]

    def _as_stored(self, command):
        """Discord fills in some defaults and drops others, so it never echoes what it was sent."""
        previous = self._by_name.get(command["name"])
        permissions = command.get("default_member_permissions")
        return {
            "type": SLASH_COMMAND,
            "description": "",  # Which is all that a context menu's command has.
            "nsfw": False,
            "dm_permission": True,
            "contexts": None,
            **_without_defaults(command),
            "id": previous["id"] if previous else str(new_id()),
            "application_id": APPLICATION_ID,
            "version": str(new_id()),
            "default_member_permissions": None if permissions is None else str(permissions),
            "integration_types": command.get("integration_types") or self._installs(),
        }

    def path_to(self, full_name):
        """The definitions from the top-level command down to the one named, as "item add"."""
        path, choices = [], self._of_type(SLASH_COMMAND)
        for name in full_name.split():
            if name not in choices:
                raise LookupError(f"/{full_name}: no {name!r} among {sorted(choices)}")
            path.append(choices[name])
            choices = {
                option["name"]: option
                for option in path[-1].get("options", ())
                if option["type"] in SUBCOMMAND_TYPES
            }
        if choices:
            raise LookupError(f"/{full_name} needs one of {sorted(choices)}")
        return path

    def on_a_user(self, name):
        """The definition of a command in the menu that a right-click on a member opens."""
        choices = self._of_type(USER_COMMAND)
        if name not in choices:
            raise LookupError(f"No {name!r} among a member's {sorted(choices)}")
        return choices[name]

    def _of_type(self, kind):
        return {name: one for name, one in self._by_name.items() if one["type"] == kind}


def context_of(channel):
    """0 is a server, 1 a direct message with the bot, and 2 any other private channel."""
    return 0 if channel.guild else 1 if channel.type is ChannelType.private else 2


def installs_for(member, channel):
    """The installs that bring the app to this member here, each with its owner's id."""
    installs = {USER_INSTALL: member.id} if member.has_app else {}
    if channel.guild and channel.guild.has_app:
        installs[SERVER_INSTALL] = channel.guild.id
    elif channel.type is ChannelType.private:
        installs[SERVER_INSTALL] = 0
    return installs


def is_offered(command, member, channel):
    is_installed = installs_for(member, channel).keys() & command["integration_types"]
    return bool(is_installed) and context_of(channel) in (command["contexts"] or (0, 1, 2))


def _without_defaults(definition):
    droppable = ("required", "autocomplete", "options", "choices")
    kept = {key: value for key, value in definition.items() if value or key not in droppable}
    if "options" in kept:
        kept["options"] = [_without_defaults(option) for option in kept["options"]]
    return kept
