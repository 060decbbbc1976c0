"""Reading the component trees of messages and modals."""

ACTION_ROW = 1
BUTTON = 2
STRING_SELECT = 3
TEXT_INPUT = 4
TEXT_DISPLAY = 10
THUMBNAIL = 11
LABEL = 18
CHECKBOX = 23
SELECTS = (STRING_SELECT, 5, 6, 7, 8)


def walk(components):
    """Every component, nested ones included, in reading order."""
    for component in components:
        yield component
        if "components" in component:
            yield from walk(component["components"])
        for key in ("accessory", "component"):
            if key in component:
                yield component[key]


def of_type(components, *types):
    return [component for component in walk(components) if component["type"] in types]


def length(components):
    """What counts towards a card's limit: its controls' words, as well as its text."""
    parts = [one for part in walk(components) for one in (part, *part.get("options", ()))]
    keys = ("content", "label", "description", "placeholder")
    return sum(len(part.get(key) or "") for part in parts for key in keys)


def option_value(menu, wanted):
    """The value of the string select's option with this label or value, or None."""
    for option in menu["options"]:
        if wanted in (option["label"], option["value"]):
            return option["value"]
    return None
