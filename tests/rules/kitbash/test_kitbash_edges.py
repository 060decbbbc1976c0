from bot.rules.kitbash import requests
from tests.rules.sandbox import ADA, BO, GM


def test_no_more_can_be_pledged_than_the_cost(packed):
    card = packed.offer(cost=1)
    packed.do(BO, requests.chip_in, card, 0)
    packed.refused(BO, requests.chip_in, card, 1)
    packed.start_build(card, 1)
    assert (packed.points(ADA), packed.points(BO)) == (5, 4)


def test_a_pledge_does_not_carry_over_to_new_terms(packed):
    card = packed.offer(cost=2)
    packed.do(BO, requests.chip_in, card, 0)
    packed.do(GM, requests.reprice, card, packed.latest.stamp)
    packed.do(GM, requests.set_terms, card, cost=3)
    packed.do(GM, requests.approve, card)
    packed.start_build(card, 1)
    assert (packed.points(ADA), packed.points(BO)) == (2, 5)


def test_a_kitbash_used_to_build_another_loses_a_use(packed):
    hook = packed.kitbash()
    card = packed.offer(item="raft")
    packed.do(ADA, requests.change_approach, card, things=[hook])
    packed.start_build(card, 1)
    assert packed.thing("hook").rigged.left == 2
