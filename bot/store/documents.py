"""A campaign as bytes."""

from collections.abc import Callable
from typing import Any, Final

import msgspec
from msgspec.structs import replace

from bot.rules.basics.refusal import Refusal
from bot.rules.games import RULESETS
from bot.rules.model import NO_LIBRARY, Campaign, Library
from bot.store import format_1

FORMAT: Final = 2
"""The version of the stored document, and of export files."""

encode = msgspec.json.Encoder().encode


class _SetupHeader(msgspec.Struct):
    ruleset: str


class _Header(msgspec.Struct):
    setup: _SetupHeader


def state_of(campaign: Campaign) -> bytes:
    """All but its library, which is stored apart."""
    return encode(replace(campaign, library=NO_LIBRARY))


def decode(format: int, document: bytes, library: bytes | None = None) -> Campaign:
    require_known(format, "This campaign")
    if format < FORMAT:
        document = format_1.convert_document(document)
    ruleset = msgspec.json.decode(document, type=_Header).setup.ruleset
    parts = part_reader(ruleset)
    campaign = msgspec.json.decode(document, type=Campaign, dec_hook=parts)
    if library is None:
        return campaign
    return replace(campaign, library=msgspec.json.decode(library, type=Library, dec_hook=parts))


def part_reader(ruleset: str) -> Callable[[type, Any], object]:
    """A decoding hook that reads each marked place in the model as this game's record."""
    records = {marker: part for part in RULESETS[ruleset].parts for marker in part.__bases__}

    def read(marker: type, stored: Any) -> object:
        if marker not in records:
            raise ValueError("This game stores nothing here")
        try:
            return msgspec.convert(stored, records[marker], strict=False)
        except msgspec.ValidationError as error:  # only a plain error is given the part's place
            raise ValueError(str(error)) from None

    return read


def require_known(format: int, what: str) -> None:
    if format > FORMAT:
        raise Refusal(
            f"{what} was saved by a newer Kitbash, in format {format}; this one reads up to "
            f"{FORMAT}. Ask whoever hosts the bot to upgrade it."
        )
