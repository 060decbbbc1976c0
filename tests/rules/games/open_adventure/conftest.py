import pytest

from bot.rules.games.open_adventure import editing
from bot.rules.games.open_adventure.parts import Aspect
from tests.rules.sandbox import ADA, Sandbox


@pytest.fixture
def box():
    """Mira is the Warrior of the worked example. Tobin has the even spread."""
    box = Sandbox("open-adventure")
    mira = box.who("Mira").id
    groups = dict(zip(Aspect, ["3, 3, 3", " 2 1  3", "3/1/1"], strict=True))
    box.do(ADA, editing.set_attributes, mira, groups, "Warrior 1", "- Swords\nclimbing, ")
    box.do(ADA, editing.set_bonuses, mira, "body", "0 0 0", "0 0 0", "+1", "0")
    return box
