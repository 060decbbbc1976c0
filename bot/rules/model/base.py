from collections.abc import Hashable, Iterable
from functools import cache
from typing import Annotated, Protocol, TypeVar, get_type_hints

from msgspec import Struct

from bot.rules.basics import limits
from bot.rules.basics.text import bold, require_clean

Name = Annotated[str, limits.NAME]
Note = Annotated[str, limits.NOTE]
Amount = Annotated[int, limits.AMOUNT]
Drawbacks = Annotated[int, limits.DRAWBACKS]
COUNT = limits.Limit("A count", 2**53)
Count = Annotated[int, COUNT]


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Defaults are left out when stored, so changing one changes the document format.

    Records form no cycles, so the garbage collector is spared thousands of them.
    """

    def vet(self) -> None:
        """Refuse a field that is past the `Limit` it is annotated with, here or in the part."""
        for name, limit in _limits_of(type(self)):
            held = getattr(self, name)
            held = tuple(held.values()) if isinstance(held, dict) else held
            for value in held if isinstance(held, tuple) else (held,):
                if isinstance(value, str):
                    require_clean(limit, value)
                elif value is not None:
                    limit.require(value)
        if part := getattr(self, "part", None):
            part.vet()


@cache
def _limits_of(record: type) -> list[tuple[str, limits.Limit]]:
    hints = get_type_hints(record, include_extras=True).items()
    return [(name, limit) for name, hint in hints for limit in getattr(hint, "__metadata__", ())]


class Named(Record, frozen=True):
    id: int
    name: Name

    def __str__(self) -> str:
        """The name as safe Markdown, so that a sentence can hold the record itself."""
        return bold(self.name)

    def likeness(self) -> Hashable:
        """Equal for two records when it doesn't matter which of them a player meant."""
        return self.id


class _Identified(Protocol):
    @property
    def id(self) -> int: ...


R = TypeVar("R", bound=_Identified)


def replacing(records: tuple[R, ...], record: R) -> tuple[R, ...]:
    """`records` with `record` in the place of the one that has its id, or else at the end."""
    for index, existing in enumerate(records):
        if existing.id == record.id:
            return (*records[:index], record, *records[index + 1 :])
    return (*records, record)


def without(records: Iterable[R], *ids: int) -> tuple[R, ...]:
    unwanted = set(ids)
    return tuple(record for record in records if record.id not in unwanted)
