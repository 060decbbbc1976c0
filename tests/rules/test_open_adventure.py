import icepool
import pytest

from bot.rules import calls, characters, checks, rolling, story, times
from bot.rules.kitbash import builds, normal, requests, timing
from bot.rules.model import Aspect, Death, Status, Terms
from bot.rules.open_adventure import actions, challenges, chart, editing, harm, sheets, wounds
from bot.rules.open_adventure.actions import Action
from bot.rules.open_adventure.challenges import Traits
from bot.rules.open_adventure.harm import Cure
from bot.rules.rolling import Intent
from bot.rules.ruleset import Blow, Design
from bot.rules.things import coins, gains
from bot.rules.turns import flow, foes, seating
from tests.rules.sandbox import ADA, BO, GM, Sandbox


@pytest.fixture
def box():
    """Mira is the Warrior of the worked example. Tobin has the even spread."""
    box = Sandbox("open-adventure")
    mira = box.who("Mira").id
    groups = dict(zip(Aspect, ["3, 3, 3", " 2 1  3", "3/1/1"], strict=True))
    box.do(ADA, editing.set_attributes, mira, groups, "Warrior 1", "- Swords\nclimbing, ")
    box.do(ADA, editing.set_bonuses, mira, "body", "0 0 0", "0 0 0", "+1", "0")
    return box


def check(box, attribute, difficulty, *dice, actor=ADA, against=None, using=None, **action):
    specialization = action.pop("specialization", "")
    intent = Intent(
        "check", attribute, difficulty, (using,), against=against, specialization=specialization
    )
    return box.do(actor, actions.check, intent, Action(**action), dice=dice)


def refused_check(box, attribute, difficulty, actor=ADA, against=None, **action):
    intent = Intent("check", attribute, difficulty, against=against)
    return box.refused(actor, actions.check, intent, Action(**action))


def sheet(box, name="Mira"):
    return box.who(name).sheet


def body(box):
    return sheets.points(sheet(box), Aspect.BODY)


def boost(box, actor=ADA):
    roll = box.who("Mira").last_roll
    return box.do(actor, checks.boost, roll.id, roll.points)


def foe_points(box):
    return [foe.points for foe in box.game.encounter.foes]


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
        box.do(ADA, gains.add, Design(f"thing {number}", bonus=3))
    box.do(ADA, coins.add, coins.Sum(5000))
    assert len(box.carried("Mira")) == 21
    assert "no pools" in box.refused(ADA, gains.add, Design("sack", holds=3))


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
    box.do(GM, calls.call, "3", Terms(modifier=1), None, "toughness", "Door")
    box.do(GM, calls.waive, box.latest.id)
    assert foe_points(box) == [4]
    box.do(GM, calls.call, "3", Terms(), None, "toughness")
    box.do(GM, calls.waive, box.latest.id)
    assert box.latest.waiting == (box.who("Tobin").id,)


def test_all_ones_fail_whatever_the_total_and_points_cannot_mend_it(box):
    assert "**Critical Failure**, margin −1" in check(box, "strength", "1", 1, 1, benefits=3)
    box.refused(ADA, checks.boost, box.who("Mira").last_roll.id, 0)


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
    box.refused(BO, checks.accept, roll)
    box.do(ADA, checks.accept, roll)
    box.refused(ADA, checks.accept, roll)
    box.refused(ADA, checks.boost, roll, 0)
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


def test_damage_less_armor_of_its_type(box):
    box.give("Mira", "mail", armor=2)
    box.do(GM, foes.hit, "Mira", Blow(5))
    box.do(GM, foes.hit, "Mira", Blow(1))
    box.do(GM, foes.hit, "Mira", Blow(2, "mind"))
    assert [sheets.points(sheet(box), aspect) for aspect in Aspect] == [6, 4, 5]


