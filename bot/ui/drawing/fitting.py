"""Keeps a card within Discord's 4,000 characters, which its controls may count towards."""

from bisect import bisect
from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules.basics.text import shorten
from bot.ui.drawing.messages import CARD_BUDGET, Block, Menu, Option

_LEAST_HINT = 8


def fitted(blocks: Sequence[Block]) -> Sequence[Block]:
    """Options lose the ends of their hints first, and then of their labels."""
    options = [one for block in blocks if isinstance(block, Menu) for one in block.options]
    if not options:
        return blocks
    room = CARD_BUDGET - sum(map(_fixed_length, blocks))
    labels, hints = [len(one.label) for one in options], [len(one.hint) for one in options]
    if sum(labels) + sum(hints) <= room:
        return blocks
    label, hint = max(1, _longest(labels, room)), _longest(hints, room - sum(labels))

    def cut(option: Option) -> Option:
        kept = shorten(option.hint, hint) if hint >= _LEAST_HINT else ""
        return replace(option, label=shorten(option.label, label), hint=kept)

    return [
        replace(block, options=[*map(cut, block.options)]) if isinstance(block, Menu) else block
        for block in blocks
    ]


def _fixed_length(block: Block) -> int:
    if isinstance(block, Menu):
        return len(block.placeholder)
    return len(block) if isinstance(block, str) else sum(len(button.label) for button in block)


def _longest(lengths: Sequence[int], room: int) -> int:
    """The length to cut them all to, so that together they fit."""
    return bisect(range(1, 101), room, key=lambda most: sum(min(one, most) for one in lengths))
