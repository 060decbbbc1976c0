"""Users' text: matching what was typed, and showing it as it was."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.rules.basics import text
from bot.rules.basics.refusal import Refusal
from bot.rules.core import names
from bot.rules.model import Named, Thing

THINGS = [Thing(1, "Rope"), Thing(2, "Rope ladder"), Thing(3, "Torch"), Thing(4, "Torch", bonus=2)]


def pick(typed, things=THINGS):
    return names.pick(things, typed, "There is nothing").id


def test_an_exact_match_wins_and_then_a_unique_prefix():
    assert [pick(" ROPE "), pick("rope  l"), pick("Rope ladder · Kit")] == [1, 2, 2]


def test_a_miss_lists_the_nearest_names():
    with pytest.raises(Refusal, match=r"called “rpoe”. Did you mean \*\*Rope\*\*"):
        pick("rpoe")


def test_things_that_share_a_name_are_told_apart_only_when_they_differ():
    assert pick("dagger", [Thing(5, "dagger"), Thing(6, "dagger")]) == 5
    with pytest.raises(Refusal, match=r"Torch \\#3.* or .*Torch \\#4"):
        pick("torch")
    assert pick("torch #4") == 4


typed_names = st.text(max_size=20).map(text.clean).filter(bool)


@given(st.lists(st.sampled_from(["a", "A", "ab", "a · b", "b"]) | typed_names, max_size=6))
def test_every_suggestion_resolves_to_what_it_stood_for(labels):
    records = [Named(id, name) for id, name in enumerate(labels, start=1)]
    for handle, record in names.handles(records).items():
        assert pick(handle, records) == record.id


@given(st.lists(st.sampled_from([*"*_~|`[]()<>#@:\\ -a1", "https://x.com/a", "<@1>"])).map("".join))
def test_an_escaped_name_renders_as_itself_and_nothing_more(typed):
    name = text.clean(typed) or "x"
    parser = MarkdownIt("default", {"linkify": False})
    (inline,) = parser.parseInline(text.escape(name))
    assert {token.type for token in inline.children} == {"text"}
    assert "".join(token.content for token in inline.children) == name
    assert "://" not in text.escape(name)


def test_invisible_characters_and_line_breaks_are_dropped_from_names():
    assert text.read_name("\ufeff Mi\u202era\n\tthe  Bold\u200b") == "Mira the Bold"
    with pytest.raises(Refusal, match="blank"):
        text.read_name("\u200b ")
    with pytest.raises(Refusal, match="limit is 60"):
        text.read_name("x" * 61)
