from bot.rules.games.shit_and_kit import harm
from tests.rules.sandbox import ADA


def test_shit_broken_by_one_hit_cannot_also_take_another_that_was_waiting(box):
    box.give("Mira", "charm", pool="shit")
    first, second = box.hit(), box.hit()
    box.do(ADA, harm.sacrifice, first, box.thing("charm").id)
    box.refused(ADA, harm.sacrifice, second, box.thing("charm").id)
