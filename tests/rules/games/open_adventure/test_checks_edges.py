import pytest

from bot.rules.games.open_adventure import challenges, editing, sheets
from bot.rules.games.open_adventure.challenges import Traits
from bot.rules.games.open_adventure.parts import Aspect
from tests.rules.games.open_adventure.steps import check, foe_points, sheet
from tests.rules.sandbox import ADA, GM


@pytest.mark.parametrize(
    ("attribute", "type", "left"),
    [
        ("strength", None, 20 - (7 - 4)),
        ("willpower", None, 20 - (7 - 2 - 1) // 2),
        ("strength", "mind", 20 - (7 - 2 - 1) // 2),
        ("willpower", "body", 20 - (7 - 4)),
    ],
)
def test_an_attack_meets_the_defense_armor_and_resistance_of_its_type(box, attribute, type, left):
    box.do(GM, challenges.add, Traits("Ghost", 20, "4"))
    mind = Traits(defense="2", armor=1, type="mind", resists="mind")
    box.do(GM, challenges.edit, "Ghost", mind)
    check(box, attribute, None, 7, against="Ghost", type=type)
    assert foe_points(box) == [left]


def test_an_attacks_type_picks_a_characters_defense_armor_and_points(box):
    """Mira's Mind Defense is 1, and her Body Defense 4."""
    box.give("Mira", "mail", armor=3)
    box.give("Mira", "circlet", armor=1, armor_type="mind")
    check(box, None, None, 5, actor=GM, against="Mira", score=3, type="mind")
    assert [sheets.points(sheet(box), aspect) for aspect in Aspect] == [9, 6 - (5 - 1 - 1), 5]


@pytest.mark.parametrize("best", list(Aspect))
def test_reaction_takes_the_best_of_the_three_defending_attributes(box, best):
    groups = dict.fromkeys(Aspect, "2 1 2") | {best: "2 4 2"}
    box.do(ADA, editing.set_attributes, box.who("Mira").id, groups, "Warrior 1", "")
    assert sheets.reaction(sheet(box)) == 4 + 1 + 1  # with her MO and her bonus
