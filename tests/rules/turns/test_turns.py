import pytest

from bot.rules.campaign import characters, house_rules, nudges, story
from bot.rules.core.events import EVERYONE, GMS
from bot.rules.core.viewpoint import NOBODY
from bot.rules.games.shit_and_kit import harm
from bot.rules.kitbash import requests
from bot.rules.things import inventory
from bot.rules.turns import adding, effects, flow, foes, order, seating
from bot.ui.screens.characters import new_character
from tests.rules.sandbox import ADA, BO, CY, GM, Sandbox, blow


@pytest.fixture
def fight():
    """A, B and C, who carry 1, 2 and 3 things, on A's turn."""
    box = Sandbox(party=[(CY, "C"), (BO, "B"), (ADA, "A")])
    for count, name in enumerate("ABC", start=1):
        box.give(name, *(f"{name.lower()}{n}" for n in range(count)))
    box.do(GM, flow.start)
    return box


def seats(box):
    seated = order.occupants(box.view())
    return [order.name_of(seated[seat.id]).name for seat in box.game.encounter.turns.seats]


def now(box):
    turns = box.game.encounter.turns
    return f"{order.name_of(order.occupants(box.view())[turns.current]).name}{turns.round}"


def play(box, count):
    """The next so many turns, each as a name and its Round."""
    taken = []
    for _ in range(count):
        box.do(GM, flow.end_turn)
        taken.append(now(box))
    return " ".join(taken)


def test_everyone_joins_at_once_and_the_lightest_goes_first(fight):
    assert (now(fight), play(fight, 3)) == ("A1", "B1 C1 A2")


def test_the_total_counts_broken_and_nested_things(fight):
    fight.give("A", "sack", holds=2)
    fight.give("A", "charm", "ward", inside="sack", pool="shit")
    fight.do(GM, foes.hit, "A", blow())
    fight.do(ADA, harm.sacrifice, fight.latest.id, fight.thing("charm").id)
    assert play(fight, 5) == "B1 C1 B2 C2 A2"


def test_bearers_of_a_working_go_first_item_lead_lightest_first(box):
    box.give("Mira", "rope")
    box.give("Mira", "speed", goes_first=True, pool="shit")
    box.give("Tobin", "boots", goes_first=True)
    box.do(GM, adding.add, "Rat", 0)
    box.do(GM, flow.start)
    assert seats(box) == ["Tobin", "Mira", "Rat"]
    box.sacrifice("speed")
    assert play(box, 5) == "Mira1 Rat1 Tobin2 Rat2 Mira2"


def test_the_order_follows_the_load_when_a_round_starts_and_never_during_one(fight):
    for name in ("c0", "c1", "c2"):
        fight.do(CY, inventory.drop, name)
    assert play(fight, 5) == "B1 C1 C2 A2 B2"


def test_ties_put_characters_before_npcs_and_then_go_by_joining(box):
    box.do(GM, adding.add, "Rat", 0)
    box.do(GM, flow.start)
    box.do(CY, characters.create, "Pip")
    box.do(GM, adding.add, "Bat", 0)
    assert seats(box) == ["Mira", "Tobin", "Pip", "Rat", "Bat"]


def test_a_turn_is_passed_by_its_player_or_a_gm_and_only_once(fight):
    stamp = fight.game.encounter.turns.stamp
    assert "Only that player or a GM" in fight.refused(BO, flow.end_turn, stamp)
    fight.do(ADA, flow.end_turn, stamp)
    assert "That turn is over" in fight.refused(GM, flow.end_turn, stamp)
    assert now(fight) == "B1"


def test_a_newcomer_whose_place_has_passed_first_acts_next_round(fight):
    play(fight, 1)
    assert "next Round" in fight.do(GM, adding.add, "Early", 0)
    fight.do(GM, adding.add, "Late", 2)
    assert play(fight, 4) == "Late1 C1 Early2 A2"


def test_removing_another_keeps_the_turn_and_killing_the_current_passes_it(fight):
    play(fight, 1)
    fight.do(GM, foes.remove, "A")
    assert now(fight) == "B1"
    fight.do(GM, characters.kill, "B")
    assert now(fight) == "C1"


def test_leaving_and_joining_again_wins_no_second_turn(fight):
    play(fight, 1)
    fight.do(ADA, foes.remove, "A")
    fight.give("A", *"wxyz")
    fight.do(ADA, seating.join)
    assert play(fight, 2) == "C1 B2"


def test_an_emptied_order_waits_for_somebody_to_join(box):
    box.do(GM, flow.start)
    for name in ("Tobin", "Mira"):
        box.do(GM, foes.remove, name)
    assert "Nobody" in box.refused(GM, flow.end_turn)
    box.do(BO, seating.join)
    assert now(box) == "Tobin1"


def test_a_replacement_character_becomes_active_and_joins_the_turns_once(fight):
    dead = fight.who("C").id
    assert "is alive" in fight.refused(CY, new_character.rule, {"name": "D"}, dead)
    fight.do(GM, characters.kill, "C")
    fight.refused(BO, new_character.rule, {"name": "Thief"}, dead)
    fight.do(CY, new_character.rule, {"name": "D"}, dead)
    fight.refused(CY, new_character.rule, {"name": "D"}, dead)
    assert (fight.view(CY).character(None).name, play(fight, 2)) == ("D", "B1 D2")


def test_delaying_moves_you_to_the_end_of_this_round_once(fight):
    fight.do(ADA, flow.delay)
    fight.do(BO, flow.delay)
    assert (now(fight), play(fight, 1)) == ("C1", "A1")
    assert "once a Round" in fight.refused(ADA, flow.delay)
    assert play(fight, 4) == "B1 A2 B2 C2"


