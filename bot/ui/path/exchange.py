"""One interaction, from who sent it to its last reply, within Discord's three seconds."""

import asyncio
import logging
from contextlib import suppress
from typing import Any, Final

import discord

from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import plural
from bot.rules.core import names
from bot.rules.core.viewpoint import Actor, Viewpoint
from bot.rules.engine import view_of
from bot.rules.model import Campaign
from bot.store.cards import Place
from bot.ui.delivery import channels
from bot.ui.delivery.wire import Wire
from bot.ui.drawing.actions import Address
from bot.ui.drawing.messages import Button, Form, Message, Style, private
from bot.ui.path.host import Interaction

log = logging.getLogger(__name__)

PATIENCE_SECONDS: Final = 2.0
DONE: Final = private("✅ Done.")


def actor_of(interaction: Interaction) -> Actor:
    user, channel = interaction.user, interaction.channel_id or 0
    if not isinstance(user, discord.Member):
        return Actor(user.id, channel)
    # `Member.roles` drops any role that isn't cached yet, as in the seconds after a start.
    return Actor(user.id, channel, frozenset(user._roles), interaction.permissions.manage_guild)


def server_of(interaction: Interaction) -> int:
    if interaction.guild_id is None:
        raise Refusal(
            "Campaigns live in a server's channels, not in direct messages. "
            "Use this in your campaign's channel; only `/dice`, `/help` and `/privacy` work here."
        )
    return interaction.guild_id


async def campaign_here(interaction: Interaction) -> int | None:
    """Threads and forum posts use their parent's campaign, unless they have their own."""
    if interaction.guild_id is None or interaction.channel_id is None:
        return None
    places = [interaction.channel_id]
    if isinstance(interaction.channel, discord.Thread):
        places.append(interaction.channel.parent_id)
    return await interaction.client.store.directory.locate(interaction.guild_id, *places)


