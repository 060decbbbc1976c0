"""Story Points, the clock, Adventures, GMs and characters."""

import pytest

from bot.rules.basics.refusal import Refusal
from bot.rules.campaign import characters, house_rules, setup, story
from bot.rules.core import points, times
from bot.rules.core.viewpoint import Actor
from bot.rules.model import Status
from tests.rules.sandbox import ADA, BO, CY, GM


def test_players_start_with_five_points_and_gain_one_each_session(box):
    box.do(GM, story.start_session)
    assert (box.points(ADA), box.points(BO)) == (6, 6)


def test_starting_points_are_a_house_rule(box):
    box.do(GM, house_rules.change, starting_points=2)
    box.do(CY, characters.create, "Pip")
    assert (box.points(ADA), box.points(CY)) == (5, 2)


def test_a_second_or_replacement_character_brings_no_points(box):
    box.do(ADA, points.spend, 4)
    box.do(ADA, characters.create, "Second")
    box.do(GM, characters.kill, "Second")
    box.do(ADA, characters.create, "Third")
    assert box.points(ADA) == 1


def test_points_have_no_maximum_and_never_go_below_zero(box):
    box.do(GM, points.award, 900, ADA.id)
    box.do(GM, points.award, -7)
    assert (box.points(ADA), box.points(BO)) == (898, 0)
    assert "you have 0" in box.refused(BO, points.spend, 1)


def test_spending_a_negative_amount_gains_nothing(box):
    assert "at least 1" in box.refused(ADA, points.spend, -3)


def test_the_time_chart_goes_on_without_end():
    assert [times.name_step(step) for step in range(13)] == [
        *("6 seconds", "1 minute", "15 minutes", "1 hour", "12 hours", "1 day", "1 week"),
        *("1 month", "3 months", "1 year", "2 years", "3 years", "4 years"),
    ]
    assert times.seconds_at(9) == 360 * 24 * 3600


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("90 min", 5400),
        ("2h", 7200),
        (" 1  DAY ", 86400),
        ("1h30m", 5400),
        ("1.5 hours", 5400),
        ("an hour and 10 minutes", 4200),
        ("2 weeks, 1 day", 15 * 86400),
        ("1 mo", 30 * 86400),
        ("30s", 30),
    ],
)
def test_time_is_read_as_people_type_it(typed, seconds):
    assert times.read_span(typed) == seconds


@pytest.mark.parametrize("typed", ["", "90", "soon", "-1h", "0 min", "5 ms", "1,5 h", "2h later"])
def test_unclear_time_is_refused(typed):
    with pytest.raises(Refusal, match="90 min"):
        times.read_span(typed)


@pytest.mark.parametrize(("encounters", "award"), [(1, 10), (5, 10), (6, 20), (10, 20), (11, 30)])
def test_an_adventure_suggests_an_award_by_its_encounters(box, encounters, award):
    for _ in range(encounters):
        box.do(GM, story.end_encounter)
    assert f"{award} Story Points" in box.do(GM, story.end_adventure)
    box.do(GM, story.give_suggested_award, award, box.game.adventure_ended)
    box.refused(GM, story.give_suggested_award, award, box.game.adventure_ended)
    assert (box.points(ADA), box.game.encounters_ended) == (5 + award, 0)


def test_ending_an_adventure_ends_the_open_encounter(box):
    box.kitbash()
    assert "after 1 Encounter" in box.do(GM, story.end_adventure)
    assert box.carried("Mira") == []


def test_gms_are_named_by_user_or_by_role(box):
    helper = Actor(CY.id, roles=frozenset({77}))
    box.refused(helper, story.start_session)
    box.do(GM, setup.name_gms, ADA.id, 77)
    box.do(helper, story.start_session)
    box.do(ADA, story.start_session)
    assert box.game.session == 2


def test_a_server_manager_can_replace_the_gms_but_is_no_gm_until_then(box):
    manager = Actor(CY.id, manages_server=True)
    box.refused(manager, story.start_session)
    box.do(manager, setup.name_gms, BO.id, None, only=True)
    assert box.campaign.setup.gms == (BO.id,)


def test_the_last_gm_cannot_be_removed(box):
    assert "needs a GM" in box.refused(GM, setup.name_gms, GM.id, None, remove=True)


def test_a_player_acts_for_their_own_characters_and_a_gm_for_any(box):
    assert "Only that player or a GM" in box.refused(BO, characters.edit, "Mira", name="Mud")
    box.do(GM, characters.edit, "Mira", name="Mirabel")
    assert box.who("mirabel").player == ADA.id


def test_a_shared_name_means_your_own_character(box):
    box.do(BO, characters.create, "mira")
    assert [box.view(one).character("Mira").player for one in (ADA, BO)] == [ADA.id, BO.id]
    assert "could be" in box.refused(GM, characters.kill, "Mira")


def test_the_newest_character_is_active_until_the_player_switches_or_retires_them(box):
    box.do(ADA, characters.create, "Wren")
    assert box.view(ADA).character(None).name == "Wren"
    box.do(ADA, characters.switch, "mi")
    box.do(ADA, characters.retire, None)
    assert (box.who("Mira").status, box.view(ADA).character(None).name) == (Status.RETIRED, "Wren")


def test_a_character_handed_over_is_no_longer_the_first_players(box):
    box.do(GM, characters.edit, "Mira", user=CY.id)
    assert box.view(CY).character(None).name == "Mira"
    assert "no character" in box.refused(ADA, characters.retire, None)


def test_a_full_roster_names_its_limit_and_the_way_out(box):
    for number in range(58):
        box.do(CY, characters.create, f"Extra {number}")
    assert "limit is 60" in box.refused(CY, characters.create, "One more")
    box.do(CY, characters.retire, "Extra 7")
    box.do(CY, characters.delete, "Extra 7")
    assert "joins" in box.do(CY, characters.create, "One more")
