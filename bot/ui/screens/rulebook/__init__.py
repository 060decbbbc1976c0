"""The text of `/help`. Each Markdown file here is a game's topics, or those that all share.

A word in braces is one of a game's terms, which a table may swap for another.
"""

import re
from collections.abc import Collection, Mapping
from functools import cache
from importlib.resources import files

from bot.rules.basics import marks
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import bold, listing, quote
from bot.rules.core import Viewpoint
from bot.rules.games import RULESETS
from bot.ui.drawing.messages import Message, lines, panel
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
    view: Viewpoint | None,
    topic: str | None,
    commands: Mapping[str, str] | None = None,
    mentions: Mapping[str, str] | None = None,
    only: Collection[str] | None = None,
) -> Message:
    """Each command's description and its link are given by its full name.

    Outside the bot's servers, `only` names the commands that work there.
    """
    known, commands = topics(view.rules.key if view else None), commands or {}
    found = finding.search(topic or finding.FIRST_EVENING, known, commands)
    usable = [name for name in found.commands if only is None or name in only]
    listed = lines(*(f"`/{name}` · {commands[name]}" for name in usable))
    see_also = f"-# See also {listing(map(bold, found.related))}." if found.related else ""
    if found.opens in known:
        shown = panel(found.opens, "", known[found.opens], listed, see_also)
    elif usable:
        shown = panel("Commands for that", "", listed, see_also)
    elif found.opens or found.commands:
        shown = _first_evening(view) if only is None else _outside_a_server()
    else:
        shown = _passages(topic or "", found.related, known)
    return linking.with_mentions(shown, mentions or {})


def _first_evening(view: Viewpoint | None) -> Message:
    title, guide = "Kitbash", sections(_FIRST_EVENING)["Kitbash"]
    if view:
        role = "for the GM" if view.is_gm else "for a player"
        title = f"{view.rules.title}, {role}"
        guides = sections(f"{_FIRST_EVENING}-{view.rules.key}")
        guide = guides.get(role) or listing(topics(view.rules.key))
    return panel(title, finding.FIRST_EVENING, guide, _MORE)


def _outside_a_server() -> Message:
    return panel("Kitbash", "", sections(_FIRST_EVENING)["Outside a server"])


def _passages(typed: str, titles: Collection[str], known: Mapping[str, str]) -> Message:
    if not titles:
        raise Refusal(f"I have nothing on {quote(typed)}. The topics are: {' · '.join(known)}.")
    quoted = (f"{bold(one)}\n{finding.passage(typed, one, known[one])}" for one in titles)
    return panel("Where the rules mention that", "", *quoted, _MORE)
