"""A finished kitbash, until it falls apart."""

import pytest

from bot.rules.campaign import story
from bot.rules.games.shit_and_kit import striking
from bot.rules.games.shit_and_kit.parts import Pool
from bot.rules.model import Terms
from bot.rules.things import gains, inventory, rigged
from bot.rules.turns import flow
from tests.rules.sandbox import ADA, BO, GM, design


def test_each_check_takes_a_use_whatever_the_result(packed):
    packed.kitbash(uses=2)
    assert "Kit 5 + hook 1 = 6" in packed.roll(ADA, "d8", "hook", dice=[1])
    packed.roll(ADA, "d8", dice=[1])
    assert packed.thing("hook").rigged.left == 1
    assert "last use" in packed.roll(ADA, "d8", "hook", dice=[7])
    assert "hook" not in packed.carried("Mira")


def test_anyone_may_use_one_that_lies_on_the_ground(packed):
    packed.kitbash(item="raft")
    packed.do(ADA, inventory.drop, "raft")
    assert "Kit 0 + raft 1 = 1" in packed.roll(BO, "d4", "raft", dice=[1])
    assert packed.thing("raft").rigged.left == 2


def test_a_critical_failure_destroys_it_and_invites_a_side_effect(packed):
    packed.kitbash(shape="shit 1")
    assert "side effect" in packed.roll(ADA, "d8", "hook", dice=[8])
    assert "hook" not in packed.carried("Mira")


def test_a_strike_that_makes_the_roll_critical_destroys_it_too(packed):
    packed.kitbash()
    packed.roll(ADA, "d8", "hook", "rope", terms=Terms(modifier=1), dice=[8])
    packed.do(
        GM, striking.strike_from_roll, packed.who("Mira").last_roll.id, packed.thing("rope").id
    )
    assert "hook" not in packed.carried("Mira")


@pytest.mark.parametrize("pool", Pool)
def test_a_sacrificed_kitbash_is_gone_from_either_pool(packed, pool):
    packed.kitbash(shape=f"{pool} 1")
    packed.sacrifice("hook")
    assert "hook" not in packed.carried("Mira")


def test_it_falls_apart_with_the_encounter_but_an_unfinished_build_goes_on(packed):
    packed.kitbash()
    packed.roll(ADA, "d8", "hook", dice=[1])
    packed.start_build(packed.offer(item="raft"), 4)
    packed.do(GM, story.end_encounter)
    assert ("hook" in packed.carried("Mira"), packed.latest.name) == (False, "raft")
    packed.refused(GM, rigged.keep_all)


def test_the_gm_may_keep_one_that_was_never_used_for_one_more_encounter(packed):
    packed.kitbash()
    packed.do(GM, story.end_encounter)
    packed.refused(ADA, rigged.keep_all)
    packed.do(GM, rigged.keep_all)
    packed.refused(GM, rigged.keep_all)
    assert packed.thing("hook").rigged.left == 3
    packed.do(GM, story.end_encounter)
    assert "hook" not in packed.carried("Mira")


@pytest.mark.parametrize("scene_goes_on", [True, False])
def test_a_fight_can_end_before_its_encounter_does(packed, scene_goes_on):
    packed.kitbash()
    packed.do(GM, flow.start)
    packed.do(GM, story.end_turns)
    packed.do(GM, story.choose_ending, packed.game.encounter.turns.id, scene_goes_on)
    assert packed.game.encounter.turns is None
    assert ("hook" in packed.carried("Mira")) == scene_goes_on


def test_only_the_gm_changes_or_breaks_one(packed):
    packed.kitbash()
    packed.refused(ADA, gains.edit, "hook", design("cannon"))
    packed.do(GM, rigged.edit_uses, "hook", 9)
    assert packed.thing("hook").rigged.left == 9
    packed.do(GM, rigged.smash, "HOOK")
    assert "hook" not in packed.carried("Mira")
