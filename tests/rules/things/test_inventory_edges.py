from bot.rules.core import names
from bot.rules.things import inventory
from tests.rules.sandbox import ADA, GM


def test_only_the_gm_clears_the_ground(packed):
    packed.do(ADA, inventory.drop, "rope")
    listed = names.fingerprint(packed.game.ground)
    packed.refused(ADA, inventory.clear_ground, listed)
    packed.do(GM, inventory.clear_ground, listed)
    assert packed.ground == []
