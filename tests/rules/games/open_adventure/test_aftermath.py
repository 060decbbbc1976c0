"""What is said and allowed once a blow has landed, or a roll has had its effect."""

from bot.rules.campaign import imports, story
from bot.rules.core.times import HOUR
from bot.rules.games.open_adventure import challenges, harm, results
from bot.rules.games.open_adventure.challenges import Traits
from bot.rules.games.open_adventure.harm import Cure
from bot.rules.kitbash import builds, normal, requests
from bot.rules.model import GROUND
from bot.rules.things import inventory, paste
from bot.rules.turns import adding, flow, foes
from tests.rules.games.open_adventure.steps import check, sheet
from tests.rules.sandbox import ADA, BO, GM, blow


def fell(box):
    """Mira fails her Death Check."""
    return box.do(GM, foes.hit, "Mira", blow(20), dice=[1])


def test_healing_says_once_that_a_character_is_still_dying(box):
    fell(box)
    said = box.do(GM, harm.heal, "Mira", Cure(points=3))
    assert "Body Points 0 → 3" in said
    assert said.count("still Dying") == 1
    assert "until a GM stabilises them" in said


def test_an_hours_rest_moves_the_clock(box):
    said = box.do(GM, harm.heal, None, Cure(rest=True))
    assert box.game.clock == HOUR
    assert "Clock: Day 1, 00:00 → Day 1, 01:00" in said


def test_stabilised_after_the_encounter_a_character_is_awake_for_the_next(box):
    box.do(GM, flow.start, dice=[2, 3])
    fell(box)
    box.do(GM, story.end_turns)
    assert "comes round" in box.do(GM, harm.rule_on_death, box.latest.id, False)
    assert not sheet(box).unconscious


def test_a_rest_wakes_the_unconscious(box):
    fell(box)
    box.do(GM, harm.heal, "Mira", Cure(stabilise=True))
    assert sheet(box).unconscious
    assert "comes round" in box.do(GM, harm.heal, "Mira", Cure(rest=True))
    assert sheet(box).plight() == ""


def test_a_build_waits_while_its_builder_is_incapacitated(box):
    card = box.offer()
    box.start_build(card, 3)
    box.do(GM, foes.hit, "Mira", blow(20, nonlethal=True))
    assert "the work waits" in box.refused(GM, builds.work_until_done, card)
    box.do(GM, story.pass_time, "1 day")
    box.do(GM, harm.heal, "Mira", Cure(points=5))
    box.do(GM, story.pass_time, "59 min")
    assert box.carried("Mira") == []
    assert "finishes **hook**" in box.do(GM, story.pass_time, "1 min")


def test_a_failed_normal_build_cannot_be_mended_after_the_encounter(box):
    box.do(ADA, requests.request, "raft", "logs")
    card = box.latest.id
    box.do(GM, normal.begin, card, 1, "3", 0, 1)
    box.do(ADA, normal.roll, card, box.latest.stamp, dice=[2])
    assert normal.can_mend(box.view(), box.latest)
    box.do(GM, story.end_encounter)
    assert "can no longer change" in box.refused(ADA, normal.mend, card, box.latest.stamp)


def test_no_point_is_spent_on_a_challenge_already_overcome(box):
    box.do(GM, challenges.add, Traits("Gate", 2, "3"))
    assert "is overcome" in check(box, "strength", None, 7, against="Gate")
    roll = box.who("Mira").last_roll.id
    assert "can no longer change" in box.refused(ADA, results.boost, roll, 0)


def test_an_attack_on_an_npc_with_no_challenge_points_says_why_nothing_is_lost(box):
    box.do(GM, adding.add, "Rat", 3, given={"defense": 2})
    said = check(box, "strength", None, 7, against="Rat")
    assert "**Rat** has no Challenge Points to lose" in said
    assert "`/challenge edit`" in box.refused(GM, foes.hit, "Rat", blow(3))


def test_a_dead_character_is_imported_dead(box):
    fell(box)
    box.do(GM, harm.rule_on_death, box.latest.id, True)
    saved = imports.saved_character(box.view(), "Mira")
    said = box.do(BO, imports.add_character, "open-adventure", saved)
    assert "joins the roster dead" in said
    assert [who.name for who in box.view().party] == ["Tobin"]
    assert not box.game.pending


def test_the_dying_pick_nothing_up(box):
    box.do(GM, paste.paste, "crown", GROUND)
    fell(box)
    assert "is Dying" in box.refused(ADA, inventory.take, ["crown"])
