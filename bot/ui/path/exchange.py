"""One interaction, from who sent it to its last reply, within Discord's three seconds."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final

import discord
from msgspec.structs import replace

from bot.rules.basics.refusal import Refusal
from bot.rules.core import Viewpoint
from bot.rules.engine import view_of
from bot.rules.model import Campaign
from bot.store.cards import Place
from bot.ui.delivery import failures
from bot.ui.delivery.rendering import Renderer
from bot.ui.drawing.messages import Button, Form, Message, Style, private
from bot.ui.path import boundary, inputs
from bot.ui.path.base_bot import Interaction

log = logging.getLogger(__name__)

PATIENCE_SECONDS: Final = 2.0
QUICK_UPLOAD_BYTES: Final = 64 * 1024  # half a second on a slow line
Drawing = Callable[[Viewpoint], Message]

DONE: Final = private("✅ Done.")


class Exchange:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.bot = interaction.client
        self.actor = inputs.actor_of(interaction)
        self.address = inputs.address_of(interaction)
        self.source = interaction.message
        self.campaign: Campaign | None = None
        self.outside = False  # of that campaign's channels, where only private replies may go
        self.saved = False
        self.fresh: Drawing | None = None  # to offer if the move is too late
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

    async def view(self) -> Viewpoint:
        """This channel's campaign, as the sender sees it."""
        named = self.address.campaign if self.address else 0
        self.campaign = await boundary.played_here(self.interaction, named)
        return view_of(self.campaign, self.actor)

    async def view_from_anywhere(self, campaign: int) -> Viewpoint:
        """For looking after a campaign, which its keepers may do from any channel of the server."""
        known = await boundary.within_reach(self.interaction, self.actor)
        if all(one.id != campaign for one in known):
            raise Refusal("That campaign has been deleted, or isn't yours to look after.")
        self.outside = await boundary.campaign_here(self.interaction) != campaign
        self.campaign = await self.bot.store.read(campaign)
        return view_of(self.campaign, self.actor)

    async def show(self, message: Message) -> None:
        """A private message takes the place of the private one that led to it."""
        if message.private and self.from_private and not message.file:
            await self.update(message)
        else:
            await self.send(message)

    async def send(self, message: Message) -> Place | None:
        if self.outside and self.campaign and not message.private:
            await self.send(replace(message, private=True, pings=(), role_pings=()))
            return await self.bot.channels.post(self.campaign, message)
        if self.from_private and not message.private and (place := await self._post_apart(message)):
            return place
        await self._make_time_for(message)
        if self._thinking:
            # The deferral was private, and that can't change: a public reply has to follow it.
            self._thinking = False
            try:
                await self._edit_original(message if message.private else DONE)
                if message.private:
                    return None
            except failures.UNREACHABLE as error:
                if not message.private:  # a follow-up would take the deferral's place, unseen
                    return await self._post_instead(message, error)
        try:
            sent = await self._send(message)
        except failures.UNREACHABLE as error:
            return await self._post_instead(message, error)
        return Place(self.actor.channel, sent) if sent else None

    async def _post_apart(self, message: Message) -> Place | None:
        """Others would see an answer to a private panel as a reply to a missing message."""
        if not self.bot.channels.access(self.actor.channel).may_post:
            return None
        try:
            place = await self.bot.channels.post_in(self.actor.channel, self.campaign, message)
        except failures.UNREACHABLE as error:
            if failures.code_of(error) == failures.AUTOMOD:
                raise
            return None
        await self.stop_clock()
        await self.acknowledge()
        return place

    async def _post_instead(self, message: Message, error: Exception) -> Place | None:
        if message.private or not self.campaign or failures.code_of(error) == failures.AUTOMOD:
            raise error
        log.warning("A reply failed, so it goes to the channel: %s", error)
        place = await self.bot.channels.post(self.campaign, message, self.actor.channel)
        await self.acknowledge()
        return place

    async def acknowledge(self) -> None:
        """If nothing has answered, try to keep Discord from saying that the move failed."""
        if not self._answered:
            with suppress(*failures.UNREACHABLE):
                await self._send(DONE)

    async def update(self, message: Message) -> None:
        """Redraw the message that was pressed."""
        await self._make_time_for(message)
        if self._answered:
            await self._edit_original(message)
        else:
            await self.interaction.response.edit_message(**self._arguments(message, editing=True))
            self._answered = True

    async def open(self, form: Form) -> None:
        await self.stop_clock()
        if self._answered:  # a form can't follow a deferral
            again = Button("Open the form", form.binding, Style.MAIN)
            await self.send(private("That took a moment. The form is ready now.", [again]))
        else:
            renderer = Renderer(self.campaign, self.pressed_card)
            await self.interaction.response.send_modal(renderer.form(form))
            self._answered = True

    async def stop_clock(self) -> None:
        self._timer.cancel()
        if self._deferral:
            await self._deferral

    async def _make_time_for(self, message: Message) -> None:
        """The three seconds run until the last byte of the first reply has arrived."""
        if message.file and len(message.file.content) > QUICK_UPLOAD_BYTES and not self._deferral:
            self._run_late()
        await self.stop_clock()

    async def _send(self, message: Message) -> int | None:
        if not self._answered:
            try:
                response = self.interaction.response
                arguments = self._arguments(message)
                callback = await response.send_message(**arguments, ephemeral=message.private)
            except discord.HTTPException as error:
                if error.code != failures.ALREADY_ANSWERED:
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
        with suppress(*failures.UNREACHABLE):
            first = await self.interaction.original_response()
            is_new = not self.source or first.id != self.source.id
            drawn = self._arguments(message).get("content", "")
            if is_new and (first.content, first.flags.ephemeral) == (drawn, message.private):
                return first.id
        return None

    async def _edit_original(self, message: Message) -> None:
        await self.interaction.edit_original_response(**self._arguments(message, editing=True))

    def _arguments(self, message: Message, editing: bool = False) -> dict[str, Any]:
        replaced = self.source if editing else None
        as_layout = bool(replaced and replaced.flags.components_v2)
        arguments = Renderer(self.campaign, message.card).message(message, as_layout)
        if replaced and not as_layout:
            arguments = {"content": None, "embeds": []} | arguments  # an edit keeps what it omits
        if editing and "file" in arguments:
            arguments["attachments"] = [arguments.pop("file")]
        return arguments

    def _run_late(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        if self._answered:
            return
        thinking = self.source is None
        try:
            await self.interaction.response.defer(ephemeral=True, thinking=thinking)
        except failures.UNREACHABLE as error:
            if failures.code_of(error) != failures.ALREADY_ANSWERED:
                log.warning("Could not defer a slow reply: %s", error)
                return
        self._answered, self._thinking = True, thinking
