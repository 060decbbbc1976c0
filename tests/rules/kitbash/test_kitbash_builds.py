"""From the request to the finished item."""

import pytest

from bot.rules.campaign import characters, story
from bot.rules.core import points, times, waiting
from bot.rules.games.shit_and_kit import striking
from bot.rules.games.shit_and_kit.parts import Item, Pool
from bot.rules.kitbash import bans, builds, normal, requests, timing
from bot.rules.model import Call, Request, Stage
from bot.rules.things import coins, inventory
from bot.rules.turns import flow
from tests.rules.sandbox import ADA, BO, CY, GM


def build_time(box):
    return times.name_step(timing.step_of(box.view(), box.latest))


def check(box):
    found = timing.check_of(box.view(), box.latest)
    return found.score, found.difficulty


def test_a_request_starts_at_one_point_three_uses_a_d6_and_an_hour(packed):
    packed.do(ADA, requests.request, "hook", "daggers and belts", "climbing")
    asked = packed.latest
    assert (asked.cost, asked.uses, asked.difficulty, build_time(packed)) == (1, 3, 6, "1 hour")


@pytest.mark.parametrize("terms", [{"cost": 0}, {"cost": 4}, {"uses": 0}, {"uses": 21}])
def test_cost_and_uses_have_bounds(packed, terms):
    packed.do(ADA, requests.request, "hook", "scraps")
    packed.refused(GM, requests.set_terms, packed.latest.id, **terms)


def test_materials_tools_and_workshop_each_give_a_benefit(packed):
    packed.offer(aids=("materials", "tools", "workshop"), benefits=2, drawbacks=1)
    assert check(packed) == (4 + 3 + 2 - 1, 6)


def test_magic_needs_a_crafter_both_when_asked_and_when_approved(packed):
    assert "can't craft magic" in packed.refused(
        ADA, requests.request, "wand", "twig", magical=True
    )
    packed.refused(ADA, characters.edit, None, crafts_magic=True)
    packed.do(GM, characters.edit, "Mira", crafts_magic=True)
    packed.do(ADA, requests.request, "wand", "twig", magical=True)
    packed.do(GM, characters.edit, "Mira", crafts_magic=False)
    packed.refused(GM, requests.approve, packed.latest.id)


@pytest.mark.parametrize(
    ("die", "time", "score_and_die"),
    [
        (6, "12 hours", (4, 4)),
        (6, "1 month", (7, 4)),
        (6, "15 min", (4, 8)),
        (6, "1 minute", (4, 10)),
        (20, "1 minute", (3, 100)),
    ],
)
def test_the_base_time_changes_the_die_and_past_its_ends_the_score(
    packed, die, time, score_and_die
):
    packed.offer(time=time, difficulty=die)
    assert check(packed) == score_and_die


@pytest.mark.parametrize("time", ["6 seconds", "2 hours", "3 months"])
def test_the_base_time_is_a_step_from_a_minute_to_a_month(packed, time):
    assert "time chart" in packed.refused(ADA, requests.request, "hook", "scraps", time=time)


@pytest.mark.parametrize(
    ("margin", "time"),
    [
        *((3, "1 minute"), (2, "1 minute"), (1, "15 minutes"), (0, "1 hour"), (-1, "12 hours")),
        *((-2, "1 day"), (-3, "1 week"), (-4, "1 month"), (-5, "3 months"), (-6, "1 year")),
        (-8, "3 years"),
    ],
)
def test_the_margin_moves_the_time_from_an_hour(packed, margin, time):
    packed.start_build(packed.offer(difficulty=20, benefits=1), 4 - margin)
    assert build_time(packed) == time


@pytest.mark.parametrize(
    ("base", "face", "time"), [("1 day", 3, "12 hours"), ("1 minute", 4, "15 minutes")]
)
def test_the_margin_moves_the_time_from_the_chosen_base(packed, base, face, time):
    packed.start_build(packed.offer(time=base), face)
    assert build_time(packed) == time


def test_the_chart_gives_the_exact_chance_of_each_time(packed):
    packed.offer()
    bars = timing.chart(packed.view(), timing.check_of(packed.view(), packed.latest), timing.USUAL)
    assert [times.name_step(bar.step) for bar in bars][::5] == ["1 minute", "1 week"]
    assert [bar.chance for bar in bars] == pytest.approx([1 / 6] * 6)


def test_a_long_tail_is_gathered_into_the_charts_last_row(packed):
    packed.offer(difficulty=100)
    bars = timing.chart(packed.view(), timing.check_of(packed.view(), packed.latest), timing.USUAL)
    assert (len(bars), bars[-1].or_longer, bars[-1].chance) == (7, True, pytest.approx(0.94))


def test_a_critical_failure_on_the_build_is_only_a_failure(packed):
    card = packed.offer()
    packed.start_build(card, 6)
    packed.do(ADA, builds.hurry, card, 0)
    assert build_time(packed) == "1 day"


