import pytest

from bot.rules.campaign import quick_start
from bot.rules.games.shit_and_kit import harm
from tests.rules.sandbox import ADA


def test_shit_broken_by_one_hit_cannot_also_take_another_that_was_waiting(box):
    box.give("Mira", "charm", pool="shit")
    first, second = box.hit(), box.hit()
    box.do(ADA, harm.sacrifice, first, box.thing("charm").id)
    box.refused(ADA, harm.sacrifice, second, box.thing("charm").id)


@pytest.mark.parametrize("face", range(1, 21))
def test_every_entry_of_the_pack_tables_leaves_room_for_a_kitbash(box, face):
    box.do(ADA, quick_start.roll, box.who("Mira").id, 0, dice=[*[face] * 6, face % 6 + 1])
    assert box.amounts() == [4, 3]
