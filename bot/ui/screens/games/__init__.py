"""What each game draws for itself."""

from collections.abc import Mapping
from typing import Protocol

from bot.rules.core.viewpoint import Viewpoint
from bot.rules.model import Character
from bot.ui.drawing.messages import Button
from bot.ui.screens.games import open_adventure, shit_and_kit


class GameCards(Protocol):
    WELCOME: str
    """A sentence for a new character's player."""

    def sheet_summary(self, view: Viewpoint, who: Character) -> str: ...
    def sheet_lines(self, view: Viewpoint, who: Character) -> list[str]: ...
    def sheet_buttons(self, view: Viewpoint, who: Character) -> list[Button]: ...


_GAMES: Mapping[str, GameCards] = {"shit-and-kit": shit_and_kit, "open-adventure": open_adventure}


def cards_of(view: Viewpoint) -> GameCards:
    return _GAMES[view.rules.key]