def test_points_and_materials_are_spent_at_the_roll_after_the_score_is_counted(packed):
    card = packed.offer(consumes="dagger, Belt", cost=2)
    assert (packed.points(ADA), len(packed.carried("Mira"))) == (5, 4)
    assert "Kit 4" in packed.start_build(card, 1)
    assert (packed.points(ADA), packed.carried("Mira")) == (3, ["rope", "torch"])


def test_a_container_and_its_contents_are_both_used_up(box):
    box.give("Mira", "sack", holds=9)
    box.give("Mira", *"abcde")
    box.give("Mira", "x", "y", "z", inside="sack")
    box.start_build(box.offer(consumes="sack, z"), 1)
    assert (box.carried("Mira"), box.ground) == ([*"abcde", "x"], ["y"])


def test_coins_are_no_material_as_their_slots_change(box):
    box.do(ADA, coins.add, coins.Sum(5))
    assert "/coins spend" in box.refused(ADA, requests.request, "shot", "lead", consumes="5 gold")


def test_withdrawing_is_free_until_the_roll(packed):
    card = packed.offer(cost=3)
    packed.do(BO, requests.chip_in, card, 0)
    packed.do(ADA, waiting.withdraw, card)
    assert (packed.points(ADA), packed.points(BO), packed.game.bans) == (5, 5, ())
    card = packed.offer()
    packed.start_build(card, 1)
    packed.refused(ADA, waiting.withdraw, card)


def test_players_pool_points(packed):
    packed.do(ADA, points.spend, 4)
    card = packed.offer(cost=3)
    assert "Chip in" in packed.refused(ADA, builds.roll, card, packed.latest.stamp)
    packed.do(BO, requests.chip_in, card, 0)
    packed.refused(BO, requests.chip_in, card, 0)
    packed.do(BO, requests.chip_in, card, 1)
    packed.refused(CY, requests.chip_in, card, 2)
    packed.start_build(card, 1)
    assert (packed.points(ADA), packed.points(BO)) == (0, 3)


def test_a_broken_pledge_is_never_charged_to_the_builder_unasked(packed):
    card = packed.offer(cost=2)
    packed.do(BO, requests.chip_in, card, 0)
    stamp = packed.latest.stamp
    packed.do(BO, points.spend, 5)
    assert "has 0" in packed.refused(ADA, builds.roll, card, stamp)
    packed.do(BO, requests.take_back_pledge, card)
    assert "has changed" in packed.refused(ADA, builds.roll, card, stamp)
    packed.start_build(card, 1)
    assert packed.points(ADA) == 3


def test_a_missing_material_sends_the_request_back_to_the_gm(packed):
    card = packed.offer(consumes="dagger, belt")
    packed.do(ADA, inventory.give, "dagger", "Tobin")
    assert "back to the GM" in packed.start_build(card)
    assert (packed.latest.stage, packed.points(ADA)) == (Stage.REQUESTED, 5)


def test_anyone_buys_a_step_for_a_point_down_to_a_minute(packed):
    card = packed.offer()
    packed.start_build(card, 3)
    packed.do(BO, builds.hurry, card, 0)
    packed.refused(ADA, builds.hurry, card, 0)
    packed.do(ADA, builds.hurry, card, 1)
    assert "under 1 minute" in packed.refused(BO, builds.hurry, card, 2)
    assert (build_time(packed), packed.points(ADA), packed.points(BO)) == ("1 minute", 3, 4)


def test_time_already_worked_counts(packed):
    card = packed.offer()
    packed.start_build(card, 3)
    packed.do(GM, story.pass_time, "20 min")
    packed.do(ADA, builds.hurry, card, 0)
    assert ("hook" in packed.carried("Mira"), packed.game.clock) == (True, 1200)


def test_the_gm_can_strike_an_item_from_a_builds_roll(packed):
    card, rope = packed.offer(), packed.thing("rope").id
    packed.do(ADA, requests.change_approach, card, things=[rope])
    packed.start_build(card, 4)
    packed.do(GM, striking.strike_from_build, card, rope)
    assert build_time(packed) == "12 hours"


def test_the_builder_skips_at_most_an_hour_and_never_during_turns(packed):
    card = packed.offer()
    packed.start_build(card, 4)
    assert "more than 1 hour" in packed.refused(ADA, builds.work_until_done, card)
    packed.do(GM, story.pass_time, "11h")
    packed.do(GM, flow.start)
    assert "turns are running" in packed.refused(ADA, builds.work_until_done, card)
    packed.do(GM, story.end_encounter)
    packed.refused(BO, builds.work_until_done, card)
    packed.do(ADA, builds.work_until_done, card)
    assert ("hook" in packed.carried("Mira"), packed.game.clock) == (True, 12 * 3600)


def test_with_no_slot_free_the_item_appears_on_the_ground(packed):
    packed.give("Mira", "fifth", "sixth")
    packed.kitbash()
    assert packed.ground == ["hook"]