def test_zero_points_give_a_wound_and_a_death_check_against_all_wounds(box):
    box.do(GM, foes.hit, "Mira", Blow(6, "mind", nonlethal=True))
    assert "Toughness 3, so d8 against 2" in box.do(GM, foes.hit, "Mira", Blow(20), dice=[2])
    assert sheet(box).dying_rounds is None
    assert "against 3" in box.do(GM, foes.hit, "Mira", Blow(1), dice=[2])
    assert (sheet(box).dying_rounds, sheet(box).wounds) == (3, {Aspect.MIND: 1, Aspect.BODY: 2})
    assert "not Dying after all" in boost(box, BO)


def test_an_attribute_too_low_to_roll_is_compared(box):
    assert "**Success**" in box.do(GM, foes.hit, "Mira", Blow(5, "spirit"))
    assert "**Failure**" in box.do(GM, foes.hit, "Mira", Blow(1, "spirit"))
    assert sheet(box).dying_rounds == 1


@pytest.mark.parametrize("dies", [True, False])
def test_the_dying_have_so_many_rounds_and_the_gm_confirms_the_death(box, dies):
    box.do(GM, flow.start, dice=[9, 2])
    box.do(GM, foes.hit, "Mira", Blow(9), dice=[1])
    for _ in range(5):
        box.do(GM, flow.end_turn)
    assert box.game.pending == ()
    for _ in range(3):
        box.do(GM, flow.end_turn)
    (death,) = box.view().waiting(Death)
    box.refused(ADA, harm.rule_on_death, death.id, False)
    box.do(GM, harm.rule_on_death, death.id, dies)
    assert (box.who("Mira").status is Status.DEAD, sheet(box).unconscious) == (dies, not dies)


def test_the_stabilised_are_unconscious_until_the_encounter_ends(box):
    box.do(GM, foes.hit, "Mira", Blow(9), dice=[1])
    box.do(GM, harm.heal, "Mira", Cure(points=2, stabilise=True))
    assert "unconscious" in refused_check(box, "strength", "3")
    box.do(GM, story.end_encounter)
    assert "Success" in check(box, "strength", "3", 5)


def test_the_incapacitated_have_no_defenses_and_can_only_catch_their_breath(box):
    box.do(GM, foes.hit, "Mira", Blow(9, nonlethal=True))
    assert [sheets.defense(sheet(box), aspect) for aspect in Aspect] == [0, 0, 0]
    assert "Catch breath" in refused_check(box, "intellect", "3")
    assert "Toughness 3, so d8 against 1" in box.do(ADA, wounds.catch_breath, None, dice=[5])
    boost(box)
    assert body(box) == 5


def test_rest_restores_points_but_not_wounds(box):
    box.do(GM, foes.hit, "Mira", Blow(9, nonlethal=True))
    box.do(GM, harm.heal, None, Cure(rest=True))
    assert (body(box), sheet(box).wounds[Aspect.BODY]) == (9, 1)
    box.do(GM, harm.heal, "Mira", Cure(wounds=1))
    assert sheet(box).wounds[Aspect.BODY] == 0


def test_the_revived_have_their_points_back(box):
    box.do(GM, foes.hit, "Mira", Blow(9), dice=[1])
    box.do(GM, characters.kill, "Mira")
    box.do(GM, characters.revive, "Mira")
    assert (body(box), sheet(box).dying_rounds) == (9, None)


def test_reaction_is_rolled_once_an_encounter_and_the_highest_goes_first(box):
    box.do(GM, foes.add, "Troll", 4)
    assert "Reaction 5 on d12" in box.do(GM, flow.start, dice=[3, 4])
    order = [seat.reason for seat in box.game.encounter.turns.seats]
    box.do(ADA, foes.remove, "Mira")
    box.do(ADA, seating.join)
    for _ in range(4):
        box.do(GM, flow.end_turn)
    seats = box.game.encounter.turns.seats
    assert [seat.reason for seat in seats] == order == ["4", "4", "3"]
    assert [seat.npc for seat in seats] == [False, True, False]


