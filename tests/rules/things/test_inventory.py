"""Coins, containers, the ground, and what waits for the GM."""

import pytest

from bot.rules.campaign import house_rules
from bot.rules.core import names, waiting
from bot.rules.games.shit_and_kit import slots
from bot.rules.games.shit_and_kit.parts import Pool
from bot.rules.things import coins, gains, inventory
from bot.rules.things.coins import Sum
from bot.rules.turns import flow
from tests.rules.sandbox import ADA, BO, GM, design


def test_coins_mix_at_two_hundred_a_slot_and_pack_down(box):
    box.do(ADA, coins.add, Sum(150))
    box.do(ADA, coins.add, Sum(50, "SP"))
    assert box.carried("Mira") == ["150 gold, 50 silver"]
    box.do(ADA, coins.add, Sum(1, "Silver pieces"))
    assert box.amounts() == [2, 0]
    box.do(ADA, coins.spend, Sum(1, "gold"))
    assert box.carried("Mira") == ["149 gold, 51 silver"]


def test_coins_are_never_exchanged(box):
    box.do(ADA, coins.add, Sum(100))
    assert "aren't exchanged" in box.refused(ADA, coins.spend, Sum(1, "silver"))


def test_coins_go_in_either_pool(box):
    box.give("Mira", *"abcdef")
    box.refused(ADA, coins.add, Sum(300, purse={"pool": "kit"}))
    box.do(ADA, coins.add, Sum(300))
    assert box.amounts() == [6, 2]
    box.do(ADA, inventory.drop, "a")
    box.do(ADA, slots.shift_coins, Sum(100), "kit")
    assert box.amounts() == [6, 1]


def test_looted_coins_top_up_a_purse_with_no_slot_free(box):
    box.do(ADA, coins.add, Sum(1150))
    box.give("Mira", *"abcdef", pool="shit")
    box.do(BO, coins.add, Sum(90))
    box.do(BO, coins.drop, Sum(50))
    box.do(ADA, inventory.take, ["50 gold"])
    assert (box.carried("Mira").count("200 gold"), box.ground) == (6, [])
    assert "no room" in box.refused(BO, coins.give, Sum(1), "Mira")


def test_a_denomination_takes_every_heap_of_it(box):
    box.do(BO, coins.add, Sum(300))
    box.do(BO, coins.drop, Sum(300))
    box.do(ADA, inventory.take, ["Gold"])
    assert box.carried("Mira") == ["200 gold", "100 gold"]


def test_taking_several_things_is_all_or_nothing(packed):
    packed.give("Tobin", "x", "y", "z")
    for name in "xyz":
        packed.do(BO, inventory.drop, name)
    packed.refused(ADA, inventory.take, [*"xyz"])
    packed.do(ADA, inventory.take, [*"xy"])
    assert packed.ground == ["z"]
    packed.do(GM, inventory.clear_ground, names.fingerprint(packed.game.ground))
    assert packed.ground == []


def test_a_container_fills_its_own_slot_and_holds_either_pool(box):
    box.give("Mira", "sack", holds=3)
    box.give("Mira", "pot", inside="sack")
    box.give("Mira", "tome", inside="sack", kind="book", slots=2)
    assert (box.amounts(), slots.own_slots_filled(box.who("Mira").things, Pool.KIT)) == ([2, 2], 1)
    assert "no room in" in box.refused(ADA, gains.add, design("cup"), "sack")


def test_things_overflow_into_a_container(box):
    box.give("Mira", "sack", holds=1)
    box.give("Mira", *"abcdef")
    assert box.thing("f").inside == box.thing("sack").id


def test_with_no_slot_free_a_new_container_swallows_a_thing(box):
    box.give("Mira", "tome", kind="book")
    box.give("Mira", *"abcdef")
    box.give("Mira", "sack", holds=2)
    assert (box.thing("f").inside, box.thing("sack").inside) == (box.thing("sack").id, None)


def test_nothing_goes_inside_itself(box):
    box.give("Mira", "sack", "box", holds=2)
    box.do(ADA, inventory.stash, "box", "sack")
    assert "inside itself" in box.refused(ADA, inventory.stash, "sack", "box")
    assert "inside itself" in box.refused(ADA, inventory.stash, "sack", "sack")


