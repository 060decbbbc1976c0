"""What a game draws for itself. It supplies whatever has no default here."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from bot.rules.core import Event, Viewpoint
from bot.rules.model import Character, Panel, Request, Roll
from bot.ui.drawing.messages import Block, Button, Menu, Message


class GameScreens(Struct, frozen=True):
    welcome: str
    """A sentence for a new character's player."""
    sheet_summary: Callable[[Viewpoint, Character], str]
    sheet_lines: Callable[[Viewpoint, Character], list[str]]
    sheet_buttons: Callable[[Viewpoint, Character], list[Button]]
    cards: Mapping[type, Callable[[Viewpoint, Any], Message]] = {}
    """For a `Peril`, and a `Foe` that takes no turns, if the game has them."""
    own_step: Callable[[Viewpoint, Event], Message] = lambda _, event: Message([event.text])
    """Draws an event whose next step is `NextStep.GAMES_OWN`."""
    under_sheet: Callable[[Viewpoint, Character], Sequence[Block]] = lambda *_: ()
    under_roll: Callable[[Viewpoint, Roll], Sequence[Block]] = lambda *_: ()
    under_build: Callable[[Viewpoint, Request], Sequence[Block]] = lambda *_: ()
    opposition: Callable[[Viewpoint, Panel, Menu], list[Menu]] = lambda _, __, menu: [menu]
    """A roll panel's menus for what the roll is up against, given its menu of difficulties."""
