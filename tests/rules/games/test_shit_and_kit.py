"""Slots, rolls and hits."""

from fractions import Fraction

import pytest

from bot.rules.basics.text import percent
from bot.rules.campaign import characters, house_rules
from bot.rules.games.open_adventure import results
from bot.rules.games.shit_and_kit import RULESET, harm, slots, striking
from bot.rules.model import Addend, Call, Check, Die, Status, Terms
from bot.rules.rolls import calls, checks, rolling
from bot.rules.things import coins, gains, inventory
from bot.rules.things.coins import Sum
from bot.rules.turns import adding, foes
from tests.rules.sandbox import ADA, BO, GM, blow, design


def test_each_pool_has_six_slots(box):
    box.give("Mira", *"abcdef")
    assert "no room" in box.refused(ADA, gains.add, design("g"))
    box.give("Mira", *"uvwxyz", pool="shit")
    assert "no room" in box.refused(ADA, gains.add, design("t", "shit"))


@pytest.mark.parametrize("kind", ["spell", "Book", "badge", "symbol", "contract"])
def test_spells_books_badges_symbols_and_contracts_are_shit(box, kind):
    box.give("Mira", "thing", kind=kind)
    assert box.amounts() == [0, 1]
    assert "always Shit" in box.refused(ADA, gains.add, design("other", "kit", kind))


def test_a_spell_fills_a_slot_for_each_page(box):
    box.give("Mira", "fireball", kind="spell", slots=3)
    assert box.amounts() == [0, 3]


def test_a_benefit_exists_only_while_its_object_is_carried(box):
    box.give("Mira", "key to the city", kind="symbol")
    box.do(ADA, inventory.drop, "key")
    assert "carries nothing" in box.refused(
        ADA, rolling.roll, rolling.Intent("roll", None, "d4", ("key",))
    )


@pytest.mark.parametrize(
    ("face", "verdict"),
    [(1, "Success"), (5, "Success"), (6, "Failure"), (7, "Failure"), (8, "Critical Failure")],
)
def test_four_kit_and_a_gun_of_two_on_a_d8(box, face, verdict):
    box.give("Mira", "rope", "torch", "belt")
    box.give("Mira", "gun", bonus=2)
    said = box.roll(ADA, "d8", "gun", dice=[face])
    assert f"**{verdict}**" in said
    assert "Kit 4 + gun 2 = 6" in said
    assert checks.outcome(box.view(), box.who("Mira").last_roll).margin == 5 - face


def test_the_odds_of_the_worked_example(box):
    assert "**62.5%** to succeed, 12.5% Critical" in rolling.odds(box.view(), 6, "D8")
    assert "**0.0%**" in rolling.odds(box.view(), 1, "easy")


@pytest.mark.parametrize("sides", RULESET.checks.DIFFICULTIES)
def test_the_odds_agree_with_trying_every_face(sides):
    for score in range(-2, 25):
        check = Check((Addend("Score", score),), sides, sides)
        outcomes = [RULESET.checks.judge(check, (Die(sides, face + 1),)) for face in range(sides)]
        for margin in range(-8, 8):
            exact = Fraction(sum(one.margin >= margin for one in outcomes), sides)
            assert RULESET.checks.chance(check, margin) == pytest.approx(exact)
        risk = percent(sum(one.critical for one in outcomes) / sides)
        assert RULESET.checks.describe_odds(check).endswith(f", {risk} Critical Failure")


def test_the_highest_face_is_critical_only_when_it_misses_by_two(packed):
    assert "**Failure**, margin −1" in packed.roll(ADA, "d4", dice=[4])


def test_bonuses_stack_and_each_item_counts_once(box):
    box.give("Mira", "gun", "axe", bonus=3)
    said = box.roll(ADA, "d20", "gun", "axe", terms=Terms(modifier=-1), dice=[3])
    assert "Kit 2 + gun 3 + axe 3 − modifier 1 = 7" in said
    twice = rolling.Intent("roll", None, "d4", ("gun", "GUN"))
    assert "named twice" in box.refused(ADA, rolling.roll, twice)
    assert "limit is 3" in box.refused(GM, gains.add, design("cannon", bonus=4), None, "Mira")


def test_a_roll_uses_one_pool_unless_the_house_lets_kit_help(packed):
    packed.give("Mira", "psalter", kind="book")
    mixed = rolling.Intent("roll", "shit", "d6", ("rope",))
    assert "one pool" in packed.refused(ADA, rolling.roll, mixed)
    assert "Shit 1 + psalter 1 = 2" in packed.roll(ADA, "d6", "psalter", dice=[1])
    packed.do(GM, house_rules.change, kit_helps_shit=True)
    assert "Shit 1 + rope 1 = 2" in packed.do(ADA, rolling.roll, mixed, dice=[1])
    packed.refused(ADA, rolling.roll, rolling.Intent("roll", "kit", "d6", ("psalter",)))


def test_a_struck_item_is_judged_again_on_the_same_die(packed):
    assert "Success" in packed.roll(ADA, "d6", "rope", dice=[4])
    roll, rope = packed.who("Mira").last_roll.id, packed.thing("rope").id
    packed.refused(ADA, striking.strike_from_roll, roll, rope)
    assert "**Failure**, margin −1" in packed.do(GM, striking.strike_from_roll, roll, rope)
    packed.refused(GM, striking.strike_from_roll, roll, rope)


