"""Commands that a page names in backticks, as mentions that can be clicked."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from bot.rules.basics import marks
from bot.ui.drawing.messages import Message

_BUDGET = 3800  # of a card's 4,000, as a table's own words for a game's terms can be longer
_COMMAND = re.compile(r"`/([a-z-]+(?: [a-z-]+)*)(?: ([a-z_0-9]+:[^`]*))?`")


def with_mentions(page: Message, mentions: Mapping[str, str]) -> Message:
    """A mention is longer than its code text, which stays once the card is full."""
    room = _BUDGET - sum(len(marks.shown(part)) for part in page.parts if isinstance(part, str))

    def linked(code: re.Match[str]) -> str:
        nonlocal room
        name, options = code.groups()
        if name not in mentions:
            return code[0]
        link = f"{mentions[name]} `{options}`" if options else mentions[name]
        room -= len(link) - len(code[0])
        return link if room >= 0 else code[0]

    parts = [_COMMAND.sub(linked, part) if isinstance(part, str) else part for part in page.parts]
    return replace(page, parts=parts)
