"""What the bot offers, to hold against what the scenes exercise."""

import importlib
import pkgutil

import cogs
from bot.ui.drawing.controls import CONTROLS
from tests.loopback.commands import SUBCOMMAND_TYPES, USER_COMMAND


def commands(definitions, prefix=""):
    """Each registered command's full name, with the names of its autocompleted options."""
    for definition in definitions:
        name, options = prefix + definition["name"], definition.get("options", ())
        if any(option["type"] in SUBCOMMAND_TYPES for option in options):
            yield from commands(options, f"{name} ")
        else:
            yield name, [option["name"] for option in options if option.get("autocomplete")]


def unexercised(fake, steps):
    for module in pkgutil.iter_modules(cogs.__path__):
        importlib.import_module(f"cogs.{module.name}")  # Actions register on import.
    covered = {step.covers for step in steps}
    registered, missing = fake.commands.payload(), []
    on_users = {one["name"] for one in registered if one["type"] == USER_COMMAND}
    for command, options in commands(registered):
        run = f"right-click {command}" if command in on_users else f"/{command}"
        wanted = [run, *(f"autocomplete /{command} {option}" for option in options)]
        missing += [one for one in wanted if one not in covered]
    for action in CONTROLS:
        if covered.isdisjoint(f"{way} {action}" for way in ("press", "menu", "form")):
            missing.append(f"action {action}")
    return missing