@pytest.mark.parametrize(
    ("traits", "left"),
    [
        ({}, 13),
        ({"armor": 2}, 15),
        ({"armor": 2, "resists": "Body"}, 17),
        ({"immune": "mind, body"}, 20),
    ],
)
def test_a_success_removes_its_effect_less_armor_resistance_and_immunity(box, traits, left):
    box.give("Mira", "axe", effect=4)
    box.do(GM, challenges.add, Traits("Golem", 20, "4", **traits))
    check(box, "strength", None, 7, against="golem", using="axe")
    assert foe_points(box) == [left]


def test_points_spent_after_the_roll_add_their_effect_until_it_is_overcome(box):
    box.do(GM, challenges.add, Traits("Lock", 2, "6"))
    check(box, "coordination", None, 5, against="Lock")
    left = []
    for _ in range(3):
        boost(box)
        left.append(foe_points(box))
    assert left == [[2], [1], []]


def test_the_gm_rolls_for_an_npc_against_a_characters_defense(box):
    box.give("Mira", "mail", armor=1)
    said = check(box, None, None, 2, 4, actor=GM, against="Mira", score=7, effect=4)
    assert "d6+d8 against 4" in said
    assert body(box) == 9 - (2 + 4 - 1)
    refused_check(box, None, "3", score=7)
    assert "Only a GM" in refused_check(box, "strength", None, against="Tobin")


def test_escalating_and_timed_challenges_count_rounds(box):
    box.do(GM, challenges.add, Traits("Fire", 5, escalating=2))
    box.do(GM, challenges.add, Traits("Fuse", 3, timed=2))
    box.do(GM, flow.start, dice=[3, 4])
    seen = []
    for _ in range(2):
        box.do(GM, flow.end_turn)
        box.do(GM, flow.end_turn)
        seen.append(foe_points(box))
    assert seen == [[7, 3], [9]]


def test_a_kitbash_is_intellect_with_the_mo_against_very_easy_and_time_is_a_benefit(box):
    card = box.offer(time="1 day")
    assert "Intellect 2 + Warrior 1 + extra time 2 = 5, so d12 against 3" in box.start_build(
        card, 4
    )
    assert times.name_step(timing.step_of(box.view(), box.latest)) == "12 hours"


def test_rushing_is_a_drawback_and_points_mend_even_a_builds_critical_failure(box):
    card = box.offer(time="1 minute", difficulty=0)
    assert "against 2" in box.start_build(card, 1)
    box.do(ADA, builds.hurry, card, 0)
    assert times.name_step(timing.step_of(box.view(), box.latest)) == "1 minute"


def test_a_score_too_low_to_kitbash_names_the_base_time_that_would_do(box):
    card = box.offer()
    box.do(ADA, requests.change_approach, card, trait="deduction", edges=[])
    assert "12 hours would be enough" in box.refused(ADA, builds.roll, card, box.latest.stamp)


def test_a_kitbash_gives_no_bonus_and_an_improvised_item_a_drawback(box):
    box.kitbash(dice=[7])
    assert "Strength 3 (with hook), so d8 against 6" in check(box, "strength", "6", 5, using="hook")
    box.do(ADA, requests.request, "raft", "logs")
    card = box.latest.id
    box.do(GM, normal.begin, card, 1, "easy", 0, 1)
    box.do(ADA, normal.roll, card, box.latest.stamp, dice=[5])
    box.do(BO, normal.mend, card, box.latest.stamp)
    assert "against 7 (6 + 1 Drawback)" in check(box, "strength", "6", 5, using="raft")


def test_stunt_instead_calls_for_a_stunt(box):
    box.do(ADA, requests.request, "trampoline", "an awning")
    box.do(GM, requests.stunt_instead, box.latest.id)
    assert box.latest.terms.stunt


def test_a_command_of_the_wrong_game_names_the_right_one(box):
    assert "`/check`" in box.refused(ADA, rolling.roll, Intent("roll", "kit", "d6"))
    other = Sandbox()
    assert "`/roll`" in refused_check(other, "strength", "9")
    assert "`/initiative add`" in other.refused(GM, challenges.add, Traits("Door", 5))
    assert "`/item repair`" in other.refused(GM, harm.heal, "Mira", Cure(rest=True))
