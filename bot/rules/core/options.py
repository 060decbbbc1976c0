"""A command has every game's options. Each game declares a record of those that it has."""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct

from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import listing
from bot.rules.core.viewpoint import Viewpoint

Given = Mapping[str, object]
"""Options by their names in the command. One that was left out is missing, or None."""


class Options(Struct, frozen=True):
    @classmethod
    def read(cls, view: Viewpoint, given: Given) -> Self:
        said = {name: value for name, value in given.items() if value is not None}
        if lacking := [f"`{name}`" for name in said if name not in cls.__struct_fields__]:
            own = listing(f"`{name}`" for name in cls.__struct_fields__)
            raise Refusal(
                f"{view.rules.title} has no {listing(lacking, 'or')} here. "
                f"Leave {'them' if lacking[1:] else 'it'} out." + f" It has {own}." * bool(own)
            )
        return cls(**said)
