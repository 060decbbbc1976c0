"""A kitbash is somebody's, even when another has the same name."""

from bot.rules.campaign import characters
from bot.rules.kitbash import builds, requests
from bot.rules.things import rigged
from tests.rules.sandbox import ADA, BO, GM


def test_a_name_that_two_kitbashes_share_is_refused_with_their_owners(box):
    for actor in (ADA, BO):
        box.kitbash(actor, "Raft")
    for refusal in (
        box.refused(GM, rigged.smash, "Raft"),
        box.refused(GM, rigged.edit_uses, "Raft", 1),
    ):
        assert "(**Mira**'s) or" in refusal
        assert "(**Tobin**'s)" in refusal


def test_of_two_builds_with_one_name_a_player_means_their_own(box):
    cards = {actor: box.offer(actor, "Raft") for actor in (ADA, BO)}
    for actor, card in cards.items():
        box.start_build(card, 6, actor=actor)
    assert {actor: builds.own_build(box.view(actor), "raft").id for actor in cards} == cards


def test_retiring_the_builder_abandons_the_build_and_bans_it(box):
    box.start_build(box.offer(ADA, "Raft"), 6)
    assert "abandons **Raft**" in box.do(ADA, characters.retire, None)
    assert "was abandoned" in box.refused(BO, requests.request, "raft", "logs")


def test_only_a_gm_reprices_and_pledges_do_not_outlive_the_old_price(box):
    card = box.offer(cost=2)
    box.do(BO, requests.chip_in, card, 0)
    assert "Only a GM" in box.refused(ADA, requests.reprice, card, box.latest.stamp)
    box.do(GM, requests.reprice, card, box.latest.stamp)
    box.do(GM, requests.set_terms, card, cost=3)
    box.do(GM, requests.approve, card)
    box.start_build(card, 1)
    assert (box.points(ADA), box.points(BO)) == (2, 5)
