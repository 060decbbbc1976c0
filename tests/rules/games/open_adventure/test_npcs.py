"""NPCs from the book, and what their actions do. Mira's Body Defense is 4, and Tobin's is 4."""

from bot.rules.campaign import house_rules
from bot.rules.games.open_adventure import harm
from bot.rules.model import Call
from bot.rules.things import paste
from bot.rules.turns import adding, flow, foes, npc_rolls
from bot.ui.screens import cards
from tests.rules.games.open_adventure.steps import body, check, foe_points
from tests.rules.sandbox import GM, blow


def act(box, action, *dice, targets=("Mira",)):
    view, npc = box.view(), next(foe for foe in box.game.encounter.foes if foe.group)
    index = [one.label for one in view.rules.foes.acts(view, npc)].index(action)
    aims = [foes.find_target(view, name).id for name in targets]
    shown = npc_rolls.stamp_of(view, npc.group)
    return box.do(GM, npc_rolls.act, npc.group, [npc.id], index, aims, shown, dice=dice)


def test_a_name_is_enough_and_an_option_overrides_the_book(box):
    box.do(GM, adding.add, "trolls", count=2)
    box.do(GM, adding.add, "Troll", 9, given={"challenge_points": 20})
    assert [(foe.name, foe.score) for foe in box.game.encounter.foes] == [
        ("Troll 1", 4),
        ("Troll 2", 4),
        ("Troll 3", 9),
    ]
    assert foe_points(box) == [45, 45, 20]
    assert "Did you mean **Troll**" in box.refused(GM, adding.add, "Trol")


def test_an_attack_names_the_attacker_and_adds_its_margin_unless_effect_is_flat(box):
    box.do(GM, adding.add, "Troll")
    assert "**Troll** uses Club on **Mira**: **Success**, margin +2" in act(box, "Club", 3, 3)
    assert body(box) == 9 - 6
    box.undo()
    box.do(GM, house_rules.change, flat_npc_effect=True)
    act(box, "Club", 3, 3)
    assert body(box) == 9 - 4


def test_piercing_ignores_one_point_of_armor(box):
    box.give("Mira", "mail", armor=3)
    box.do(GM, adding.add, "Ghost")
    assert "takes 5 damage less 2 Armor" in act(box, "Chilling Touch", 4, 5)


def test_regeneration_is_against_the_round_and_stops_at_full(box):
    box.do(GM, adding.add, "Troll")
    box.do(GM, foes.hit, "Troll", blow(12))
    assert "against 1" in act(box, "Regenerate", 7, targets=())
    assert foe_points(box) == [41]
    act(box, "Regenerate", 11)
    assert foe_points(box) == [45]
    assert "lost no" in box.refused(GM, harm.heal, "Troll", harm.Cure(2))


def test_a_quake_calls_a_check_against_its_effect(box):
    box.do(GM, adding.add, "Troll")
    act(box, "Club Quake", 7, targets=("Mira", "Tobin"))
    (call,) = box.view().waiting(Call)
    assert (call.trait, call.terms.difficulty, len(call.waiting)) == ("coordination", 7, 2)


def test_a_hidden_npc_attacks_without_its_name(box):
    box.do(GM, adding.add, "Troll", hidden=True)
    told = act(box, "Club", 3, 3)
    assert "Something hidden goes for **Mira**" in told
    assert "Troll" not in told
    assert "Club" not in told


def test_secret_points_reach_only_the_gms(box):
    box.do(GM, house_rules.change, secret_npc_points=True)
    box.do(GM, adding.add, "Troll")
    box.do(GM, flow.start, dice=[1, 1])
    check(box, "strength", None, 7, against="Troll")
    assert [one.audience for one in box.result.receipts if "45" in one.change] == [1]
    assert "45" not in str(cards.draw(box.view(), box.game.encounter.turns).parts[:-1])


def test_resistance_to_stabbing_goes_by_the_weapon_or_by_what_is_said(box):
    box.give("Mira", "rusty spear", "club")
    box.give("Mira", "fork", kind="piercing")
    box.do(GM, adding.add, "Skeleton", given={"challenge_points": 50})
    lost = []
    for how in (
        {"using": "club"},
        {"using": "rusty spear"},
        {"using": "fork"},
        {"type": "stabbing"},
    ):
        check(box, "strength", None, 8, 3, against="Skeleton", **how)
        lost.append(50 - foe_points(box)[0])
        box.undo()
    assert lost == [5, 3, 3, 3]


def test_only_magic_harms_a_ghosts_body_and_a_dragon_has_three_pools(box):
    box.do(GM, adding.add, "Ghost")
    assert "immune" in box.do(GM, foes.hit, "Ghost", blow(9))
    box.do(GM, foes.hit, "Ghost", blow(9, "magic"))
    box.do(GM, foes.hit, "Ghost", blow(1, "spirit"))
    assert foe_points(box) == [20]
    box.do(GM, paste.paste, "blade (effect 2, slashing, magical)", box.who("Mira").id)
    check(box, "strength", None, 3, against="Ghost", using="blade")
    assert foe_points(box) == [17]
    box.do(GM, adding.add, "Ancient Red Dragon")
    assert "overcome" in box.do(GM, foes.hit, "Ancient", blow(25, "spirit"))