def test_whoever_delayed_is_still_last_after_leaving_and_joining_again(fight):
    fight.do(ADA, flow.delay)
    fight.do(ADA, foes.remove, "A")
    fight.do(ADA, seating.join)
    assert play(fight, 3) == "C1 A1 A2"


def test_a_place_set_by_the_gm_holds_for_the_encounter_and_costs_no_turn(fight):
    play(fight, 1)
    fight.do(GM, seating.place, "C", 1)
    assert play(fight, 4) == "C1 C2 A2 B2"
    fight.do(GM, story.choose_ending, fight.game.encounter.turns.id, True)
    fight.do(GM, flow.start)
    assert seats(fight) == ["C", "A", "B"]
    fight.do(GM, story.end_encounter)
    fight.do(GM, flow.start)
    assert seats(fight) == ["A", "B", "C"]


def test_the_gm_changes_a_groups_total_from_the_next_round(fight):
    fight.do(GM, adding.add, "Rat", 9, count=2)
    fight.do(GM, foes.set_score, "rat", 0)
    assert play(fight, 4) == "B1 C1 Rat1 Rat2"


def test_play_goes_on_from_a_jump(fight):
    fight.do(GM, flow.goto, "b")
    assert (now(fight), play(fight, 2)) == ("B1", "C1 A2")


def test_a_group_shares_one_turn_until_its_last_member_goes(fight):
    fight.do(GM, adding.add, "Goblin", 1, count=2)
    assert play(fight, 1) == "Goblin1"
    fight.do(GM, foes.hit, "goblin 1", blow())
    assert now(fight) == "Goblin 21"
    fight.do(GM, foes.hit, "goblin", blow())
    assert now(fight) == "B1"


def test_a_hidden_npc_is_in_nothing_that_players_hear(fight):
    heard = []
    for rule, *args in [
        (adding.add, "Lurker", 1, 2, True),
        (effects.add, "Lurker", "gloom", 1),
        (flow.end_turn,),
        (flow.delay,),
        (flow.goto, "lurker 1"),
        (seating.place, "Lurker", 1),
        (flow.end_turn,),
        (foes.hit, "Lurker 1", blow()),
        (foes.remove, "Lurker 2"),
    ]:
        fight.do(GM, rule, *args)
        heard += [event.text for event in fight.events if event.audience == EVERYONE]
        if fight.game.encounter.foes:
            assert "Lurker" not in fight.refused(ADA, foes.remove, "Lurk")
    assert "the GM's turn" in " ".join(heard)
    assert not {"Lurker", "gloom"} & set(" ".join(heard).replace("*", " ").split())


def test_an_effect_is_counted_as_each_of_its_bearers_turns_ends(fight):
    fight.do(BO, effects.add, None, "blessed", 2)
    fight.do(GM, effects.add, "B", "cursed")
    fight.refused(ADA, effects.add, "B", "slowed")
    play(fight, 1)
    fight.do(BO, flow.delay)
    play(fight, 3)
    assert [(e.name, e.turns) for e in fight.game.encounter.effects] == [
        ("blessed", 1),
        ("cursed", None),
    ]
    assert "**blessed** ends" in fight.do(BO, flow.end_turn)
    fight.do(GM, story.end_encounter)
    assert fight.game.encounter.effects == ()


def test_rounds_move_the_clock_and_finish_builds(packed):
    packed.start_build(packed.offer(), 2)
    packed.do(GM, flow.start, "15 minutes")
    play(packed, 1)
    assert (packed.game.clock, "hook" in packed.carried("Mira")) == (0, False)
    play(packed, 1)
    assert (packed.game.clock, "hook" in packed.carried("Mira")) == (900, True)


def test_a_jump_of_the_clock_counts_as_no_rounds(fight):
    fight.do(GM, effects.add, "A", "blessed", 1)
    fight.do(GM, story.pass_time, "1 day")
    assert (now(fight), len(fight.game.encounter.effects)) == ("A1", 1)


def test_the_limits_on_combatants_and_effects(fight):
    assert "limit is 60" in fight.refused(GM, adding.add, "Rat", 1, count=58)
    for number in range(10):
        fight.do(ADA, effects.add, None, f"hex {number}")
    assert "limit is 10" in fight.refused(ADA, effects.add, None, "one more")


def test_each_wait_is_nudged_once_then_put_to_the_gm_and_only_when_the_house_rule_is_on(fight):
    assert nudges.next_due(fight.campaign) is None
    fight.do(GM, house_rules.change, nudge_hours=2)
    fight.now += 3600
    fight.do(BO, requests.request, "hook", "scraps")
    fight.do(GM, foes.hit, "C", blow())

    pinged = []
    for _ in range(6):
        fight.now += 3600
        fight.do(NOBODY, nudges.nudge)
        pinged.append([event.ping for event in fight.events])
    assert pinged == [[(ADA.id,)], [(GMS,), (CY.id,)], [(GMS,)], [(GMS,), (GMS,)], [], []]
    assert nudges.next_due(fight.campaign) is None
    fight.do(ADA, flow.end_turn)
    assert nudges.next_due(fight.campaign) == fight.now + 7200


def test_a_build_that_only_the_gm_can_finish_nudges_the_gm(packed):
    packed.do(GM, house_rules.change, nudge_hours=1)
    packed.start_build(packed.offer(), 6)
    packed.now += 3600
    assert "move the clock" in packed.do(NOBODY, nudges.nudge)
