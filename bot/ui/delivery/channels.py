"""What the bot posts of its own accord. It stays inside a campaign's channels and their threads."""

import discord
from cachetools import LRUCache

from bot.rules.model import Campaign
from bot.store.cards import Place
from bot.store.directory import Directory
from bot.ui.delivery import failures
from bot.ui.delivery.access import PERMISSIONS, Access
from bot.ui.delivery.rendering import Renderer
from bot.ui.drawing.messages import Message

_THREADS_REMEMBERED = 5_000


def invite_link(client: discord.Client) -> str:
    assert client.application_id
    return discord.utils.oauth_url(client.application_id, permissions=PERMISSIONS)


def link_to(campaign: Campaign, place: Place) -> str:
    return f"https://discord.com/channels/{campaign.setup.server}/{place.channel}/{place.message}"


class Channels:
    def __init__(self, client: discord.Client, directory: Directory) -> None:
        self._client = client
        self._directory = directory
        self._parents: LRUCache[int, int] = LRUCache(_THREADS_REMEMBERED)

    def note_thread(self, thread: int, parent: int) -> None:
        """discord.py forgets an archived thread, and never hears of some private ones."""
        self._parents[thread] = parent

    async def is_inside(self, campaign: Campaign, channel: int) -> bool:
        """A thread is in its parent's campaign, unless it has one of its own."""
        setup = campaign.setup
        if channel in setup.channels:
            return True
        parent = await self.parent_of(channel)
        return (
            parent in setup.channels
            and await self._directory.locate(setup.server, channel, parent) == campaign.id
        )

    async def home_of(self, campaign: Campaign, preferred: int = 0) -> int | None:
        """Where play is: the channel of the last move, or failing that the newest link."""
        setup = campaign.setup
        for channel in filter(None, (preferred, setup.last_channel, *reversed(setup.channels))):
            is_forum = isinstance(self._client.get_channel(channel), discord.ForumChannel)
            if not is_forum and await self.is_inside(campaign, channel):
                return channel
        return None

    async def post(self, campaign: Campaign, message: Message, channel: int = 0) -> Place | None:
        """In this channel if it is the campaign's, or else where play is, if it is anywhere."""
        if (home := await self.home_of(campaign, channel)) is None:
            return None
        return await self.post_in(home, campaign, message)

    async def post_in(self, channel: int, campaign: Campaign | None, message: Message) -> Place:
        """Unchecked, so only for where a reply would have gone."""
        arguments = Renderer(campaign, message.card).message(message)
        sent = await self._client.get_partial_messageable(channel).send(**arguments)
        return Place(channel, sent.id)

    async def edit(self, campaign: Campaign, place: Place, message: Message) -> None:
        await self.at(place).edit(**Renderer(campaign, message.card).message(message))

    def at(self, place: Place) -> discord.PartialMessage:
        channel = self._client.get_partial_messageable(place.channel)
        return channel.get_partial_message(place.message)

    def access(self, channel: int) -> Access:
        """As far as the gateway has told, so it costs no call."""
        found = self._client.get_channel(channel)
        parent = (
            found.parent_id if isinstance(found, discord.Thread) else self._parents.get(channel)
        )
        governing = self._client.get_channel(parent) if parent else found
        if not isinstance(governing, discord.abc.GuildChannel):
            return Access(channel)
        return Access.of(channel, governing, governing.guild.me)

    async def obstacles(self, channel: int) -> list[str]:
        """All that would keep cards from working there, each with its remedy."""
        access = self.access(channel)
        try:
            found = await self._find(channel)
        except failures.UNREACHABLE as error:
            return access.obstacles(is_shut_out=isinstance(error, discord.Forbidden))
        return access.obstacles(is_locked=isinstance(found, discord.Thread) and found.locked)

    async def deleted_from(self, campaign: Campaign) -> list[int]:
        """The linked channels that Discord says are gone."""
        gone = []
        for channel in campaign.setup.channels:
            try:
                await self._find(channel)
            except failures.UNREACHABLE as error:
                gone += [channel] if isinstance(error, discord.NotFound) else []
        return gone

    async def parent_of(self, channel: int) -> int:
        if channel in self._parents:
            return self._parents[channel]
        try:
            found = await self._find(channel)
        except (discord.NotFound, discord.Forbidden):
            return 0
        return found.parent_id if isinstance(found, discord.Thread) else 0

    async def _find(self, channel: int) -> object:
        return self._client.get_channel(channel) or await self._client.fetch_channel(channel)
