import pytest

from bot.rules.basics import marks
from bot.rules.basics.refusal import Refusal
from bot.ui.drawing.messages import panel
from bot.ui.screens import rulebook
from bot.ui.screens.rulebook import linking
from tests.sizes import assert_fits

MENTIONS = {"item add": f"</item add:{10**18}>", "help": f"</help:{10**18 + 1}>"}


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


ASKED = {
    "how do I start": ("Your first evening", "Your first evening"),
    "start": ("Your first evening", "Your first evening"),
    "getting started": ("Your first evening", "Your first evening"),
    "how do I make a character": ("Your first evening", "Your first evening"),
    "how do I roll": ("/roll", "/roll"),
    "give an item": ("/item give", "/item give"),
    "add a player": ("/character create", "/character create"),
    "campaign": ("/campaign start", "/campaign delete"),
    "dice": ("/dice", "/dice"),
    "privacy": ("/privacy", "/privacy"),
    "delete my data": ("/privacy", "/privacy"),
    "/campaign export": ("/campaign export", "/campaign export"),
    "campaign exp": ("/campaign export", "/campaign export"),
    "how do I undo": ("Undo and secrets", "### Undo and secrets"),
    "secret roll": ("Undo and secrets", "### Undo and secrets"),
    "points": ("Story Points", "### Story Points"),
    "workshop": ("Kitbashing", "a workshop are worth a Benefit each"),
}


async def test_plain_words_lead_to_the_page_that_is_suggested_first(table):
    for typed, (first, shown) in ASKED.items():
        assert (await table.ada.suggestions("help", "topic", typed))[0] == first, typed
        assert shown in (await table.ada.run("help", topic=typed)).text, typed


def test_a_command_that_is_found_can_be_clicked():
    page = rulebook.page(None, "add an item", {"item add": "Add a thing"}, MENTIONS)
    assert page.parts[1] == f"{MENTIONS['item add']} · Add a thing"


def test_every_title_opens_its_own_page():
    for title in rulebook.topics(None):
        assert rulebook.page(None, marks.shown(title)).parts[0] == f"### {title}"


@pytest.mark.parametrize("typed", ["xyzzy", "how do I pin", "start the dishwasher"])
def test_words_that_nothing_speaks_of_get_the_topics(typed):
    with pytest.raises(Refusal, match=r"nothing on .*Story Points"):
        rulebook.page(None, typed)


def test_the_likeliest_topic_is_shown_and_the_others_are_named():
    heading, *_, others = rulebook.page(None, "points").parts
    assert heading == "### Story Points"
    assert others.startswith("-# See also **")
