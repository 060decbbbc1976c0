from collections.abc import Hashable, Iterable
from typing import Protocol, TypeVar

from msgspec import Struct

from bot.rules.basics.text import bold


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Defaults are left out when stored, so changing one changes the document format.

    Records form no cycles, so the garbage collector is spared thousands of them.
    """


class Named(Record, frozen=True):
    id: int
    name: str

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
