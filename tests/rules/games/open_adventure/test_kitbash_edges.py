from bot.rules.campaign import story
from bot.rules.games.open_adventure import harm
from bot.rules.games.open_adventure.harm import Cure
from bot.rules.kitbash import timing
from bot.rules.turns import foes
from tests.rules.sandbox import GM, blow


def test_an_incapacitated_builder_does_no_work_until_they_recover(box):
    box.start_build(box.offer(), 3)
    box.do(GM, foes.hit, "Mira", blow(9, nonlethal=True))
    box.do(GM, story.pass_time, "2 hours")
    assert box.carried("Mira") == []
    box.do(GM, harm.heal, "Mira", Cure(points=1))
    assert timing.seconds_left(box.view(), box.latest) == 3600
