"""The registered slash commands."""

from .ids import new_id
from .world import APPLICATION_ID

SUBCOMMAND_TYPES = (1, 2)


class Commands:
    def __init__(self):
        self._by_name = {}

    def payload(self):
        return list(self._by_name.values())

    def replace(self, commands):
        self._by_name = {command["name"]: self._as_stored(command) for command in commands}

    def _as_stored(self, command):
        """Discord fills in some defaults and drops others, so it never echoes what it was sent."""
        previous = self._by_name.get(command["name"])
        permissions = command.get("default_member_permissions")
        return {
            "type": 1,
            "nsfw": False,
            "dm_permission": True,
            "contexts": None,
            **_without_defaults(command),
            "id": previous["id"] if previous else str(new_id()),
            "application_id": APPLICATION_ID,
            "version": str(new_id()),
            "default_member_permissions": None if permissions is None else str(permissions),
            "integration_types": command.get("integration_types") or [0],
        }

    def path_to(self, full_name):
        """The definitions from the top-level command down to the one named, as "item add"."""
        path, choices = [], self._by_name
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


def _without_defaults(definition):
    droppable = ("required", "autocomplete", "options", "choices")
    kept = {key: value for key, value in definition.items() if value or key not in droppable}
    if "options" in kept:
        kept["options"] = [_without_defaults(option) for option in kept["options"]]
    return kept
