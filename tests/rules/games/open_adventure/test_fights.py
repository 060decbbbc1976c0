import pytest

from bot.rules.campaign import characters, story
from bot.rules.games.open_adventure import challenges, harm, results, sheets, wounds
from bot.rules.games.open_adventure.challenges import Traits
from bot.rules.games.open_adventure.harm import Cure
from bot.rules.games.open_adventure.parts import Aspect
from bot.rules.model import Peril, Status
from bot.rules.rolls import calls
from bot.rules.things import inventory
from bot.rules.turns import adding, flow, foes, seating
from tests.rules.games.open_adventure.steps import (
    body,
    boost,
    check,
    foe_points,
    refused_check,
    sheet,
)
from tests.rules.sandbox import ADA, BO, GM, blow


def test_damage_less_armor_of_its_type(box):
    box.give("Mira", "mail", armor=2)
    box.do(GM, foes.hit, "Mira", blow(5))
    box.do(GM, foes.hit, "Mira", blow(1))
    box.do(GM, foes.hit, "Mira", blow(2, "mind"))
    assert [sheets.points(sheet(box), aspect) for aspect in Aspect] == [6, 4, 5]


def test_zero_points_give_a_wound_and_a_death_check_against_all_wounds(box):
    box.do(GM, foes.hit, "Mira", blow(6, "mind", nonlethal=True))
    assert "Toughness 3, so d8 against 2" in box.do(GM, foes.hit, "Mira", blow(20), dice=[2])
    assert sheet(box).dying_rounds is None
    assert "against 3" in box.do(GM, foes.hit, "Mira", blow(1), dice=[2])
    assert (sheet(box).dying_rounds, sheet(box).wounds) == (3, {Aspect.MIND: 1, Aspect.BODY: 2})
    assert "not Dying after all" in boost(box, BO)
    box.refused(BO, results.boost, box.who("Mira").last_roll.id, 1)


def test_an_attribute_too_low_to_roll_is_compared(box):
    assert "**Success**" in box.do(GM, foes.hit, "Mira", blow(5, "spirit"))
    assert "**Failure**" in box.do(GM, foes.hit, "Mira", blow(1, "spirit"))
    assert sheet(box).dying_rounds == 1


@pytest.mark.parametrize("dies", [True, False])
def test_the_dying_have_so_many_rounds_and_the_gm_confirms_the_death(box, dies):
    box.do(GM, flow.start, dice=[9, 2])
    box.do(GM, foes.hit, "Mira", blow(9), dice=[1])
    for _ in range(5):
        box.do(GM, flow.end_turn)
    assert box.game.pending == ()
    for _ in range(3):
        box.do(GM, flow.end_turn)
    (death,) = box.view().waiting(Peril)
    box.refused(ADA, harm.rule_on_death, death.id, False)
    box.do(GM, harm.rule_on_death, death.id, dies)
    assert (box.who("Mira").status is Status.DEAD, sheet(box).unconscious) == (dies, not dies)


@pytest.mark.parametrize("in_a_fight", [True, False])
def test_with_no_rounds_to_count_the_gm_is_asked_about_the_dying(box, in_a_fight):
    if in_a_fight:
        box.do(GM, flow.start, dice=[9, 2])
    box.do(GM, foes.hit, "Mira", blow(9), dice=[1])
    assert len(box.view().waiting(Peril)) == (not in_a_fight)
    box.do(GM, story.end_encounter)
    box.do(GM, harm.heal, "Mira", Cure(rest=True))
    assert len(box.view().waiting(Peril)) == 1
    assert "Dying" in refused_check(box, "strength", "3")
    box.do(GM, calls.call, "1", {}, "Mira")
    assert "can't act" in box.refused(GM, calls.waive, box.latest.id)


def test_a_blind_roll_is_never_given_away_by_public_points(box):
    box.do(GM, challenges.add, Traits("Fire", 10, "3"))
    box.do(GM, challenges.add, Traits("Trap", 10, "3"), True)
    assert "give a" in box.refused(GM, calls.call, "3", {"stunt": True}, blind=True)
    assert "give a" in box.refused(GM, calls.call, "3", {"against": "Fire"}, blind=True)
    assert "calls for" in box.do(GM, calls.call, "3", {"against": "Trap"}, blind=True)


def test_the_stabilised_are_unconscious_until_the_encounter_ends(box):
    box.do(GM, foes.hit, "Mira", blow(9), dice=[1])
    box.do(GM, harm.heal, "Mira", Cure(points=2, stabilise=True))
    assert "unconscious" in refused_check(box, "strength", "3")
    box.do(GM, story.end_encounter)
    assert "Success" in check(box, "strength", "3", 5)


def test_the_incapacitated_have_no_defenses_and_can_only_catch_their_breath(box):
    box.do(GM, foes.hit, "Mira", blow(9, nonlethal=True))
    assert [sheets.defense(sheet(box), aspect) for aspect in Aspect] == [0, 0, 0]
    assert "Catch breath" in refused_check(box, "intellect", "3")
    mira = box.who("Mira").id
    assert "Toughness 3, so d8 against 1" in box.do(ADA, wounds.catch_breath, mira, 0, dice=[1])
    assert "rolled since" in box.refused(ADA, wounds.catch_breath, mira, 0)
    box.do(ADA, wounds.catch_breath, mira, box.who("Mira").last_roll.id, dice=[5])
    boost(box)
    assert body(box) == 5


def test_rest_restores_points_but_not_wounds(box):
    box.do(GM, foes.hit, "Mira", blow(9, nonlethal=True))
    box.do(GM, harm.heal, None, Cure(rest=True))
    assert (body(box), sheet(box).wounds[Aspect.BODY]) == (9, 1)
    box.do(GM, harm.heal, "Mira", Cure(wounds=1))
    assert sheet(box).wounds[Aspect.BODY] == 0


def test_the_revived_have_their_points_back(box):
    box.do(GM, foes.hit, "Mira", blow(9), dice=[1])
    box.do(GM, characters.kill, "Mira")
    box.do(GM, characters.revive, "Mira")
    assert (body(box), sheet(box).dying_rounds) == (9, None)


def test_reaction_is_rolled_once_an_encounter_and_the_highest_goes_first(box):
    box.do(GM, adding.add, "Troll", 4)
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


def test_gear_counts_as_it_was_at_the_roll(box):
    box.give("Mira", "spear", effect=4)
    box.do(GM, challenges.add, Traits("Door", 20, "4"))
    check(box, "strength", None, 6, against="Door", using="spear")
    box.do(ADA, inventory.drop, "spear")
    boost(box)
    assert foe_points(box) == [13]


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
