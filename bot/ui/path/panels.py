"""What a private panel turns into after a move was made on it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Final

from bot.rules.basics.refusal import Refusal
from bot.rules.core import Viewpoint
from bot.ui.drawing.messages import Message, lines, private
from bot.ui.screens import cards
from bot.ui.screens.navigation import TABLE, to_table

FINISHED: Final = private("✅ Done.", [TABLE])

_ROOM_FOR_A_NOTICE = 3200


def leading(
    view: Viewpoint, messages: list[Message], card: int, then: Callable[[Viewpoint], Message] | None
) -> list[Message]:
    """The messages, with the one that takes the panel's place first."""
    others = [one for one in messages if not (card and one.card == card)]
    told = others.pop(0) if others and others[0].private else None
    panel = None if told and told.bindings else _next_page(view, card, then)
    if told is None:
        return [panel or FINISHED, *others]
    if panel is None:
        return [told.with_row(TABLE) if len(told.bindings) < 5 else told, *others]
    if panel.length + told.length > _ROOM_FOR_A_NOTICE:
        return [panel, told, *others]
    return [panel.under(lines(*map(str, told.parts))), *others]


def _next_page(
    view: Viewpoint, card: int, then: Callable[[Viewpoint], Message] | None
) -> Message | None:
    if not then and not card:
        return None
    with suppress(Refusal):  # the move may have done away with what the page was about
        return then(view) if then else cards.private_copy(view, card)
    return to_table(view)
