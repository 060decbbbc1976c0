"""The figures under a move come from what it changed."""

from bot.rules.campaign import characters, story
from bot.rules.core import points
from bot.rules.games.shit_and_kit import slots
from bot.rules.kitbash import builds, requests
from bot.rules.things import coins
from bot.rules.things.coins import Sum
from tests.rules.sandbox import ADA, BO, CY, GM


def test_a_gift_of_coins_gives_both_balances(box):
    box.do(ADA, coins.add, Sum(100))
    box.do(BO, coins.add, Sum(50))
    said = box.do(BO, coins.give, Sum(30), "Mira")
    assert "**Mira**: gold 100 → 130" in said
    assert "**Tobin**: gold 50 → 20" in said


def test_a_builds_roll_names_each_payer_and_what_it_used_up(packed):
    card = packed.offer(consumes="rope", cost=3)
    packed.do(BO, requests.chip_in, card, 0)
    said = packed.start_build(card, 1)
    assert f"<@{ADA.id}>: Story Points 5 → 3\n" in said
    assert f"<@{BO.id}>: Story Points 5 → 4 · by <@{ADA.id}>" in said
    assert "**Mira**: −rope" in said


def test_a_point_spent_on_anothers_build_names_its_payer(packed):
    card = packed.offer()
    packed.start_build(card, 6)
    said = packed.do(BO, builds.hurry, card, 0)
    assert f"<@{BO.id}>: Story Points 5 → 4" in said
    assert f"<@{ADA.id}>" not in said


def test_taking_more_points_than_there_are_reports_only_those_taken(box):
    box.do(ADA, points.spend, 2)
    said = box.do(GM, points.award, -10, ADA.id)
    assert f"Story Points 3 → 0 · by <@{GM.id}>" in said
    assert "10 " not in said


def test_an_award_to_a_newcomer_mentions_their_starting_points(box):
    assert "5 Story Points to start with, now 7" in box.do(GM, points.award, 2, CY.id)


def test_an_adventure_ends_once_until_another_encounter_is_played(box):
    box.do(GM, story.end_adventure)
    assert "no Encounter has been played since" in box.refused(GM, story.end_adventure)
    box.do(GM, story.end_encounter)
    assert "after 1 Encounter." in box.do(GM, story.end_adventure)


def test_a_death_lists_what_was_dropped_and_who_dealt_it(packed):
    said = packed.do(GM, characters.kill, "Mira")
    assert f"**Mira**: dead · −rope, torch, dagger and belt · by <@{GM.id}>" in said


def test_a_change_with_no_figures_still_names_who_made_it(box):
    said = box.do(GM, slots.resize, "Mira", "kit", 1)
    assert said == f"**Mira** now has 1 Kit slot.\n-# **Mira**: changed by <@{GM.id}>"


def test_a_load_is_given_only_when_it_has_changed(box):
    assert "gold 0 → 10 · now Kit 1 (5 free)" in box.do(ADA, coins.add, Sum(10))
    assert box.do(ADA, coins.add, Sum(10)).endswith("gold 10 → 20")


def test_a_broken_thing_is_told_from_one_that_is_gone(box):
    box.give("Mira", "charm", pool="shit")
    assert "**Mira**: charm broken" in box.sacrifice("charm")
