"""A `custom_id`. It holds all that a press needs, so controls outlive restarts."""

from typing import NamedTuple

from bot.rules.core import names
from bot.ui.drawing.messages import Binding


class Address(NamedTuple):
    campaign: int
    card: int
    """The card that the control is on, or 0 on any other message."""
    binding: Binding

    def encode(self) -> str:
        arguments = [int(one) if isinstance(one, bool) else one for one in self.binding.arguments]
        return ":".join(map(str, (self.binding.control, self.campaign, self.card, *arguments)))

    @classmethod
    def decode(cls, custom_id: str) -> "Address | None":
        control, *rest = custom_id.split(":")
        match [int(one) if one.removeprefix("-").isdecimal() else one for one in rest]:
            case [int(campaign), int(card), *arguments]:
                return cls(campaign, card, Binding(control, tuple(arguments)))
            case _:
                return None


def field_id(key: str, text: str) -> str:
    """With a digest of what it opened with, so that an answer shows whether it was touched."""
    return f"{key}:{names.digest(text)}"
