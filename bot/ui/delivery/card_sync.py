"""Keeps a campaign's cards true: one task draws the latest state, folding bursts into one edit."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial

import discord
from msgspec.structs import replace

from bot.rules.campaign import setup
from bot.rules.core import waiting
from bot.rules.core.viewpoint import NOBODY, Viewpoint
from bot.rules.engine import view_of
from bot.rules.model import Campaign
from bot.store.cards import Place
from bot.ui.delivery import channels
from bot.ui.drawing.messages import Message
from bot.ui.path import replies
from bot.ui.path.exchange import Exchange
from bot.ui.path.host import BaseBot

log = logging.getLogger(__name__)

CANT_POST = (
    "⚠️ I can't post or update cards here. Give me the **View Channel**, **Send Messages** and "
    "**Send Messages in Threads** permissions. Play goes on; `/pending` shows the cards."
)
CANT_PIN = "⚠️ I can't pin the tracker. Give me the **Pin Messages** permission. Play goes on."
PINS_FULL = "⚠️ I can't pin the tracker, as this channel's pins are full. Unpin one. Play goes on."
_MOST_FAILURES = 3


@dataclass(slots=True)
class Slot:
    """What is known of one card's message."""

    place: Place | None = None
    recorded: Place | None = None
    drawn: Message | None = None
    revision: int = 0
    pinned_at: Place | None = None
    inherited: bool = False  # from before a restart, so it may or may not be pinned
    next_edit: float = 0
    failures: int = 0
    writers: int = 0
    crossed: bool = False


