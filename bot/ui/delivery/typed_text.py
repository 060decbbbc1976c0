"""What was typed into a refused form rides on the refusal, so the form can open with it again."""

from collections.abc import Iterable

import discord

from bot.store.format_1 import field_key

_OPENING, _CLOSING = "```\n", "\n```"
# A backtick could close the fence, so one that looks the same stands in for it.
_BACKTICK, _LOOKALIKE = "`", "\u02cb"


def as_embeds(answers: Iterable[tuple[str, str]]) -> list[discord.Embed]:
    return [
        discord.Embed(
            title=key.replace("_", " ").capitalize(),
            description=_OPENING + text.replace(_BACKTICK, _LOOKALIKE) + _CLOSING,
        )
        for key, text in answers
    ]


def kept_in(message: discord.Message | None) -> dict[str, str]:
    return {
        field_key(embed.title): embed.description[len(_OPENING) : -len(_CLOSING)].replace(
            _LOOKALIKE, _BACKTICK
        )
        for embed in (message.embeds if message else ())
        if embed.title and embed.description
    }
