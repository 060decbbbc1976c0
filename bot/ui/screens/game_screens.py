"""What a game draws for itself. It supplies whatever has no default here."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from bot.rules.basics.text import because
from bot.rules.core import Event, Viewpoint
from bot.rules.model import Character, Foe, Request, Roll
from bot.rules.rolls import checks
from bot.ui.drawing.messages import Block, Button, Message, private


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
    under_story: Callable[[Viewpoint, Character], Sequence[Block]] = lambda *_: ()
    """The buttons of `own_step` that a roll's message keeps when it is rewritten."""
    under_build: Callable[[Viewpoint, Request], Sequence[Block]] = lambda *_: ()
    glance: Callable[[Viewpoint, Character], list[str]] | None = None
    """The sheet in a few lines, for `/table`. By default, all of its lines."""
    state: Callable[[Viewpoint, Character], str] = lambda view, who: view.rules.gear.load(who)
    """A character's load or health, for the GM's list of the party."""
    tending: Callable[[Viewpoint, Character | Foe], Sequence[Block]] = lambda *_: ()
    """What else a GM can do on a character's or a foe's page."""


def fresh_roll(
    view: Viewpoint, roll_id: int, controls: Callable[[Viewpoint, Roll], Sequence[Block]]
) -> Message:
    """A roll as it stands, with the game's controls for it, in private."""
    who, roll = checks.latest(view, roll_id)
    if not view.may_hear(roll.audience):
        view.require_gm("look at that roll")
    text = f"🎲 {who} rolled{because(roll.reason)}: {checks.result(view, roll)}"
    return private(text, *controls(view, roll))
