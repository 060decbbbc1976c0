"""What every move stands on."""

# mypy: implicit-reexport
# ruff: noqa: F401

from bot.rules.core.events import EVERYONE, GMS, Entry, Event, NextStep, Topic
from bot.rules.core.move import Move
from bot.rules.core.names import Ref
from bot.rules.core.options import Given, Options
from bot.rules.core.viewpoint import NOBODY, Actor, Viewpoint
