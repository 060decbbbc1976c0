"""The data files, and the form that writes and reads a stat block."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.basics.refusal import Refusal
from bot.rules.campaign import consistency, quick_start
from bot.rules.games.open_adventure import RULESET, stat_text
from bot.rules.games.open_adventure.parts import Action, Aspect, Challenge
from bot.rules.model import Library, Sort, Template
from tests.rules.sandbox import ADA, BO

BOOK = RULESET.foes.book()


def test_the_book_has_19_npcs_and_17_challenges_each_fit_to_be_saved(box):
    sorts = [entry.sort for entry in BOOK]
    assert (sorts.count(Sort.NPC), sorts.count(Sort.OBSTACLE)) == (19, 17)
    consistency.check_library(box.view(), Library(tuple(BOOK)))
    for entry in BOOK:
        it = Challenge.of(entry)
        assert it.points and it.actions and entry.note, entry.name
        if entry.sort is Sort.NPC:
            assert {*it.defenses, *it.immune} >= set(Aspect), entry.name
        else:
            assert it.round_length and len(it.ways()) == len(it.actions), entry.name


@pytest.mark.parametrize("entry", BOOK, ids=lambda entry: entry.name)
def test_an_entrys_form_reads_back_as_the_same_entry(box, entry):
    blanks = RULESET.foes.blanks(box.view(), entry)
    answers = {key: blank.value for key, blank in blanks.items()}
    assert RULESET.foes.filled_in(box.view(), entry, answers) == entry


def test_a_stat_block_is_read_as_people_type_it():
    numbers = "\ufeff• challenge points 12\n\nDEFENSES : 4, 2 / n/a\narmour=1\nresistance: Piercing"
    it = Challenge.of(stat_text.read(Template(0, "x"), numbers, "- Bite: AS 5; Effect +2", ""))
    assert (it.points, it.defenses, it.armor) == (12, {"body": 4, "mind": 2}, {"body": 1})
    assert it.resists == ("stabbing",)
    assert it.actions == (Action("Bite", 5, attacks=Aspect.BODY, effect=2),)


def test_the_books_own_notation_and_natural_triggers_are_understood():
    actions = "Wail (Ranged Spirit Attack): AS 8 (d6+d10); Range AR\nClaw: 5"
    notes = (
        "At 10 CP: limps\nAt half: rages\nWhen defeated: a key\nEnd of Round: drips\nGear: a club"
    )
    it = Challenge.of(stat_text.read(Template(0, "x"), "CP 30", actions, notes))
    assert it.actions == (
        Action("Wail", 8, attacks="spirit", note="Range AR"),
        Action("Claw", 5, attacks="body"),
    )
    due = [(one.when, one.at) for one in it.triggers]
    assert due == [("points", 10), ("points", 15), ("overcome", 0), ("every", 0)]
    wall = stat_text.read(Template(0, "x", Sort.OBSTACLE), "CP 3", "Force (DS 9)", "")
    assert Challenge.of(wall).actions == (Action("Force", difficulty=9),)
    with pytest.raises(Refusal, match="can't watch for"):
        stat_text.read(Template(0, "x"), "CP 3", "", "When angry: it bites")


WORDS = "cp|armor|timed|Bite|:|,|;|-|(|)|0|7|9999|score|body|na|half|\n|Round 2"
JUMBLE = st.lists(st.sampled_from(WORDS.split("|"))).map(" ".join)


@given(JUMBLE, JUMBLE, JUMBLE)
def test_any_text_gives_a_sound_stat_block_or_a_refusal(numbers, actions, notes):
    try:
        it = Challenge.of(
            stat_text.read(Template(0, "x"), f"Reaction 1\n{numbers}", actions, notes)
        )
    except Refusal:
        return
    assert 0 < it.points == it.full_points <= 999


@pytest.mark.parametrize("face", range(1, 7))
def test_each_starter_spreads_20_points_and_has_a_weapon(box, face):
    box.do(BO, quick_start.roll, box.who("Tobin").id, 0, dice=[face])
    tobin = box.who("Tobin")
    assert sum(tobin.sheet.attributes.values()) == 20
    assert tobin.sheet.mo != "Adventurer"
    assert RULESET.checks.usual_approach(tobin).things


def test_quick_start_leaves_a_sheet_that_was_filled_in_by_hand(box):
    before = box.who("Mira").sheet
    box.do(ADA, quick_start.roll, box.who("Mira").id, 0, dice=[2])
    assert box.who("Mira").sheet == before
    assert box.carried("Mira")
