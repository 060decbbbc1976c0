"""From what somebody typed to the topics that speak of it."""

import re
from collections.abc import Mapping

from bot.rules.basics import marks
from bot.rules.core import names
from bot.rules.model import Named

_MOST = 4


def titles_for(typed: str, topics: Mapping[str, str]) -> list[str]:
    """The topic of that name, or else those that use the words, the likeliest first."""
    titles = [Named(*numbered) for numbered in enumerate(topics)]
    # Nobody types a mark, so the titles are tried without theirs first.
    found = names.matching([Named(one.id, marks.shown(one.name)) for one in titles], typed)
    if len(found) != 1 and (using := _using(_words(typed), topics)):
        return using[:_MOST]
    return [names.pick(titles, found[0].id if len(found) == 1 else typed, "There is no topic").name]


def _using(wanted: list[str], topics: Mapping[str, str]) -> list[str]:
    """Ranked by how much of its title the words are, and then by how often its text has them."""
    ranks = {}
    for title, body in topics.items():
        heading, text = _words(title), _words(body)
        if wanted and all(_count(word, heading + text) for word in wanted):
            in_title = sum(_count(word, heading) for word in wanted) / len(heading)
            ranks[title] = (in_title, sum(_count(word, text) for word in wanted))
    return sorted(ranks, key=ranks.__getitem__, reverse=True)


def _count(beginning: str, words: list[str]) -> int:
    return sum(word.startswith(beginning) for word in words)


def _words(text: str) -> list[str]:
    """In the singular, roughly."""
    return [
        word.removesuffix("s") or word for word in re.findall(r"\w+", marks.shown(text).lower())
    ]
