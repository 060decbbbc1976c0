"""The option that names a channel to play in."""

from typing import Annotated, Any

from discord import AppCommandOptionType, ChannelType, app_commands
from discord.app_commands import AppCommandChannel, AppCommandThread

from bot.ui.path.base_bot import Interaction

_Named = AppCommandChannel | AppCommandThread

_THREADS = (ChannelType.public_thread, ChannelType.private_thread, ChannelType.news_thread)
_FORUMS = (ChannelType.forum, ChannelType.media)
_CHATS = (ChannelType.text, ChannelType.news, ChannelType.voice, ChannelType.stage_voice)


class _AsSent(app_commands.Transformer[Any]):
    """discord.py's own channel types come from its cache, which lacks many threads."""

    @property
    def type(self) -> AppCommandOptionType:
        return AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        return [*_CHATS, *_FORUMS, *_THREADS]

    async def transform(self, interaction: Interaction, value: _Named) -> _Named:
        if isinstance(value, AppCommandThread):
            interaction.client.channels.note_thread(value.id, value.parent_id)
        return value


Playable = Annotated[_Named, _AsSent()]


def may_play_in(channel: _Named) -> bool:
    """Whether the user who named it may."""
    may = channel.permissions
    posts = may.send_messages if channel.type in _CHATS else may.send_messages_in_threads
    return may.manage_guild or (may.view_channel and posts and may.use_application_commands)
