"""Turns what a user types or picks into the `data` of an interaction.

Whatever Discord's own client would not let a user send raises an error in the test.
"""

from . import components
from .world import Channel, File, Member, Role

PLAIN_OPTION_TYPES = {3: str, 4: int, 5: bool, 10: int | float}


class Resolved:
    """Collects the users, roles, channels and files that an interaction names by id."""

    def __init__(self, file_host, sender):
        self._sender = sender
        self._file_host = file_host
        self.payload = {}

    def add(self, thing):
        match getattr(thing, "member", thing):
            case Member() as member:
                partial = {key: value for key, value in member.payload().items() if key != "user"}
                entries = {"users": member.user_payload(), "members": partial}
            case Role():
                entries = {"roles": thing.payload()}
            case Channel():
                may = thing.permissions_of(self._sender.id, self._sender.permissions)
                entries = {"channels": thing.payload() | {"permissions": str(may.value)}}
            case File():
                entries = {"attachments": self._file_host.publish(thing)}
            case _:
                raise TypeError(f"{thing!r} is not a user, role, channel or file")
        for kind, payload in entries.items():
            self.payload.setdefault(kind, {})[str(thing.id)] = payload
        return str(thing.id)


def command_data(path, values, resolved, focused=None):
    """`path` runs from the top-level command to the subcommand; `focused` is being typed."""
    definitions = {option["name"]: option for option in path[-1].get("options", ())}
    if unknown := values.keys() - definitions.keys():
        raise LookupError(f"No option {sorted(unknown)} among {list(definitions)}")
    if focused is None:
        required = {name for name, option in definitions.items() if option.get("required")}
        if missing := required - values.keys():
            raise LookupError(f"Missing required options: {sorted(missing)}")
    elif not definitions[focused].get("autocomplete"):
        raise LookupError(f"The option {focused!r} has no autocomplete")

    options = []
    for name, value in values.items():
        option = {"name": name, "type": definitions[name]["type"]}
        if name == focused:
            option |= {"value": str(value), "focused": True}
        else:
            option["value"] = _option_value(definitions[name], value, resolved)
        options.append(option)
    for level in reversed(path[1:]):
        options = [{"name": level["name"], "type": level["type"], "options": options}]
    return {"id": path[0]["id"], "name": path[0]["name"], "type": 1, "options": options}


def user_command_data(definition, user, resolved):
    named = {key: definition[key] for key in ("id", "name", "type")}
    return named | {"target_id": resolved.add(user)}


def _option_value(definition, value, resolved):
    if (kinds := definition.get("channel_types")) and value.type.value not in kinds:
        raise LookupError(f"The option {definition['name']!r} doesn't offer {value!r}")
    if definition["type"] not in PLAIN_OPTION_TYPES:
        return resolved.add(value)
    if choices := definition.get("choices"):
        for choice in choices:
            if value in (choice["name"], choice["value"]):
                return choice["value"]
        raise LookupError(f"{value!r} is not among {choices}")
    if not isinstance(value, PLAIN_OPTION_TYPES[definition["type"]]):
        raise TypeError(f"The option {definition['name']!r} can't take {value!r}")
    return value


def press_data(message, label, nth):
    buttons = [
        button
        for button in components.of_type(message.components, components.BUTTON)
        if label in (button.get("label"), button.get("custom_id")) and not button.get("disabled")
    ]
    if len(buttons) <= nth:
        raise LookupError(f"No enabled button {label!r} on {message!r}")
    return {"component_type": components.BUTTON, "custom_id": buttons[nth]["custom_id"]}


def select_data(message, values, menu_name, resolved):
    values = _as_list(values)
    for menu in components.of_type(message.components, *components.SELECTS):
        is_named = menu_name is None or menu_name in (menu.get("placeholder"), menu["custom_id"])
        if is_named and not menu.get("disabled") and _offers(menu, values):
            return {
                "component_type": menu["type"],
                "custom_id": menu["custom_id"],
                "values": _picked(menu, values, resolved),
            }
    raise LookupError(f"No enabled menu offers {values} on {message!r}")


def modal_data(modal, values, resolved):
    """Fields are named by label or `custom_id`; those left out keep what the modal showed."""
    unused = dict(values)
    rows = []
    for row in modal["components"]:
        if row["type"] == components.LABEL:
            field = _filled(row["component"], row["label"], unused, resolved)
            rows.append({"type": components.LABEL, "component": field})
        elif row["type"] == components.ACTION_ROW:
            fields = [_filled(each, each["label"], unused, resolved) for each in row["components"]]
            rows.append({"type": components.ACTION_ROW, "components": fields})
        else:
            rows.append({"type": row["type"]})
    if unused:
        labels = [part["label"] for part in components.walk(modal["components"]) if "label" in part]
        raise LookupError(f"No field {list(unused)} among {labels}")
    return {"custom_id": modal["custom_id"], "components": rows}


def _filled(field, label, unused, resolved):
    value = unused.pop(label if label in unused else field["custom_id"], None)
    filled = {"type": field["type"], "custom_id": field["custom_id"]}
    if field["type"] == components.TEXT_INPUT:
        return filled | {"value": (field.get("value") or "") if value is None else str(value)}
    if field["type"] == components.CHECKBOX:
        return filled | {"value": field.get("default", False) if value is None else value}
    if value is None:
        defaults = [option["value"] for option in field.get("options", ()) if option.get("default")]
        return filled | {"values": defaults}
    if not _offers(field, _as_list(value)):
        raise LookupError(f"The field {label!r} does not offer {value!r}")
    return filled | {"values": _picked(field, _as_list(value), resolved)}


def _as_list(values):
    return list(values) if isinstance(values, list | tuple) else [values]


def _offers(menu, values):
    if "options" in menu:
        return all(components.option_value(menu, value) is not None for value in values)
    return not any(isinstance(value, str) for value in values)


def _picked(menu, values, resolved):
    if len(values) > menu.get("max_values", 1):
        raise LookupError(f"The menu {menu['custom_id']!r} doesn't take {len(values)} values")
    if "options" in menu:
        return [components.option_value(menu, value) for value in values]
    return [resolved.add(value) for value in values]
