"""The text of `/help`. Each Markdown file here is a game's topics, or those that all share.

A word in braces is one of a game's terms, which a table may swap for another.
"""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from bot.rules.basics import marks
from bot.rules.basics.text import bold, listing
from bot.rules.core import Viewpoint
from bot.rules.games import RULESETS
from bot.ui.drawing.messages import Message, panel
from bot.ui.screens.rulebook import finding, linking

COMMON = "common"
_FIRST_EVENING = "first-evening"
_MORE = "-# `/help topic:` explains any rule."


@cache
def sections(book: str) -> dict[str, str]:
    file = files(__name__) / f"{book}.md"
    text = file.read_text(encoding="utf-8") if file.is_file() else ""
    text = re.sub(r"\{(\w+)\}", lambda braced: marks.term(braced[1]), text)
    _, *parts = re.split(r"^## (.+)\n", text, flags=re.MULTILINE)
    return {title: body.strip() for title, body in zip(parts[::2], parts[1::2], strict=True)}


def topics(ruleset: str | None) -> dict[str, str]:
    """A game's topics and the shared ones. Outside a campaign, every game's."""
    books = [ruleset] if ruleset else list(RULESETS)
    own = {title: body for book in books for title, body in sections(book).items()}
    return own | sections(COMMON) | own


def page(
    view: Viewpoint | None, topic: str | None, mentions: Mapping[str, str] | None = None
) -> Message:
    """`mentions` holds what Discord shows as a link to each command, by its full name."""
    return linking.with_mentions(_page(view, topic), mentions or {})


def _page(view: Viewpoint | None, topic: str | None) -> Message:
    known = topics(view.rules.key if view else None)
    if topic is None:
        title, guide = "Kitbash", sections(_FIRST_EVENING)["Kitbash"]
        if view:
            role = "for the GM" if view.is_gm else "for a player"
            title = f"{view.rules.title}, {role}"
            guide = sections(f"{_FIRST_EVENING}-{view.rules.key}").get(role) or listing(known)
        return panel(title, "Your first evening", guide, _MORE)
    title, *others = finding.titles_for(topic, known)
    see_also = f"-# See also {listing(map(bold, others))}." if others else ""
    return panel(title, "", known[title], see_also)
