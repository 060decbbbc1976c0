"""What the bot may do in a channel and, where it may not, the cause and the remedy."""

from collections.abc import Iterable
from typing import NamedTuple

import discord

from bot.rules.basics.text import bold, listing
from bot.ui.delivery import failures

_NAMES = {
    "view_channel": "View Channel",
    "connect": "Connect",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "pin_messages": "Pin Messages",
    "read_message_history": "Read Message History",
}
_PINNING = ("pin_messages", "read_message_history")

# Only a voice channel's chat needs Connect, and a server gives everyone that by default.
PERMISSIONS = discord.Permissions(**{flag: True for flag in _NAMES if flag != "connect"})


def lacking_from(held: discord.Permissions) -> list[str]:
    """The names of those that the invite link asks for."""
    missing = PERMISSIONS & ~held
    return [name for flag, name in _NAMES.items() if getattr(missing, flag)]


class Access(NamedTuple):
    channel: int
    parent: int = 0
    held: discord.Permissions | None = None
    """None if they aren't known."""
    is_voice: bool = False
    is_forum: bool = False

    @classmethod
    def of(cls, channel: int, governing: discord.abc.GuildChannel, me: discord.Member) -> "Access":
        """`governing` is the channel itself, or a thread's parent."""
        # The subclasses also drop whatever a missing permission makes useless, hiding the cause.
        held = discord.abc.GuildChannel.permissions_for(governing, me)
        return cls(
            channel,
            0 if governing.id == channel else governing.id,
            held,
            is_voice=isinstance(governing, discord.VoiceChannel | discord.StageChannel),
            is_forum=isinstance(governing, discord.ForumChannel),
        )

    @property
    def may_post(self) -> bool:
        return self.held is not None and not self._lacking(self._posting)

    def obstacles(self, is_shut_out: bool = False, is_locked: bool = False) -> list[str]:
        """`is_shut_out` if Discord won't show the channel to the bot."""
        for_cards = () if self.is_voice else ("send_messages_in_threads", *_PINNING)
        lacking = self._lacking({*self._posting, *for_cards})
        is_private = is_shut_out and self.parent and "view_channel" not in lacking
        is_locked &= not (self.held and self.held.manage_threads)
        return [
            *([self._grant(lacking)] if lacking else []),
            *([self._private()] if is_private else []),
            *([self._locked()] if is_locked else []),
        ]

    def why_not_post(self, error: discord.HTTPException) -> str:
        return self._why(error, self._posting)

    def why_not_pin(self, error: discord.HTTPException) -> str:
        if error.code == failures.PINS_FULL:
            return f"In <#{self.channel}> the pins are full. Unpin one."
        return self._why(error, ("view_channel", *_PINNING))

    def _why(self, error: discord.HTTPException, needed: tuple[str, ...]) -> str:
        if error.code == failures.LOCKED:
            return self._locked()
        if lacking := self._lacking(needed):
            return self._grant(lacking)
        if error.code == failures.MISSING_ACCESS and self.parent:
            return self._private()  # whoever sees a channel sees its public threads
        if error.code in (failures.MISSING_ACCESS, failures.MISSING_PERMISSIONS):
            return f"Check that I have {_named(needed)} in <#{self.parent or self.channel}>."
        return f"Discord refused with error {error.code}."

    @property
    def _posting(self) -> tuple[str, ...]:
        if self.parent or self.is_forum:
            return ("view_channel", "send_messages_in_threads")
        return ("view_channel", "send_messages", *(["connect"] if self.is_voice else []))

    def _lacking(self, needed: Iterable[str]) -> list[str]:
        return [flag for flag in needed if not getattr(self.held, flag, True)]

    def _grant(self, lacking: list[str]) -> str:
        return f"Give me {_named(lacking)} in <#{self.parent or self.channel}>."

    def _private(self) -> str:
        return f"I'm not in the private thread <#{self.channel}>. Mention me there to let me in."

    def _locked(self) -> str:
        return f"The thread <#{self.channel}> is locked. Unlock it."


def _named(flags: Iterable[str]) -> str:
    return listing(bold(name) for flag, name in _NAMES.items() if flag in flags)
