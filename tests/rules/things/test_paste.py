"""Lists as people write them."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.basics import limits, marks
from bot.rules.basics.refusal import Refusal
from bot.rules.games.open_adventure.parts import Gear
from bot.rules.model import GROUND
from bot.rules.things import gains, paste
from tests.rules.sandbox import ADA, GM, Sandbox

VIEW = Sandbox().view()


def read(typed):
    things = paste.read_list(VIEW, typed, limits.CARRIED)
    return [
        marks.shown(" | ".join([thing.name, *VIEW.rules.gear.traits(thing)])) for thing in things
    ]


@pytest.mark.parametrize(
    "typed",
    [
        "Kit:\nrope\ngun +2\nShit:\namulet",
        "\ufeffKIT:\r\n\r\n- rope\r\n- gun (+2)\r\n\r\nshit :\r\n- amulet\r\n",
        "**Kit**\n1. rope\n2) gun+2\n**Shit:**\n1.amulet",
        "## Kit\n• rope\n•gun, +2\n---\n## Stuff\n* amulet",
        "kit: rope, +2 gun\nshit: amulet",
        "Kit (2/6):\n  - [ ] rope,\n\t-gun [+2]\nShit (1/6)\n\u00a0\u00a0– amulet",
        "rope\n**gun** +2\namulet (shit)",
    ],
)
def test_the_same_list_however_it_is_written(typed):
    assert read(typed) == ["rope | Kit", "gun | Kit | +2", "amulet | Shit"]


@pytest.mark.parametrize(
    "typed", ["3x dagger", "3 x dagger", "3×dagger", "dagger x3", "dagger (x3)", "dagger 3X"]
)
def test_a_count_gives_that_many_things(typed):
    assert read(typed) == ["dagger | Kit"] * 3


@pytest.mark.parametrize(
    "typed", ["1,200 gold", "1200gp", "1 200 Gold Coins", "Gold: 1200", "- 1200 gold pieces."]
)
def test_sums_of_coins(typed):
    assert read(typed) == ["1,200 gold | Kit"]


@pytest.mark.parametrize(
    ("typed", "things"),
    [
        ("sword, rope, 2x nail", ["sword | Kit", "rope | Kit", "nail | Kit", "nail | Kit"]),
        ("Shit:\nmap\nMy weapons:\nbow\n## Odds\ncup", ["map | Shit", "bow | Kit", "cup | Kit"]),
        ("**Spells**\nsleep\nMoney: 12gp", ["sleep | Shit | spell", "12 gold | Kit"]),
        ("12 gp 5 sp\n20g", ["12 gold | Kit", "5 silver | Kit", "20 gold | Kit"]),
        ("Coins: 200", ["200 coins | Kit"]),
        ("plate armor +2", ["plate armor | Kit | +2"]),
        ("Shit - map", ["map | Shit"]),
        ("Scroll of Fireball", ["Scroll of Fireball | Shit | spell"]),
        ("arrows (20)", ["arrows (20) | Kit"]),
        ("50 ft rope", ["50 ft rope | Kit"]),
        ("10-foot pole", ["10-foot pole | Kit"]),
        ("rope, 50 ft", ["rope, 50 ft | Kit"]),
        ("1 lantern", ["lantern | Kit"]),
        ("gold ring", ["gold ring | Kit"]),
        ("first aid kit", ["first aid kit | Kit"]),
        ("kit bag", ["kit bag | Kit"]),
        ("box 3", ["box 3 | Kit"]),
        ("grappling hook", ["grappling hook | Kit"]),
        ('"3 wishes"', ["3 wishes | Kit"]),
        ("sword (rusty, +2)", ["sword (rusty) | Kit | +2"]),
        ("2x axe +3", ["axe | Kit | +3"] * 2),
        ("10 gold, 5 silver", ["10 gold | Kit", "5 silver | Kit"]),
        ("fireball (spell, 2 pages)", ["fireball | Shit | spell | 2 pages"]),
        ("Spell: sleep", ["Spell: sleep | Shit | spell"]),
        ("book of herbs\nspellbook", ["book of herbs | Shit | book", "spellbook | Shit | book"]),
        (
            "sack (holds 4)\nboots (goes first)",
            ["sack | Kit | holds 4", "boots | Kit | goes first"],
        ),
    ],
)
def test_names_and_traits(typed, things):
    assert read(typed) == things


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("3 daggers", "several things or one"),
        ("3 gold rings", "several things or one"),
        ("rope, torch", "several things or one"),
        ("**Trinkets**", "heading or a thing"),
        ("- Tools", "heading or a thing"),
        ("Money: 50", "only a number"),
        ("1.200 gold", "which number"),
        ("gun +2 (+3)", "twice"),
        ("gun +5", "limit is 3"),
        ("0x dagger", "none of it"),
        ("x" * 61, "limit is 60"),
        ("9999999x dagger", "limit is 200"),
    ],
)
def test_an_unclear_line_is_named(line, cause):
    with pytest.raises(Refusal, match=f"Line 3, .*{cause}"):
        read(f"rope\n\n{line}")


def test_a_list_that_does_not_fit_adds_nothing(box):
    assert "fills 7 slots" in box.refused(ADA, paste.paste, "7x dagger", box.who("Mira").id)


def test_the_answer_says_which_pool_each_thing_went_to(box):
    said = box.do(ADA, paste.paste, "2x nail\nspellbook\n5 gp", box.who("Mira").id)
    assert "2× **nail** as Kit; **spellbook** as Shit; **5 gold**" in said


def test_open_adventures_gear_needs_no_brackets():
    box = Sandbox("open-adventure")
    box.do(ADA, paste.paste, "chain armor 2\naxe, effect +4", box.who("Mira").id)
    assert (Gear.of(box.thing("chain armor")).armor, Gear.of(box.thing("axe")).effect) == (2, 4)


def test_a_whole_list_takes_one_approval_and_containers_make_room_first(box):
    box.do(ADA, paste.paste, "7x dagger\nsack (holds 4)\ngun +2", box.who("Mira").id)
    assert (len(box.game.pending), box.carried("Mira")) == (1, [])
    box.do(GM, gains.approve, box.latest.id)
    assert len(box.carried("Mira")) == 9


def test_only_the_gm_pastes_loot_onto_the_ground(box):
    box.refused(ADA, paste.paste, "crown", GROUND)
    box.do(GM, paste.paste, "crown +3\n450 gold", GROUND)
    assert box.ground == ["crown", "200 gold", "200 gold", "50 gold"]


PIECES = [
    *"()[]+-*,.:x#\n 019",
    "kit",
    "gold",
    "spell",
    "holds ",
    "9" * 30,
    "\u017f",
    "İ",
    "²",
    "٣",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=60).map("".join))
def test_any_text_gives_things_or_a_refusal(typed):
    with contextlib.suppress(Refusal):
        assert 1 <= len(read(typed)) <= limits.CARRIED.most


@pytest.mark.parametrize("piece", [*"(-*•, 1_", "1.", "- ", "1,", "[ ]", "x1 ", "a coin"])
def test_a_form_full_of_one_pattern_is_refused(piece):
    with pytest.raises(Refusal):
        read((piece * 4000)[:3930] + "é" * 70)
