import pytest

from bot.rules.basics.refusal import Refusal
from bot.ui.drawing.messages import panel
from bot.ui.screens import rulebook
from bot.ui.screens.rulebook import finding, linking
from tests.sizes import assert_fits

MENTIONS = {"item add": f"</item add:{10**18}>", "help": f"</help:{10**18 + 1}>"}
TOPICS = {
    "Spending points on a roll": "A point buys margin.",
    "Story Points": "A player begins with 5.",
    "Turns": "You can delay, and spend points.",
    "Build time": "A delay is a delay.",
}


def test_a_command_becomes_a_mention_if_its_id_is_known():
    page = panel("A", "", "`/item add`, `/help topic:turns`, `/item`, `/item drop` or `help`")
    assert linking.with_mentions(page, MENTIONS).parts[1] == (
        f"{MENTIONS['item add']}, {MENTIONS['help']} `topic:turns`, `/item`, `/item drop` or `help`"
    )


def test_mentions_stop_before_they_overfill_the_card():
    page = linking.with_mentions(panel("A", "", "`/item add` " * 250), MENTIONS)
    assert_fits(None, page)
    assert page.parts[1].startswith("</item add:")
    assert page.parts[1].endswith("`/item add` ")


@pytest.mark.parametrize(
    ("typed", "titles"),
    [
        ("points", ["Story Points", "Spending points on a roll", "Turns"]),
        ("Delay?", ["Build time", "Turns"]),
        ("buy margin", ["Spending points on a roll"]),
        ("sp", ["Spending points on a roll"]),
    ],
)
def test_a_plain_word_finds_the_topics_that_use_it(typed, titles):
    assert finding.titles_for(typed, TOPICS) == titles


def test_a_word_that_no_topic_uses_gets_the_nearest_title():
    with pytest.raises(Refusal, match=r"Did you mean \*\*Turns"):
        finding.titles_for("tunrs", TOPICS)


def test_the_likeliest_topic_is_shown_and_the_others_are_named():
    heading, _, others = rulebook.page(None, "points").parts
    assert heading == "### Story Points"
    assert others.startswith("-# See also **")
