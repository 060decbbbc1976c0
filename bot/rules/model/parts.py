"""The places in the document that a game fills with records of its own.

A game's record inherits `Record` and one of these markers, and its `Ruleset.parts` tells the
decoder so. An optional part that has only its defaults is None, so that it costs nothing.
"""

from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple, Protocol, Self, TypeVar

from msgspec.structs import replace


class _HasPart(Protocol):
    @property
    def part(self) -> Any: ...


Owner = TypeVar("Owner", bound=_HasPart)


class Gauge(NamedTuple):
    """A number of somebody's health, which the ledger watches."""

    value: int
    full: int | None = None
    injury: str = ""
    """If it counts injuries that outlast a fight, what a recap calls each new one."""


class Part:
    __slots__ = ()

    @classmethod
    def of(cls, owner: _HasPart) -> Self:
        return owner.part or cls()

    @classmethod
    def change(cls, owner: Owner, **fields: Any) -> Owner:
        part = replace(cls.of(owner), **fields)  # type: ignore[type-var]
        return replace(owner, part=part.stored())  # type: ignore[type-var]

    def stored(self) -> Self | None:
        return None if self == type(self)() else self


class Sheet(Part):
    __slots__ = ()

    def gauges(self) -> Mapping[str, Gauge]:
        """By the label that a receipt gives each."""
        return {}

    def plight(self) -> str:
        """What keeps the character from any work, if anything does."""
        return ""

    def takes_turns(self) -> bool:
        """If not, their turn is the GM's to pass on."""
        return True

    def revived(self) -> Self:
        return self

    def favour(self) -> str:
        """What on it only a GM can grant, to follow "a character"."""
        return ""


class ThingPart(Part):
    __slots__ = ()


class TermsPart(Part):
    __slots__ = ()


class CheckPart(Part):
    __slots__ = ()


class RollPart(Part):
    __slots__ = ()


class EncounterPart(Part):
    __slots__ = ()


class FoePart(Part):
    __slots__ = ()

    def gauges(self) -> Mapping[str, Gauge]:
        return {}

    def ways(self) -> list[str]:
        """The named actions by which a character can take it on."""
        return []

    def victim(self) -> int:
        """The character whom it afflicts, and with whom it outlasts the Encounter."""
        return 0

    def outlasts_turns(self) -> bool:
        return False

    def notes(self, with_gauges: bool) -> list[str]:
        """What the tracker says of it."""
        return []


class PerilPart(Part):
    __slots__ = ()

    NOUN: ClassVar[str]
    CHOICE: ClassVar[str] = ""
    """What its player must choose before they roll or part with anything. Without, a GM rules."""
