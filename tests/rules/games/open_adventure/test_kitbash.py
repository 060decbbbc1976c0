from bot.rules.core import times
from bot.rules.games.open_adventure import challenges, harm
from bot.rules.games.open_adventure.challenges import Traits
from bot.rules.games.open_adventure.harm import Cure
from bot.rules.kitbash import builds, normal, requests, timing
from bot.rules.rolls import rolling
from bot.rules.rolls.rolling import Intent
from tests.rules.games.open_adventure.steps import check, refused_check
from tests.rules.sandbox import ADA, BO, GM, Sandbox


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
    assert box.latest.terms.manner == "stunt"


def test_a_command_of_the_wrong_game_names_the_right_one(box):
    assert "`/check`" in box.refused(ADA, rolling.roll, Intent("roll", "kit", "d6"))
    other = Sandbox()
    assert "`/roll`" in refused_check(other, "strength", "9")
    assert "`/initiative add`" in other.refused(GM, challenges.add, Traits("Door", 5))
    assert "`/item repair`" in other.refused(GM, harm.heal, "Mira", Cure(rest=True))