class Exchange:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.host = interaction.client
        self.actor = actor_of(interaction)
        self.address = Address.of(interaction)
        self.source = interaction.message
        self.campaign: Campaign | None = None
        self.saved = False
        self._answered = interaction.response.is_done()
        self._thinking = False
        self._deferral: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._run_late)

    @property
    def pressed_card(self) -> int:
        return self.address.card if self.address and self.source else 0

    @property
    def pressed_place(self) -> Place | None:
        return Place(self.actor.channel, self.source.id) if self.source else None

    @property
    def from_private(self) -> bool:
        return bool(self.source and self.source.flags.ephemeral)

    async def view(self, campaign_id: int | None = None) -> Viewpoint:
        """The campaign that a control names, or else the channel's, as the sender sees it."""
        server = server_of(self.interaction)
        named = campaign_id or (self.address and self.address.campaign)
        found = named or await campaign_here(self.interaction)
        if found is None:
            raise Refusal(
                "There is no campaign in this channel. Go to your campaign's channel, start one "
                "here with `/campaign start`, or have its GM use `/campaign link`."
            )
        campaign = await self.host.store.read(found)
        if campaign.setup.server != server:
            raise Refusal("That belongs to a campaign in another server. Use it there.")
        self.campaign = campaign
        return view_of(campaign, self.actor)

    async def campaign_named(self, name: str | None) -> int:
        """One of the server's campaigns: by default this channel's, or else the only one."""
        known = (await self.host.store.directory.recall(server_of(self.interaction))).campaigns
        if name is not None:
            return names.pick(known, name, "This server has no campaign").id
        if here := await campaign_here(self.interaction):
            return here
        if len(known) != 1:
            advice = "Name one with `campaign`" if known else "Start one with `/campaign start`"
            raise Refusal(f"This server has {plural(len(known), 'campaign')}. {advice}.")
        return known[0].id

    async def show(self, message: Message) -> None:
        """A private message takes the place of the private one that led to it."""
        if message.private and self.from_private and not message.file:
            await self.update(message)
        else:
            await self.send(message)

    async def send(self, message: Message) -> Place | None:
        await self.stop_clock()
        if self._thinking:
            # The deferral was private, and that can't change: a public reply has to follow it.
            self._thinking = False
            try:
                await self._edit_original(message if message.private else DONE)
                if message.private:
                    return None
            except channels.UNREACHABLE as error:
                if not message.private:  # a follow-up would take the deferral's place, unseen
                    return await self._post_instead(message, error)
        try:
            sent = await self._send(message)
        except channels.UNREACHABLE as error:
            return await self._post_instead(message, error)
        return Place(self.actor.channel, sent) if sent else None

    async def _post_instead(self, message: Message, error: Exception) -> Place:
        if message.private or not self.campaign or channels.code_of(error) == channels.AUTOMOD:
            raise error
        log.warning("A reply failed, so it goes to the channel: %s", error)
        place = await channels.post(self.host, self.campaign, self.actor.channel, message)
        await self.acknowledge()
        return place

    async def acknowledge(self) -> None:
        """After a reply has failed, try to keep Discord from saying that the move did too."""
        if not self._answered:
            with suppress(*channels.UNREACHABLE):
                await self._send(DONE)

    async def update(self, message: Message) -> None:
        """Redraw the message that was pressed."""
        await self.stop_clock()
        if self._answered:
            await self._edit_original(message)
        else:
            await self.interaction.response.edit_message(**self._arguments(message, editing=True))
            self._answered = True

    async def open(self, form: Form) -> None:
        await self.stop_clock()
        if self._answered:  # a form can't follow a deferral
            again = Button("Open the form", form.target, Style.MAIN)
            await self.send(private("That took a moment. The form is ready now.", [again]))
        else:
            wire = Wire(self.campaign, self.pressed_card)
            await self.interaction.response.send_modal(wire.form(form))
            self._answered = True

    async def stop_clock(self) -> None:
        self._timer.cancel()
        if self._deferral:
            await self._deferral

    async def _send(self, message: Message) -> int | None:
        if not self._answered:
            try:
                response = self.interaction.response
                arguments = self._arguments(message)
                callback = await response.send_message(**arguments, ephemeral=message.private)
            except discord.HTTPException as error:
                if error.code != channels.ALREADY_ANSWERED:
                    raise
                self._answered = True
                if delivered := await self._delivered_already(message):
                    return delivered
            else:
                self._answered = True
                return callback.message_id
        arguments = self._arguments(message)
        sent = await self.interaction.followup.send(
            **arguments, ephemeral=message.private, wait=True
        )
        return int(sent.id)

    async def _delivered_already(self, message: Message) -> int | None:
        """discord.py repeats a reply that got a 5xx, though the first may have arrived."""
        if self._deferral:
            return None
        with suppress(*channels.UNREACHABLE):
            first = await self.interaction.original_response()
            is_new = not self.source or first.id != self.source.id
            drawn = self._arguments(message).get("content", "")
            if is_new and (first.content, first.flags.ephemeral) == (drawn, message.private):
                return first.id
        return None

    async def _edit_original(self, message: Message) -> None:
        arguments = self._arguments(message, editing=True)
        if "file" in arguments:
            arguments["attachments"] = [arguments.pop("file")]
        await self.interaction.edit_original_response(**arguments)

    def _arguments(self, message: Message, editing: bool = False) -> dict[str, Any]:
        wire = Wire(self.campaign, message.card)
        if not editing or self.source is None:
            return wire.message(message)
        if self.source.flags.components_v2:
            return wire.message(message, as_layout=True)
        return {"content": None, "embeds": []} | wire.message(
            message
        )  # an edit keeps what it omits

    def _run_late(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        if self._answered:
            return
        thinking = self.source is None
        try:
            await self.interaction.response.defer(ephemeral=True, thinking=thinking)
        except channels.UNREACHABLE as error:
            if channels.code_of(error) != channels.ALREADY_ANSWERED:
                log.warning("Could not defer a slow reply: %s", error)
                return
        self._answered, self._thinking = True, thinking
