"""What each game draws for itself."""

from collections.abc import Mapping
from typing import Protocol

from bot.rules.model import Character
from bot.rules.view import View
from bot.ui.cards import open_adventure, shit_and_kit
from bot.ui.drawing import Button


class GameCards(Protocol):
    WELCOME: str
    """A sentence for a new character's player."""

    def sheet_summary(self, view: View, who: Character) -> str: ...
    def sheet_lines(self, view: View, who: Character) -> list[str]: ...
    def sheet_buttons(self, view: View, who: Character) -> list[Button]: ...


_GAMES: Mapping[str, GameCards] = {"shit-and-kit": shit_and_kit, "open-adventure": open_adventure}


def cards_of(view: View) -> GameCards:
    return _GAMES[view.rules.key]