def test_only_the_latest_roll_can_be_struck_from(packed):
    packed.roll(ADA, "d6", "rope", dice=[4])
    first = packed.who("Mira").last_roll.id
    packed.roll(ADA, "d6", dice=[4])
    assert "latest" in packed.refused(GM, striking.strike_from_roll, first, packed.thing("rope").id)


def test_story_points_are_for_kitbashing_alone(packed):
    packed.roll(ADA, "d6", dice=[4])
    packed.refused(ADA, results.boost, packed.who("Mira").last_roll.id, 0)


def test_just_do_it_rolls_nothing_and_wears_nothing(box):
    box.kitbash()
    box.do(GM, calls.call, "d6", {})
    box.refused(ADA, calls.waive, box.latest.id)
    assert box.do(GM, calls.waive, box.latest.id).count("just does it") == 2
    assert (box.view().waiting(Call), box.thing("hook").rigged.left) == ([], 3)


def test_each_character_answers_a_call_once(packed):
    packed.do(GM, calls.call, "d6", {}, modifier=1)
    card = packed.latest.id
    assert "Kit 4 + modifier 1 = 5" in packed.do(ADA, rolling.answer_call, card, True, dice=[2])
    assert "Tobin" in packed.refused(ADA, rolling.answer_call, card, True)
    packed.do(BO, rolling.answer_call, card, True, dice=[2])
    assert packed.game.pending == ()


def test_sacrificed_kit_is_gone(packed):
    packed.sacrifice("rope")
    assert ("rope" in packed.carried("Mira"), packed.ground) == (False, [])


def test_sacrificed_shit_is_broken_fills_its_slot_and_is_useless_until_repaired(box):
    box.give("Mira", "amulet", *"abcde", pool="shit")
    box.sacrifice("amulet")
    assert (box.amounts(), slots.total(box.who("Mira").things)) == ([0, 5], 6)
    box.refused(ADA, gains.add, design("ring", "shit"))
    assert "broken" in box.refused(
        ADA, rolling.roll, rolling.Intent("roll", None, "d4", ("amulet",))
    )

    box.do(ADA, gains.repair, "amulet")
    box.do(GM, gains.name_price, box.latest.id, "50 gold")
    assert (box.latest.price, box.thing("amulet").broken) == ("50 gold", True)
    box.do(GM, gains.approve, box.latest.id)
    assert box.amounts() == [0, 6]


def test_a_slot_of_coins_is_one_thing_and_is_gone_from_either_pool(box):
    box.do(ADA, coins.add, Sum(250, purse={"pool": "shit"}))
    box.sacrifice("50 gold")
    assert box.carried("Mira") == ["200 gold"]


def test_hits_queue_and_each_takes_its_own_sacrifice(packed):
    first, second, rope = packed.hit(), packed.hit(), packed.thing("rope").id
    packed.do(ADA, harm.sacrifice, first, rope)
    packed.refused(ADA, harm.sacrifice, first, packed.thing("torch").id)
    packed.refused(ADA, harm.sacrifice, second, rope)
    assert [one.id for one in packed.game.pending] == [second]


def test_only_what_was_carried_when_the_hit_landed_will_do(packed):
    card = packed.hit()
    packed.give("Mira", "pebble")
    assert "pebble" not in [one.name for one in harm.sacrificeable(packed.view(), packed.latest)]
    packed.refused(ADA, harm.sacrifice, card, packed.thing("pebble").id)


def test_a_hit_character_cannot_roll_give_drop_or_slip_away(packed):
    packed.do(ADA, coins.add, Sum(10))
    packed.hit()
    for rule, *args in [
        (rolling.roll, rolling.Intent("roll", None, "d6")),
        (inventory.give, "rope", "Tobin"),
        (inventory.drop, "rope"),
        (inventory.discard, "rope"),
        (coins.give, Sum(1), "Tobin"),
        (coins.spend, Sum(1)),
        (coins.add, Sum(1)),
        (characters.retire, None),
        (gains.edit, "rope", design(pool="shit")),
    ]:
        assert "hit to settle" in packed.refused(ADA, rule, *args)


def test_the_gm_may_choose_for_a_player_and_another_player_may_not(packed):
    card, rope = packed.hit(), packed.thing("rope").id
    packed.refused(BO, harm.sacrifice, card, rope)
    packed.refused(BO, harm.accept_death, card)
    assert "by the GM's choice" in packed.do(GM, harm.sacrifice, card, rope)


def test_nobody_dies_without_saying_so_even_with_nothing_to_give(box):
    card = box.hit()
    assert box.who("Mira").alive
    box.do(ADA, harm.accept_death, card)
    assert box.who("Mira").status is Status.DEAD


def test_the_dead_drop_everything_and_the_revived_take_back_what_still_lies_there(packed):
    packed.give("Tobin", "stone")
    packed.do(BO, inventory.drop, "stone")
    packed.hit()
    packed.do(ADA, harm.accept_death, packed.hit())
    assert (packed.game.pending, len(packed.ground)) == ((), 5)
    packed.do(BO, inventory.take, ["rope"])
    packed.do(GM, characters.revive, "Mira")
    assert (packed.carried("Mira"), packed.ground) == (["torch", "dagger", "belt"], ["stone"])


def test_a_hit_npc_dies_or_loses_one_from_its_total(box):
    box.do(GM, adding.add, "Ogre", 3)
    box.do(GM, foes.hit, "ogre", blow(nonlethal=True))
    assert box.game.encounter.foes[0].score == 2
    box.do(GM, foes.hit, "ogre", blow())
    assert box.game.encounter.foes == ()