def test_the_gm_shapes_the_item(packed):
    packed.kitbash(shape="shit 3", uses=7)
    hook = packed.thing("hook")
    assert (Item.of(hook).pool, hook.bonus, Item.of(hook).slots, hook.rigged.left) == (
        Pool.SHIT,
        3,
        1,
        7,
    )


def test_a_character_works_on_one_build_at_a_time(packed):
    packed.start_build(packed.offer(), 3)
    card = packed.offer(item="raft")
    assert "still building" in packed.refused(ADA, builds.roll, card, packed.latest.stamp)


def test_a_builders_death_ends_the_build_without_a_ban(packed):
    packed.start_build(packed.offer(), 3)
    packed.do(GM, characters.kill, "Mira")
    assert (packed.game.pending, packed.game.bans) == ((), ())


@pytest.mark.parametrize(("worked", "clock"), [("10 min", 3600), ("3h", 3 * 3600)])
def test_abandoned_work_has_cost_at_least_an_hour_and_its_points(packed, worked, clock):
    card = packed.offer(cost=2)
    packed.start_build(card, 6)
    packed.do(GM, story.pass_time, worked)
    packed.do(ADA, builds.abandon, card)
    assert (packed.game.clock, packed.points(ADA)) == (clock, 3)


def test_abandoning_during_turns_leaves_the_clock_to_the_gm(packed):
    card = packed.offer()
    packed.start_build(card, 6)
    packed.do(GM, flow.start)
    assert "1 hour" in packed.do(ADA, builds.abandon, card)
    assert packed.game.clock == 0


@pytest.mark.parametrize("lift", [(bans.unban, "the GRAPPLING hook"), (story.end_adventure,)])
def test_an_abandoned_item_is_banned_for_the_whole_party_however_it_is_spelled(packed, lift):
    early = packed.offer(BO, "grapplinghook")
    card = packed.offer(item="A Grappling Hook")
    packed.start_build(card, 6)
    packed.do(ADA, builds.abandon, card)
    packed.do(GM, story.end_encounter)
    assert "abandoned" in packed.refused(BO, requests.request, "the  grappling-hook!", "wire")
    assert "abandoned" in packed.refused(BO, builds.roll, early, packed.latest.stamp)
    packed.do(GM, *lift)
    assert "asks" in packed.do(BO, requests.request, "grappling hook", "wire")


@pytest.mark.parametrize(
    ("cost", "held", "stage"),
    [(1, 4, Stage.BUILDING), (2, 4, Stage.OFFERED), (1, 0, Stage.OFFERED)],
)
def test_roll_when_approved_holds_only_at_one_point_that_can_be_paid(packed, cost, held, stage):
    packed.do(ADA, points.spend, 5 - held)
    packed.do(ADA, requests.request, "hook", "scraps", roll_when_approved=True)
    packed.do(GM, requests.set_terms, packed.latest.id, cost=cost)
    packed.do(GM, requests.approve, packed.latest.id, dice=[3] if stage is Stage.BUILDING else [])
    assert packed.latest.stage is stage


def test_a_stunt_instead_is_a_called_roll_with_no_points_and_no_item(packed):
    packed.do(ADA, requests.request, "trampoline", "an awning")
    packed.do(GM, requests.stunt_instead, packed.latest.id)
    (called,) = packed.game.pending
    assert (type(called), called.terms.manner, packed.points(ADA)) == (Call, "", 5)


def begin_normal(box, checks):
    box.do(ADA, requests.request, "raft", "logs", consumes="rope")
    box.do(GM, normal.begin, box.latest.id, checks, "d6", 1, 2)
    return box.latest.id


def test_a_normal_build_gives_a_lasting_improvised_item_for_no_points(packed):
    card = begin_normal(packed, 2)
    for _ in range(2):
        packed.do(ADA, normal.roll, card, packed.latest.stamp, dice=[2])
    packed.do(GM, story.end_encounter)
    assert (packed.points(ADA), "rope" in packed.carried("Mira")) == (5, False)
    assert "Kit 4 − raft 1 = 3" in packed.roll(ADA, "d6", "raft", dice=[1])


@pytest.mark.parametrize("wasted", [True, False])
def test_one_failure_ends_a_normal_build_and_the_gm_rules_on_the_materials(packed, wasted):
    card = begin_normal(packed, 3)
    packed.do(ADA, normal.roll, card, packed.latest.stamp, dice=[3])
    packed.refused(ADA, normal.roll, card, packed.latest.stamp)
    packed.refused(ADA, normal.mend, card, packed.latest.stamp)
    packed.do(GM, normal.rule_on_materials, card, wasted)
    assert (packed.view().waiting(Request), "rope" in packed.carried("Mira")) == ([], not wasted)


def test_a_normal_build_can_be_given_up_part_way(packed):
    card = begin_normal(packed, 3)
    packed.do(ADA, normal.roll, card, packed.latest.stamp, dice=[1])
    packed.do(ADA, waiting.withdraw, card)
    assert (packed.game.pending, packed.game.bans) == ((), ())
