import contextlib
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import above
from bot.rules.rolls import dice


def roll(typed, *faces):
    script = list(faces)
    said = above(*dice.roll(typed, 1, lambda sides: script.pop(0)))
    assert not script
    return said


@pytest.mark.parametrize(
    ("typed", "faces", "total", "shown"),
    [
        ("2d6 + 3", (4, 5), 12, "(4, 5) + 3"),
        ("D20", (17,), 17, "(17)"),
        ("4d6kh3", (1, 6, 3, 4), 13, "(~~1~~, 6, 3, 4)"),
        ("2d20kl1", (15, 2), 2, "(~~15~~, 2)"),
        ("3d6!", (6, 6, 1, 2, 3), 18, "(6!+6!+1, 2, 3)"),
        ("d%", (100,), 100, "(100)"),
        (" -1 d4 − 2 ", (3,), -5, "− (3) − 2"),
    ],
)
def test_notation(typed, faces, total, shown):
    said = roll(typed, *faces)
    assert f"**{total}**" in said
    assert said.endswith(shown)


def test_many_dice_give_a_short_total():
    said = roll("500d100", *[100] * 500)
    assert "**50000**" in said
    assert len(said) < 100


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("9999999d6", "limit is 1,000"),
        ("600d6+600d6", "limit is 1,000"),
        ("1+" * 50 + "1", "limit is 100"),
        ("d1!", "for ever"),
        ("d0", "Sides"),
        ("2d6kh3", "keep 1 to 2"),
        ("2d6 3", "can't read"),
        ("2d6*2", "can't read"),
        ("2d6+", "can't read"),
        ("", "can't read"),
    ],
)
def test_bad_expressions_are_refused_before_any_die_is_thrown(typed, cause):
    with pytest.raises(Refusal, match=cause):
        roll(typed)


@given(st.text("0123456789dDkhl!%+- ", max_size=100) | st.text(max_size=110))
def test_any_text_gives_a_short_result_or_a_refusal(typed):
    chance = random.Random(typed.encode(errors="replace"))
    with contextlib.suppress(Refusal):
        assert len(above(*dice.roll(typed, 1, lambda sides: chance.randint(1, sides)))) < 700