def test_nesting_stops_at_six(box):
    for depth in range(6):
        box.give("Mira", f"bag {depth}", holds=2, inside=f"bag {depth - 1}" if depth else None)
    box.give("Mira", "gem", inside="bag 5")
    box.give("Mira", "pouch", holds=1)
    assert "Depth of nesting" in box.refused(ADA, inventory.stash, "pouch", "bag 5")
    assert "Depth of nesting" in box.refused(GM, gains.add, design("tin", holds=1), "bag 5", "Mira")


def test_unpacking_needs_a_free_slot(box):
    box.give("Mira", "sack", holds=1)
    box.give("Mira", *"abcdef")
    assert "7 Kit slots" in box.refused(ADA, inventory.stash, "f", None)


def test_a_container_travels_with_its_contents(box):
    box.give("Mira", "sack", holds=2)
    box.give("Mira", "pot", inside="sack")
    box.do(ADA, inventory.give, "sack", "Tobin")
    box.do(BO, inventory.drop, "sack")
    box.do(ADA, inventory.take, ["pot", "sack"])
    assert (box.carried("Mira"), box.thing("pot").inside) == (["sack", "pot"], box.thing("sack").id)


@pytest.mark.parametrize(("pool", "fallen"), [("kit", ["z"]), ("shit", ["y", "z"])])
def test_a_sacrificed_container_spills_into_free_slots_and_then_the_ground(box, pool, fallen):
    box.give("Mira", "sack", holds=3, pool=pool)
    box.give("Mira", *"abcd", pool=pool)
    box.give("Mira", *"xyz", inside="sack", pool=pool)
    box.sacrifice("sack")
    assert box.ground == fallen


STRONG = [design("gun", bonus=2), design("sack", holds=2), design("boots", goes_first=True)]


@pytest.mark.parametrize("strong", STRONG)
def test_strong_things_wait_for_the_gm(box, strong):
    box.do(ADA, gains.add, strong)
    assert box.carried("Mira") == []
    box.refused(ADA, gains.approve, box.latest.id)
    box.do(GM, gains.approve, box.latest.id)
    assert box.carried("Mira") == [strong["name"]]


@pytest.mark.parametrize("strong", STRONG)
def test_editing_is_no_way_round_the_gm(packed, strong):
    before = packed.thing("rope")
    packed.do(ADA, gains.edit, "rope", strong)
    assert packed.thing("rope") == before
    packed.do(GM, gains.approve, packed.latest.id)
    packed.do(ADA, gains.edit, strong["name"], design("lockpick"))
    assert "lockpick" not in packed.carried("Mira")


def test_one_edit_of_a_thing_waits_at_a_time(packed):
    packed.do(ADA, gains.edit, "rope", design(bonus=2))
    assert "with the GM" in packed.refused(ADA, gains.edit, "rope", design(goes_first=True))


def test_a_suggestions_label_means_the_same_as_its_value(box):
    box.do(ADA, coins.add, Sum(100))
    box.do(ADA, coins.add, Sum(1, "gold · 100 carried"))
    assert box.carried("Mira") == ["101 gold"]


def test_a_note_needs_no_approval(box):
    box.give("Mira", "gun", bonus=3)
    box.do(ADA, gains.edit, "gun", design(note="loud"))
    assert box.thing("gun").note == "loud"


def test_adding_during_turns_waits_unless_the_players_are_trusted(box):
    box.do(GM, flow.start)
    box.do(ADA, gains.add, design("pebble"))
    box.do(ADA, coins.add, Sum(5))
    assert (box.carried("Mira"), len(box.game.pending)) == ([], 2)
    box.do(GM, house_rules.change, trust_players=True)
    box.do(ADA, gains.add, design("gun", bonus=3))
    assert box.carried("Mira") == ["gun"]


def test_the_gm_is_not_asked_for_what_cannot_fit(box):
    box.give("Mira", *"abcdef")
    assert "no room" in box.refused(ADA, gains.add, design("gun", bonus=2))


def test_a_request_is_denied_with_a_reason_or_withdrawn_and_five_can_be_open(box):
    for _ in range(5):
        box.do(ADA, gains.add, STRONG[0])
    assert "limit is 5" in box.refused(ADA, gains.add, STRONG[0])
    assert "too loud" in box.do(GM, waiting.deny, box.latest.id, "too loud")
    box.refused(BO, waiting.withdraw, box.latest.id)
    box.do(ADA, waiting.withdraw, box.latest.id)
    assert len(box.game.pending) == 3
