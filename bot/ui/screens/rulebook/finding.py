"""From what somebody typed to the topics and commands that speak of it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.rules.basics import marks
from bot.rules.core import names

FIRST_EVENING = "Your first evening"

_MOST_TOPICS = 4
_MOST_COMMANDS = 12
_FILLER = re.compile(
    r"an?|the|i|me|my|we|our|you|your|it|its|this|that|s|is|are|am|be|do|does|can|should|how|what"
    r"|when|where|why|who|whose|to|of|in|on|for|with|about|and|or|get|getting|want|please|help"
    r"|some|someone|somebody|work|works"
)
# What people ask in words that no title or description has. These match stems, with no filler.
_BEGINNING = re.compile(r"(start|begin|play|set ?up)( play| gam)?|(mak|creat|new)( new)? character")
_MEANT = {
    r"(add|invit|new)( new)? (player|friend)|join( gam| campaign)?": ["character create", "table"],
    r"(.* )?data( .*)?": ["privacy"],
    r"roll": ["roll", "check", "dice"],
    r"(add|mak) gm": ["campaign gm"],
}


class Found(NamedTuple):
    opens: str | None = None
    """The topic that was asked for, if that is clear."""
    commands: Sequence[str] = ()
    related: Sequence[str] = ()


def search(typed: str, topics: Mapping[str, str], commands: Mapping[str, str]) -> Found:
    """`commands` holds each one's description, by its full name."""
    typed = names.unhinted(typed)
    wanted, whole = _stems(typed), names.fold(typed)
    if whole.startswith("/") and (named := _commands(wanted or [whole[1:]], commands, True)):
        return Found(commands=named)
    titles = {title: names.fold(marks.shown(title)) for title in [*topics, FIRST_EVENING]}
    begun = sorted((one for one in titles if titles[one].startswith(whole)), key=len)
    if _BEGINNING.fullmatch(" ".join(wanted)) or not (wanted or begun):
        return Found(FIRST_EVENING)
    for pattern, meant in _MEANT.items():
        if re.fullmatch(pattern, " ".join(wanted)):
            return Found(None, [one for one in meant if one in commands], _titled(wanted, titles))
    for is_unfinished in (False, True):
        titled = [*begun, *_titled(wanted, titles, is_unfinished)]
        matching = _commands(wanted, commands, is_unfinished)
        using = [title for title in topics if passage(typed, title, topics[title])]
        using.sort(key=lambda title: set(wanted).isdisjoint(_stems(title)))
        if ranked := list(dict.fromkeys([*titled, *using]))[:_MOST_TOPICS]:
            # One word of a long title, or of a text, is too little to open a page on.
            heading = _stems(ranked[0])
            share = len(set(wanted) & set(heading)) / len(heading)
            if begun or (titled and share >= 0.5) or ((titled or share) and not matching):
                return Found(ranked[0], matching if ranked[0] in topics else (), ranked[1:])
        if ranked or matching:
            return Found(None, matching, ranked)
    return Found()


def passage(typed: str, title: str, text: str) -> str:
    """The first sentence that has all the words, counting those of the title."""
    wanted, sentences = _stems(typed), re.split(r"(?<=\.) |\n+(?:- )?", text)
    return next((one for one in sentences if _has(f"{title} {one}", wanted)), "")


def _titled(wanted: list[str], titles: Iterable[str], is_unfinished: bool = False) -> list[str]:
    found = (title for title in titles if _has(title, wanted, is_unfinished))
    return sorted(found, key=lambda title: len(_stems(title)))


def _commands(wanted: list[str], commands: Mapping[str, str], is_unfinished: bool) -> list[str]:
    named = [name for name in commands if _has(name, wanted, is_unfinished)]
    described = [name for name, text in commands.items() if _has(f"{name} {text}", wanted)]
    return (named or described)[:_MOST_COMMANDS]


def _has(text: str, wanted: list[str], is_unfinished: bool = False) -> bool:
    """If `is_unfinished`, the last word may be only the beginning of one."""
    stems = _stems(text)
    if wanted and is_unfinished:
        stems = [*stems, *(wanted[-1] for stem in stems if stem.startswith(wanted[-1]))]
    return bool(wanted) and set(wanted) <= set(stems)


@lru_cache(maxsize=1024)  # every search goes through all the sentences of the rules
def _stems(text: str) -> list[str]:
    """The words that matter, roughly without their endings."""
    words = re.findall(r"\w+", marks.shown(text).lower())
    return [
        re.sub(r"(?<=\w{3})(ings?|ed|es|e|(?<!s)s)$", "", word)
        for word in words
        if not _FILLER.fullmatch(word)
    ]