class CardSync:
    def __init__(self, host: BaseBot, campaign_id: int, places: dict[int, Place]) -> None:
        self._host = host
        self._id = campaign_id
        self._slots = {card: Slot(at, at, inherited=True) for card, at in places.items()}
        self._campaign: Campaign | None = None
        self._exchange: Exchange | None = None
        self._revision = 0
        self._dirty = False
        self.task: asyncio.Task[None] | None = None

    @classmethod
    def new(
        cls, host: BaseBot, campaign_id: int, places: dict[int, Place] | None = None
    ) -> "CardSync":
        board = cls(host, campaign_id, places or {})
        host.boards.put(campaign_id, board)
        return board

    @classmethod
    async def of(cls, host: BaseBot, campaign_id: int) -> "CardSync":
        board: CardSync | None = host.boards.get(campaign_id)
        if board is None:
            places = await host.store.cards.live(campaign_id)
            board = host.boards.get(campaign_id) or cls.new(host, campaign_id, places)
        return board

    @contextmanager
    def writing(self, message: Message, revision: int) -> Iterator[Slot]:
        """Hold a card while a drawing is on its way. If two cross, neither is trusted."""
        slot = self._slots.setdefault(message.card, Slot())
        slot.writers += 1
        slot.crossed |= slot.writers > 1
        slot.drawn, slot.revision = None, 0
        try:
            yield slot
            if not slot.crossed:
                slot.drawn, slot.revision = replace(message, pings=(), role_pings=()), revision
        finally:
            slot.writers -= 1
            slot.crossed &= slot.writers > 0
            self._dirty = True

    def show(self, campaign: Campaign, exchange: Exchange | None = None) -> None:
        """Bring the cards up to this state, in the background. `exchange` can carry warnings."""
        if campaign.revision >= self._revision:
            self._dirty |= campaign.revision > self._revision
            self._campaign, self._revision = campaign, campaign.revision
        self._exchange = exchange or self._exchange
        if self.task:
            return
        if self._dirty and self._campaign and (self._slots or waiting.cards(self._campaign.game)):
            self.task = asyncio.create_task(self._paint_all())
            self._host.painting.add(self.task)
            self.task.add_done_callback(self._host.painting.discard)
        else:
            self._rest()

    def _rest(self) -> None:
        """Let go of the campaign, so that only the store's cache decides how many are kept."""
        if not any(slot.writers for slot in self._slots.values()):
            self._campaign = self._exchange = None

    async def _paint_all(self) -> None:
        loop = asyncio.get_running_loop()
        failed: set[int] = set()
        try:
            while self._dirty and self._campaign:
                self._dirty, revision = False, self._revision
                view = view_of(self._campaign, NOBODY)
                live, resume = waiting.cards(view.game), 0.0
                for card in sorted({*live, *self._slots} - failed):
                    slot = self._slots.setdefault(card, Slot())
                    if slot.writers or slot.revision > revision:
                        continue
                    needs_a_call = slot.revision != revision or slot.failures
                    if slot.next_edit > loop.time() and needs_a_call:
                        resume = max(resume, slot.next_edit)
                    elif not await self._try_paint(view, card, slot, live.get(card)):
                        failed.add(card)
                if resume:
                    self._dirty = True
                    await asyncio.sleep(resume - loop.time())
        finally:
            self.task = None
            self._dirty = bool(failed)  # the next interaction tries again
            self._rest()

    async def _try_paint(
        self, view: Viewpoint, card: int, slot: Slot, subject: waiting.Subject | None
    ) -> bool:
        """False if the card must wait for the next interaction."""
        try:
            await self._paint(view, card, slot, subject)
        except Exception as error:
            log.warning("Could not draw card %s of campaign %s", card, self._id, exc_info=True)
            slot.failures += 1
            if slot.failures >= _MOST_FAILURES or not channels.may_pass(error):
                slot.failures = 0
                return False
            pause = self._host.edit_pause * slot.failures**2
            slot.next_edit, self._dirty = asyncio.get_running_loop().time() + pause, True
        else:
            slot.failures = 0
        await asyncio.sleep(0)  # a table with hundreds of cards must not hold up the others
        return True

    async def _paint(
        self, view: Viewpoint, card: int, slot: Slot, subject: waiting.Subject | None
    ) -> None:
        store, catalogue = self._host.store, self._host.catalogue
        if slot.revision != view.campaign.revision:
            if subject and slot.place is None:
                slot.place = await store.cards.find(self._id, card) or self._pressed(card)
            if subject:
                message = replies.draw_card(catalogue, view, subject)
            else:
                message = catalogue.gone(card, await store.history.last_words(view, card))
            if slot.writers or slot.revision > view.campaign.revision:
                return  # a reply got there first
            if message != slot.drawn:
                await self._draw(view.campaign, message, live=subject is not None)
        if slot.writers or slot.drawn is None:
            return
        await self._set_pin(slot, slot.drawn.pinned, live=subject is not None)
        if slot.place and (slot.place != slot.recorded or not subject):
            place, old = slot.place, slot.recorded
            await store.cards.record(self._id, card, place, live=subject is not None)
            slot.recorded = place
            if old and old != place:
                with suppress(*channels.UNREACHABLE):
                    await channels.at(self._host, old).delete()
        if not subject and not slot.writers and slot.revision <= view.campaign.revision:
            del self._slots[card]

    def _pressed(self, card: int) -> Place | None:
        """A crash can come before a card's place is recorded. A press on the card gives it away."""
        exchange = self._exchange
        return exchange.pressed_place if exchange and exchange.pressed_card == card else None

    async def _draw(self, campaign: Campaign, message: Message, live: bool) -> None:
        with self.writing(message, campaign.revision) as slot:
            if slot.place:
                slot.next_edit = asyncio.get_running_loop().time() + self._host.edit_pause
                try:
                    return await channels.edit(self._host, campaign, slot.place, message)
                except discord.HTTPException as error:
                    if error.code not in channels.POST_AGAIN:
                        return await self._warn_or_raise(error)
            if live:
                slot.place = await self._post(campaign, message)
        return None

    async def _post(self, campaign: Campaign, message: Message) -> Place | None:
        """Where the last move was made. A mere look can come from outside the campaign."""
        exchange, channel = self._exchange, campaign.setup.last_channel
        try:
            return await channels.post(self._host, campaign, channel, message)
        except discord.Forbidden:
            await self._warn(CANT_POST)
            # Replies to an interaction need no permission.
            if exchange and exchange.actor.channel == channel:
                return await exchange.send(message)
            return None

    async def _set_pin(self, slot: Slot, wanted: bool, live: bool) -> None:
        if slot.place is None:
            return
        message = channels.at(self._host, slot.place)
        if wanted and slot.pinned_at != slot.place:
            slot.pinned_at = slot.place
            try:
                await message.pin()
            except discord.HTTPException as error:
                if error.code == channels.PINS_FULL:
                    await self._warn(PINS_FULL)
                elif isinstance(error, discord.Forbidden):
                    await self._warn(CANT_PIN)
                else:
                    slot.pinned_at = None
                    raise
        elif not live and (slot.pinned_at or slot.inherited):
            slot.pinned_at, slot.inherited = None, False
            with suppress(*channels.UNREACHABLE):
                await message.unpin()
        elif live:
            slot.inherited = False

    async def _warn_or_raise(self, error: discord.HTTPException) -> None:
        if not isinstance(error, discord.Forbidden) or error.code == channels.AUTOMOD:
            raise error
        await self._warn(CANT_POST)

    async def _warn(self, warning: str) -> None:
        if exchange := self._exchange:
            result = await self._host.make(self._id, NOBODY, partial(setup.warn, warning=warning))
            view = view_of(result.campaign, NOBODY)
            for message in replies.compose(self._host.catalogue, view, result):
                await exchange.send(message)
