"""Places in a sentence that are filled in only when it is shown.

A character's name carries their id, so that erasing them finds it by that and not by its spelling.
A term is a game's word that a table may swap for another. `text.clean` strips the three control
characters from whatever is typed, so nobody can forge a mark.
"""

import re
from collections.abc import Collection, Mapping

# The end is optional, as a line that is cut short to fit can lose it.
_MARK = re.compile("\x01([0-9]*)\x02?([^\x01\x03]*)\x03?")


def character(id: int, name: str) -> str:
    return f"{opening(id)}{name}\x03"


def opening(id: int) -> str:
    """How every mark of this character begins, whatever they were called at the time."""
    return f"\x01{id}\x02"


def term(word: str) -> str:
    return f"\x01\x02{word}\x03"


def shown(text: str, glossary: Mapping[str, str] | None = None) -> str:
    """The finished sentence, with the glossary's word for any term that it has."""
    words = glossary or {}
    return _MARK.sub(lambda mark: mark[2] if mark[1] else words.get(mark[2], mark[2]), text)


def characters_in(text: str) -> list[int]:
    return [int(id) for id, _ in _MARK.findall(text) if id]


def without(text: str, characters: Collection[int], stand_in: str) -> str:
    return _MARK.sub(lambda mark: stand_in if int(mark[1] or 0) in characters else mark[0], text)


def names_anyone(text: str) -> bool:
    """A character, or a user by Discord's own mark. In users' text, `<@` is escaped."""
    return bool(characters_in(text)) or "<@" in text


def with_people_named(text: str, names: Mapping[int, str]) -> str:
    """For a file, where Discord won't fill in its marks of users and roles."""
    return re.sub(r"<@&?([0-9]+)>", lambda mark: names.get(int(mark[1]), "somebody"), text)
