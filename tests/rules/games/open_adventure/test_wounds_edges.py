import pytest

from bot.rules.basics.refusal import Refusal
from bot.rules.games.open_adventure import actions, harm, results, sheets, wounds
from bot.rules.games.open_adventure.actions import CheckOptions
from bot.rules.games.open_adventure.parts import Aspect
from bot.rules.rolls.rolling import Intent
from bot.rules.turns import flow, foes
from tests.rules.games.open_adventure.steps import body, boost, check, sheet
from tests.rules.sandbox import ADA, GM, blow


@pytest.mark.parametrize("short_by", [0, 1])
def test_one_blow_gives_one_wound_however_the_roll_is_improved(box, short_by):
    """Tobin has 8 Body Points and a Defense of 4. The only other die is his one Death Check."""
    box.spare_die = lambda sides: 5
    attack = CheckOptions(against="Tobin", effect=8 - short_by)
    box.do(GM, actions.check, Intent("check", "strength", None), attack, "Mira", dice=[4])
    assert sheets.points(sheet(box, "Tobin"), Aspect.BODY) == short_by
    for _ in range(short_by):
        boost(box)
    death_check = box.who("Tobin").last_roll
    with pytest.raises(Refusal, match="can no longer change"):
        boost(box)
    assert sheet(box, "Tobin").wounds == {Aspect.BODY: 1}
    assert box.who("Tobin").last_roll == death_check


def test_armor_from_several_pieces_adds_up(box):
    box.give("Mira", "mail", armor=2)
    box.give("Mira", "shield", armor=1)
    box.do(GM, foes.hit, "Mira", blow(5))
    assert body(box) == 9 - (5 - 2 - 1)


def test_a_blow_that_armor_stops_gives_no_wound_even_at_zero_points(box):
    box.give("Mira", "mail", armor=2)
    box.do(GM, foes.hit, "Mira", blow(11, nonlethal=True))
    box.do(GM, foes.hit, "Mira", blow(2, nonlethal=True))
    assert sheet(box).wounds == {Aspect.BODY: 1}


def test_catching_your_breath_is_against_the_wounds_of_that_type_alone(box):
    box.do(GM, foes.hit, "Mira", blow(6, "mind", nonlethal=True))
    box.do(GM, foes.hit, "Mira", blow(9, nonlethal=True))
    box.do(ADA, wounds.catch_breath, box.who("Mira").id, 0, dice=[5])
    assert body(box) == 5 - 1


def test_another_failed_death_check_gives_the_dying_no_more_rounds(box):
    box.do(GM, flow.start, dice=[2, 5])
    box.do(GM, foes.hit, "Mira", blow(9), dice=[1])
    while sheet(box).dying_rounds == 3:
        box.do(GM, flow.end_turn)
    box.do(GM, foes.hit, "Mira", blow(1), dice=[1])
    assert sheet(box).dying_rounds == 2


@pytest.mark.parametrize(("attribute", "left"), [("willpower", [9, 4, 5]), ("presence", [9, 6, 3])])
def test_a_stunt_costs_points_from_the_group_of_its_attribute(box, attribute, left):
    check(box, attribute, "6", 4, stunt=True)
    box.do(ADA, results.accept, box.who("Mira").last_roll.id)
    assert [sheets.points(sheet(box), aspect) for aspect in Aspect] == left


def test_a_blow_gives_no_second_wound_after_its_target_has_got_up(box):
    box.spare_die = lambda sides: 5
    attack = CheckOptions(against="Tobin", effect=8)
    box.do(GM, actions.check, Intent("check", "strength", None), attack, "Mira", dice=[4])
    box.do(GM, harm.heal, "Tobin", harm.Cure(points=1))
    with pytest.raises(Refusal, match="can no longer change"):
        boost(box)
    assert sheet(box, "Tobin").wounds == {Aspect.BODY: 1}


def test_the_rest_of_a_blow_gives_no_wound_to_somebody_whom_another_has_felled(box):
    box.spare_die = lambda sides: 5
    attack = CheckOptions(against="Tobin", effect=2)
    box.do(GM, actions.check, Intent("check", "strength", None), attack, "Mira", dice=[4])
    box.do(GM, foes.hit, "Tobin", blow(9, nonlethal=True))
    boost(box)
    assert sheet(box, "Tobin").wounds == {Aspect.BODY: 1}
