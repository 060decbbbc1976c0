import icepool
import pytest

from bot.rules.campaign import story
from bot.rules.games.open_adventure import challenges, chart, editing, results, sheets
from bot.rules.games.open_adventure.challenges import Traits
from bot.rules.games.open_adventure.parts import Aspect
from bot.rules.rolls import calls, rolling
from bot.rules.things import coins, gains
from bot.rules.turns import flow
from tests.rules.games.open_adventure.steps import (
    body,
    boost,
    check,
    foe_points,
    refused_check,
    sheet,
)
from tests.rules.sandbox import ADA, BO, GM, design


def test_the_worked_examples_points_defenses_and_reaction(box):
    mira = sheet(box)
    assert [sheets.points(mira, aspect) for aspect in Aspect] == [9, 6, 5]
    assert [sheets.defense(mira, aspect) for aspect in Aspect] == [4, 1, 1]
    assert (sheets.reaction(mira), mira.specializations) == (5, ("Swords", "climbing"))


def test_a_new_character_has_twenty_points_and_another_total_is_only_pointed_out(box):
    assert sum(sheet(box, "Tobin").attributes.values()) == 20
    groups = dict.fromkeys(Aspect, "3 3 3")
    assert "27 points" in box.do(
        BO, editing.set_attributes, box.who("Tobin").id, groups, "Bard", ""
    )
    short = groups | {Aspect.MIND: "3 3"}
    assert "three numbers" in box.refused(
        BO, editing.set_attributes, box.who("Tobin").id, short, "Bard", ""
    )


def test_gear_has_no_slots_and_needs_no_approval(box):
    for number in range(20):
        box.do(ADA, gains.add, design(f"thing {number}", bonus=3))
    box.do(ADA, coins.add, coins.Sum(5000))
    assert len(box.carried("Mira")) == 21
    assert "has no `holds`" in box.refused(ADA, gains.add, design("sack", holds=3))


def test_the_score_picks_the_dice():
    assert " ".join(chart.name_dice(score) for score in range(2, 16)) == (
        "d6 d8 d10 d12 2d6 d6+d8 d6+d10 d6+d12 3d6 2d6+d8 2d6+d10 2d6+d12 4d6 3d6+d8"
    )


def test_dice_explode_and_every_one_is_shown(box):
    said = check(box, "strength", "13", 4, 6, 3, mo=True, benefits=2)
    assert "4 + 6! + 3 = **13**" in said
    assert "**Success**, margin +0" in said
    assert "8! + 8! + 2 = **18**" in check(box, "strength", "hard", 8, 8, 2)


def test_benefits_and_drawbacks_never_cancel(box):
    box.give("Mira", "sword", bonus=1)
    said = check(
        box,
        "STR",
        "Easy",
        2,
        3,
        using="sword",
        mo=True,
        specialization="Swords",
        benefits=1,
        drawbacks=2,
    )
    assert (
        "Strength 3 + Warrior 1 + Swords 1 + Benefits 1 + sword 1 = 7, so d6+d8 against 8" in said
    )


def test_familiarity_adds_the_mo_and_a_drawback_and_no_specialization(box):
    said = check(box, "strength", "6", 5, familiar=True, specialization="Swords")
    assert "Strength 3 + Warrior 1 = 4, so d10 against 7" in said


def test_a_score_of_one_cannot_attempt_it(box):
    assert "can't attempt" in refused_check(box, "deduction", "3")


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("very easy", 3),
        ("EASY", 6),
        ("mod", 9),
        ("Hard (12)", 12),
        ("very-hard", 15),
        ("nearly", 20),
        ("37", 37),
    ],
)
def test_difficulties(box, typed, number):
    assert box.view().rules.checks.read_difficulty(typed) == number


def test_the_gm_may_skip_the_dice_for_a_score_that_reaches_the_difficulty(box):
    box.do(GM, challenges.add, Traits("Door", 5))
    box.do(GM, calls.call, "3", {"attribute": "toughness", "against": "Door"}, modifier=1)
    box.do(GM, calls.waive, box.latest.id)
    assert foe_points(box) == [4]
    box.do(GM, calls.call, "3", {"attribute": "toughness"})
    box.do(GM, calls.waive, box.latest.id)
    assert box.latest.waiting == (box.who("Tobin").id,)


def test_all_ones_fail_whatever_the_total_and_points_cannot_mend_it(box):
    assert "**Critical Failure**, margin −1" in check(box, "strength", "1", 1, 1, benefits=3)
    box.refused(ADA, results.boost, box.who("Mira").last_roll.id, 0)


def test_the_worked_examples_odds(box):
    assert "**38.0%**" in rolling.odds(box.view(), 6, "9")


@pytest.mark.parametrize("score", range(2, 21))
def test_the_odds_agree_with_icepool(score):
    sizes = [6] * ((score - 2) // 4) + [(6, 8, 10, 12)[(score - 2) % 4]]
    total = sum(icepool.d(sides).explode(depth=12) for sides in sizes)
    all_ones = total.probability(len(sizes))
    assert chart.critical_chance(score) == pytest.approx(all_ones)
    for difficulty in (0, 1, 2, 3, 5, 9, 15, 20, 40):
        for margin in range(-6, 7):
            exact = total.probability(">=", difficulty + margin)
            if margin >= 0 and len(sizes) >= difficulty + margin:
                exact -= all_ones
            assert chart.chance(score, difficulty, margin) == pytest.approx(exact, abs=1e-12)


def test_odds_at_the_limits_are_slim_but_not_nothing(box):
    assert "under 0.1%" in rolling.odds(box.view(), 2, "100")
    assert "limit is 100" in box.refused(GM, lambda move: rolling.odds(move, 40, "101"))


def test_a_successful_stunt_costs_one_point_and_armor_is_no_help(box):
    box.give("Mira", "plate", armor=5)
    check(box, "coordination", "6", 7, stunt=True)
    boost(box)
    assert body(box) == 8


def test_a_stunt_against_six_that_rolls_three_costs_three_once_accepted(box):
    check(box, "coordination", "6", 3, stunt=True)
    roll = box.who("Mira").last_roll.id
    assert body(box) == 9
    box.refused(BO, results.accept, roll)
    box.do(ADA, results.accept, roll)
    box.refused(ADA, results.accept, roll)
    box.refused(ADA, results.boost, roll, 0)
    assert body(box) == 6


def test_anyones_points_shrink_a_failed_stunts_price_or_save_it(box):
    check(box, "coordination", "6", 4, stunt=True)
    boost(box, BO)
    assert "Success" in boost(box)
    box.do(GM, story.end_encounter)
    assert (body(box), box.points(ADA), box.points(BO)) == (8, 4, 4)


@pytest.mark.parametrize("closer", ["roll", "turn", "encounter"])
def test_a_failed_stunt_is_paid_when_its_window_closes(box, closer):
    box.do(GM, flow.start, dice=[2, 9])
    check(box, "coordination", "6", 3, stunt=True)
    if closer == "roll":
        check(box, "strength", "3", 5)
    else:
        box.do(GM, flow.end_turn if closer == "turn" else story.end_encounter)
    assert body(box) == 6


def test_a_stunt_with_several_targets_takes_a_drawback_for_each(box):
    assert "against 9 (6 + 3 Drawbacks)" in check(box, "strength", "6", 5, stunt=True, targets=3)


def test_an_unpaid_stunt_that_would_incapacitate_is_settled_before_another_roll(box):
    check(box, "coordination", "20", 3, stunt=True)
    box.spare_die = lambda sides: 2
    assert "Accept" in refused_check(box, "strength", "3")
