from bot.rules.core import points
from tests.rules.sandbox import ADA, BO, GM


def test_only_the_gm_spends_another_players_story_points(box):
    box.refused(ADA, points.spend, 2, user=BO.id)
    box.do(GM, points.spend, 2, user=BO.id)
    assert (box.points(ADA), box.points(BO)) == (5, 3)
