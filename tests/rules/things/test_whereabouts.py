"""Things and coins end up where a player would put them, once each."""

from bot.rules.campaign import characters
from bot.rules.games.shit_and_kit import harm, slots
from bot.rules.model import coins_in
from bot.rules.things import coins, inventory
from bot.rules.things.coins import Sum
from tests.rules.sandbox import ADA, BO, GM


def sack_of_gold(box, amount):
    box.give("Mira", "sack", holds=2)
    box.do(ADA, coins.add, Sum(amount))
    box.do(ADA, inventory.stash, f"{amount} gold", "sack")


def test_two_slots_of_coins_take_two_hits(box):
    box.do(ADA, coins.add, Sum(250))
    first, second = box.hit(), box.hit()
    box.do(ADA, harm.sacrifice, first, box.thing("200 gold").id)
    box.do(ADA, harm.sacrifice, second, box.thing("50 gold").id)
    assert (box.who("Mira").alive, box.carried("Mira")) == (True, [])


def test_coins_that_spill_from_a_sacrificed_sack_can_take_the_second_hit(box):
    sack_of_gold(box, 50)
    first, second = box.hit(), box.hit()
    box.do(ADA, harm.sacrifice, first, box.thing("sack").id)
    box.do(ADA, harm.sacrifice, second, box.thing("50 gold").id)
    assert (box.who("Mira").alive, box.carried("Mira")) == (True, [])


def test_a_sack_of_coins_that_is_handed_over_comes_back_full(box):
    sack_of_gold(box, 50)
    box.do(BO, coins.add, Sum(10))
    box.do(ADA, inventory.give, "sack", "Tobin")
    box.do(BO, inventory.give, "sack", "Mira")
    assert box.carried("Mira") == ["sack", "50 gold"]
    assert box.carried("Tobin") == ["10 gold"]


def test_incoming_coins_fill_a_purse_that_has_room_wherever_it_is(box):
    sack_of_gold(box, 50)
    box.do(BO, coins.add, Sum(30, purse={"pool": "shit"}))
    box.do(BO, coins.give, Sum(30), "Mira")
    assert box.carried("Mira") == ["sack", "80 gold"]


def test_a_spill_fills_a_spilled_pouch_before_anything_falls(box):
    box.do(GM, slots.resize, "Mira", "kit", 1)
    box.give("Mira", "chest", holds=3)
    box.give("Mira", "rope", "torch", inside="chest")
    box.give("Mira", "pouch", holds=2, inside="chest")
    box.sacrifice("chest")
    assert box.ground == []
    assert box.thing("rope").inside == box.thing("torch").inside == box.thing("pouch").id


def test_revival_takes_back_a_repacked_thing_once(box):
    box.give("Mira", "sack", holds=2)
    box.give("Mira", "rope")
    box.do(GM, characters.kill, "Mira")
    box.do(BO, inventory.take, ["sack", "rope"])
    box.do(BO, inventory.stash, "rope", "sack")
    box.do(BO, inventory.drop, "sack")
    box.do(GM, characters.revive, "Mira")
    assert (sorted(box.carried("Mira")), box.ground) == (["rope", "sack"], [])


def test_coins_that_do_not_fit_are_refused_with_a_way_forward(box):
    box.do(BO, coins.add, Sum(400))
    box.do(BO, coins.drop, Sum(400))
    box.do(GM, slots.resize, "Mira", "kit", 1)
    box.do(GM, slots.resize, "Mira", "shit", 0)
    refusal = box.refused(ADA, inventory.take, ["gold"])
    assert "Drop or pack something" in refusal
    assert "Take less" not in refusal
    box.do(ADA, inventory.take, ["200 gold"])
    assert coins_in(box.game.ground) == {"gold": 200}
