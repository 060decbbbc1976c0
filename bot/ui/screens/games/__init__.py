"""Each game's own screens, by the key of its ruleset."""

from bot.rules.core import Viewpoint
from bot.ui.screens.game_screens import GameScreens
from bot.ui.screens.games import open_adventure, shit_and_kit

SCREENS = {"shit-and-kit": shit_and_kit.SCREENS, "open-adventure": open_adventure.SCREENS}


def screens_of(view: Viewpoint) -> GameScreens:
    return SCREENS[view.rules.key]
