"""A campaign as bytes."""

from typing import Final

import msgspec

from bot.rules.basics.refusal import Refusal
from bot.rules.model import Campaign

FORMAT: Final = 1
"""The version of the stored document, and of export files."""

encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(Campaign).decode


def decode(format: int, document: bytes) -> Campaign:
    require_known(format, "This campaign")
    return _decode(document)


def require_known(format: int, what: str) -> None:
    if format > FORMAT:
        raise Refusal(
            f"{what} was saved by a newer Kitbash, in format {format}; this one reads up to "
            f"{FORMAT}. Ask whoever hosts the bot to upgrade it."
        )
