"""What differs from game to game in the opening scene."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.rules.games import open_adventure, shit_and_kit


@dataclass(frozen=True)
class Opening:
    dice: tuple[int, ...]
    """What the dice show, so that the scene tells one story each time. After it they are fair."""
    bag_button: str
    miras_bag: str
    tobins_bag: str
    roll_command: str
    climb: Mapping[str, object]
    swing: Mapping[str, object]
    eels: Mapping[str, object]


OPENINGS = {
    shit_and_kit.RULESET.key: Opening(
        dice=(4, 2, 7),
        bag_button="Pack your bag",
        miras_bag="Kit:\n3x dagger\nold belts\n120 gold\nShit:\nbook of knots",
        tobins_bag="Kit:\nlantern\nhatchet\ntwine\nwaterskin\nShit:\nsleep (spell, 2 pages)",
        roll_command="roll",
        climb={"die": "d6"},
        swing={"die": "d10"},
        eels={"score": 5},
    ),
    open_adventure.RULESET.key: Opening(
        dice=(3, 7, 5, 8, 1),
        bag_button="Add gear",
        miras_bag="3x dagger (effect 1)\nold belts\nbook of knots\n120 gp",
        tobins_bag="lantern\nhatchet (effect 2)\ncoat (armor 1)\ntwine",
        roll_command="check",
        climb={"attribute": "Strength", "difficulty": "6"},
        swing={"attribute": "Coordination", "difficulty": "9"},
        eels={"score": 4},
    ),
}
