"""Challenges as the book writes them. Mira's Strength rolls a d8, and Tobin's too."""

from msgspec.structs import replace

from bot.rules.basics.text import escape
from bot.rules.campaign import story
from bot.rules.core import GMS
from bot.rules.games.open_adventure import challenges
from bot.rules.games.open_adventure.challenges import Traits
from bot.rules.rolls import rolling
from bot.rules.turns import adding, effects, flow, foes
from tests.rules.games.open_adventure.steps import boost, check, foe_points
from tests.rules.games.open_adventure.test_npcs import act
from tests.rules.sandbox import ADA, BO, GM


def take_on(box, way, *dice):
    box.do(ADA, rolling.take_on, box.game.encounter.foes[0].id, way)
    return box.do(ADA, rolling.roll_panel, box.campaign.setup.panels[0], dice=dice)


def triggers(box):
    return [
        event.text for event in box.events if event.text.startswith("⚡") and event.audience == GMS
    ]


def test_a_named_action_brings_its_own_difficulty(box):
    box.do(GM, challenges.add, Traits("towering cliff"))
    told = take_on(box, 1, 7)
    assert "against **Towering Cliff** (Climb): **Success**, margin +2" in told
    assert foe_points(box) == [8]
    take_on(box, 2, 8, 7)
    assert foe_points(box) == [8], "pitons only help the climb"


def test_a_timed_challenge_runs_out_as_its_own_hours_pass(box):
    box.do(GM, challenges.add, Traits("Navigate the Forest"))
    box.do(GM, story.pass_time, "9h 30m")
    assert all(", 9 times" in text for text in triggers(box))
    assert len(triggers(box)) == 2
    assert "Time is up" not in box.do(GM, story.pass_time, "29m")
    assert "Time is up" in box.do(GM, story.pass_time, "1000 years")
    assert box.game.encounter.foes == ()


def test_its_rounds_wait_until_it_is_revealed(box):
    box.do(GM, challenges.add, Traits("Survive the Avalanche"), True)
    box.do(GM, story.pass_time, "1h")
    box.do(GM, foes.reveal, "Survive")
    assert "Time is up" not in box.do(GM, story.pass_time, "23 s")
    assert "Time is up" in box.do(GM, story.pass_time, "1 s")


def test_bailing_holds_back_one_escalation_and_the_ship_sinks_at_12(box):
    box.do(GM, challenges.add, Traits("Sinking Ship"))
    take_on(box, 1, 5)
    assert not box.view().rules.checks.open_to_points(box.view(), box.who("Mira").last_roll)
    box.undo()
    take_on(box, 1, 3)
    due = []
    for _ in range(5):
        box.do(GM, story.pass_time, "1 minute")
        due.append((foe_points(box), len(triggers(box))))
    assert due == [([7], 0), ([9], 0), ([11], 0), ([], 1), ([], 0)]


def test_a_failure_and_a_critical_failure_each_show_their_own_trigger(box):
    box.do(GM, challenges.add, Traits("Wind Tunnel"))
    take_on(box, 1, 2)
    (on_failure,) = triggers(box)
    boost(box)
    assert triggers(box) == []
    take_on(box, 1, 1)
    assert triggers(box) not in ([], [on_failure])


def test_one_shot_takes_all_or_nothing_and_a_point_can_make_it(box):
    box.do(GM, challenges.add, Traits("Pit", 3, "3", traits="one shot"))
    assert "nothing is gained" in check(box, "strength", None, 5, against="Pit")
    assert foe_points(box) == [3]
    assert "overcome" in boost(box)


def test_each_gets_through_a_solo_challenge_alone(box):
    box.do(GM, challenges.add, Traits("Wall", 3, "3", traits="Solo"))
    assert "**Mira** is through" in check(box, "strength", None, 7, against="Wall")
    assert "overcome" not in check(box, "strength", None, 5, against="Wall", actor=BO)
    assert "overcome" in check(box, "strength", None, 4, against="Wall", actor=BO)


def test_the_other_side_adds_to_an_opposed_challenge_and_can_win_a_race(box):
    door = Traits("Door", 5, "3", traits="opposed")
    box.do(GM, challenges.add, door)
    box.do(GM, challenges.add, replace(door, name="Dash", traits="race"))
    box.do(GM, adding.add, "Thug", 3)
    act(box, "Fair attack", 6, targets=["Door"])
    assert "gains 3" in act(box, "Fair attack", 6, targets=["Dash"])
    assert foe_points(box)[:2] == [8, 5]
    assert "finishes first" in act(box, "Fair attack", 5, targets=["Dash"])


def test_a_linked_challenges_triggers_name_its_victim(box):
    box.do(GM, challenges.add, Traits("Poison: Fireblood"))
    box.do(GM, challenges.link, box.game.encounter.foes[0].id, box.who("Tobin").id)
    box.do(GM, story.pass_time, "1h")
    assert "**Tobin**" in triggers(box)[0]


def test_a_linked_challenge_outlasts_the_encounter(box):
    for name in ("Disease: Filth Fever", "Guard Station"):
        box.do(GM, challenges.add, Traits(name))
    box.do(GM, challenges.link, box.game.encounter.foes[0].id, box.who("Tobin").id)
    told = box.do(GM, story.end_encounter)
    assert "Filth Fever** isn't over" in told
    assert "Gone with the Encounter: **Guard Station**" in told
    assert len(box.game.encounter.foes) == 1
    assert effects.described(box.view(BO), box.who("Tobin").id) == [escape("Disease: Filth Fever")]


def test_turns_take_a_challenges_round_length_unless_an_npc_needs_the_usual_one(box):
    box.do(GM, challenges.add, Traits("Sinking Ship"))
    box.do(GM, flow.start, dice=[1, 1])
    assert box.game.encounter.turns.round_length == 60
    box.undo()
    box.do(GM, adding.add, "Wolf", arrives=3)
    box.do(GM, flow.start, dice=[1, 1])
    assert box.game.encounter.turns.round_length == 6
    assert "**Wolf** joins the turns" in box.do(GM, foes.reveal, "wolf")
