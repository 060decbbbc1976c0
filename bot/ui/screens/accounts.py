"""What a move said and changed, as lines of a message."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.rules.basics.text import above
from bot.rules.core import Entry


def of_receipts(receipts: Iterable[tuple[str, str]]) -> list[str]:
    """A line of small print for each subject, given pairs of a subject and a change."""
    shown = groupby((pair for pair in receipts if pair[1]), key=lambda pair: pair[0])
    return [
        f"-# {subject}: {' · '.join(change for _, change in pairs)}" for subject, pairs in shown
    ]


def of_entries(entries: Sequence[Entry]) -> list[str]:
    told = []
    for is_receipt, run in groupby(entries, key=lambda entry: entry.is_receipt):
        pairs = [(entry.text, entry.small_print) for entry in run]
        told += of_receipts(pairs) if is_receipt else [above(*pair) for pair in pairs]
    return told


def moves_in(entries: Sequence[Entry]) -> list[list[Entry]]:
    return [list(move) for _, move in groupby(entries, key=lambda entry: entry.revision)]


def notes_on(move: Sequence[Entry]) -> list[str]:
    return ["(undone)"] * move[0].undone + ["🙈 (secret)"] * any(one.audience for one in move)
