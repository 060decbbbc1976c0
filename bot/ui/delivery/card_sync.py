"""Keeps a campaign's cards true: one task draws the latest state, folding bursts into one edit."""

import asyncio
import logging
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Protocol

import discord
from cachetools import LRUCache

from bot.rules.campaign import setup
from bot.rules.core import NOBODY, Actor, Viewpoint, waiting
from bot.rules.engine import view_of
from bot.rules.model import Campaign
from bot.store.campaigns import Store
from bot.store.cards import Place
from bot.ui.delivery import failures
from bot.ui.delivery.card_message import CardMessage, RefusedPin
from bot.ui.delivery.channels import Channels
from bot.ui.drawing.messages import Message
from bot.ui.screens import cards, pings

log = logging.getLogger(__name__)

_CANT_POST = "⚠️ I can't post or update cards. {} Play goes on; `/pending` shows the cards."
_CANT_PIN = "⚠️ I can't pin the tracker. {} Play goes on."

PIN_PAUSE_SECONDS = 600
_MOST_FAILURES = 3
_CAMPAIGNS_KEPT = 2_000


class Replier(Protocol):
    """A recent interaction. Replying to one needs no permission."""

    @property
    def actor(self) -> Actor: ...

    async def send(self, message: Message) -> Place | None: ...


class CardSyncs:
    """A `CardSync` for each campaign that is being played, and what they share."""

    def __init__(self, store: Store, channels: Channels, edit_pause: float) -> None:
        self.store = store
        self.channels = channels
        self.edit_pause = edit_pause
        self.tasks: set[asyncio.Task[None]] = set()
        self._syncs: LRUCache[int, CardSync] = LRUCache(_CAMPAIGNS_KEPT)

    async def of(self, campaign: int) -> "CardSync":
        if campaign not in self._syncs:
            places = await self.store.cards.live(campaign)
            self._syncs.setdefault(campaign, CardSync(self, places))
        return self._syncs[campaign]

    async def show(self, campaign: Campaign, replier: Replier | None = None) -> None:
        (await self.of(campaign.id)).show(campaign, replier)

    def forget(self, campaign: int) -> None:
        self._syncs.pop(campaign, None)


class CardSync:
    def __init__(self, shared: CardSyncs, places: dict[int, Place]) -> None:
        self._shared = shared
        self._store, self._channels = shared.store, shared.channels
        self._cards = {id: CardMessage(at, at, inherited=True) for id, at in places.items()}
        self._campaign: Campaign | None = None
        self._replier: Replier | None = None
        self._revision = 0
        self._dirty = False
        self._task: asyncio.Task[None] | None = None

    def place_of(self, card: int) -> Place | None:
        return self._cards[card].place if card in self._cards else None

    def channels(self) -> set[int]:
        return {card.place.channel for card in self._cards.values() if card.place}

    def pressed(self, card: int, at: Place, is_up_to_date: bool) -> None:
        """Of two messages of one card, keep the one in use if it is up to date, else the newer."""
        known = self._card(card)
        if known.place == at:
            return
        known.inherited |= known.place is None  # a restore can leave a tracker pinned
        if known.place is None or is_up_to_date or at.message > known.place.message:
            known.move_to(at)
        else:
            known.copies.add(at)
        known.doubt()
        self._dirty = True

    @contextmanager
    def replying_with(self, messages: Sequence[Message], revision: int) -> Iterator[None]:
        """Leave these cards alone while a reply draws them, or they might be posted twice."""
        with ExitStack() as holds:
            for message in (one for one in messages if one.card):
                holds.enter_context(self._card(message.card).held(message, revision))
                holds.callback(setattr, self, "_dirty", True)
            yield

    def posted(self, card: int, at: Place | None) -> None:
        self._card(card).move_to(at)

    def not_redrawn(self, card: int) -> None:
        self._card(card).doubt()

    def show(self, campaign: Campaign, replier: Replier | None = None) -> None:
        """Bring the cards up to this state, in the background."""
        if campaign.revision >= self._revision:
            self._dirty |= campaign.revision > self._revision
            self._campaign, self._revision = campaign, campaign.revision
        self._replier = replier or self._replier
        if self._task:
            return
        if self._dirty and self._campaign and (self._cards or waiting.cards(self._campaign.game)):
            self._task = asyncio.create_task(self._sync_all())
            self._shared.tasks.add(self._task)
            self._task.add_done_callback(self._shared.tasks.discard)
        else:
            self._rest()

    def _card(self, card: int) -> CardMessage:
        return self._cards.setdefault(card, CardMessage())

    def _rest(self) -> None:
        """Let go of the campaign, so that only the store's cache decides how many are kept."""
        if not any(card.writers for card in self._cards.values()):
            self._campaign = self._replier = None

    async def _sync_all(self) -> None:
        loop = asyncio.get_running_loop()
        failed: set[int] = set()
        try:
            while self._dirty and self._campaign:
                self._dirty, revision = False, self._revision
                view = view_of(self._campaign, NOBODY)
                live, resume = waiting.cards(view.game), 0.0
                for id in sorted({*live, *self._cards} - failed):
                    card = self._card(id)
                    if card.is_overtaken(revision):
                        continue
                    needs_a_call = card.revision != revision or card.failures
                    if card.next_edit > loop.time() and needs_a_call:
                        resume = max(resume, card.next_edit)
                    elif not await self._try_sync(view, id, card, live.get(id)):
                        failed.add(id)
                if resume:
                    self._dirty = True
                    await asyncio.sleep(resume - loop.time())
        finally:
            self._task = None
            self._dirty = bool(failed)  # the next interaction tries again
            self._rest()

    async def _try_sync(
        self, view: Viewpoint, id: int, card: CardMessage, subject: waiting.Subject | None
    ) -> bool:
        """False if the card must wait for the next interaction."""
        try:
            if card.revision != view.campaign.revision:
                await self._redraw(view, id, card, subject)
            if card.drawn and not card.writers:
                await self._pin(view.campaign, card, card.drawn.pinned, live=subject is not None)
                await self._record(view.campaign, id, card, live=subject is not None)
        except Exception as error:
            log.warning("Could not draw card %s of %s", id, view.campaign.id, exc_info=True)
            card.failures += 1
            if card.failures >= _MOST_FAILURES or not failures.may_pass(error):
                card.failures = 0
                return False
            pause = self._shared.edit_pause * card.failures**2
            card.next_edit, self._dirty = asyncio.get_running_loop().time() + pause, True
        else:
            card.failures = 0
        await asyncio.sleep(0)  # a table with hundreds of cards must not hold up the others
        return True

    async def _redraw(
        self, view: Viewpoint, id: int, card: CardMessage, subject: waiting.Subject | None
    ) -> None:
        campaign = view.campaign
        if subject:
            found = card.place or await self._store.cards.find(campaign.id, id)
            card.place = card.place or found
            message = cards.draw(view, subject)
        else:
            message = cards.gone(view, id, await self._store.history.last_words(view, id))
        if (place := card.place) and not await self._channels.is_inside(campaign, place.channel):
            card.move_to(None if card.place == place else card.place)
        if card.is_overtaken(campaign.revision) or (message == card.drawn and card.place):
            return
        with self.replying_with([message], campaign.revision):
            if not await self._edit(campaign, card, message) and subject:
                card.move_to(await self._post(campaign, message) or card.place)

    async def _edit(self, campaign: Campaign, card: CardMessage, message: Message) -> bool:
        """False if the card must be posted again."""
        if (place := card.place) is None:
            return False
        card.next_edit = asyncio.get_running_loop().time() + self._shared.edit_pause
        try:
            await self._channels.edit(campaign, place, message)
        except discord.HTTPException as error:
            if error.code in failures.POST_AGAIN:
                return False
            if not isinstance(error, discord.Forbidden) or error.code == failures.AUTOMOD:
                raise
            await self._warn_of_posting(campaign, place.channel, error)
        return True

    async def _post(self, campaign: Campaign, message: Message) -> Place | None:
        if (home := await self._channels.home_of(campaign)) is None:
            return None
        try:
            return await self._channels.post_in(home, campaign, message)
        except discord.Forbidden as error:
            await self._warn_of_posting(campaign, home, error)
        replier = self._replier
        return await replier.send(message) if replier and replier.actor.channel == home else None

    async def _pin(self, campaign: Campaign, card: CardMessage, wanted: bool, live: bool) -> None:
        if card.place is None:
            return
        message = self._channels.at(card.place)
        if wanted and card.pinned_at != card.place:
            await self._try_pin(campaign, card, card.place)
        elif not live and (card.pinned_at or card.inherited):
            card.pinned_at, card.inherited = None, False
            with suppress(*failures.UNREACHABLE):
                await message.unpin()
        elif live:
            card.inherited = False

    async def _try_pin(self, campaign: Campaign, card: CardMessage, place: Place) -> None:
        """Discord bans whoever is refused too often, so after a refusal this waits for a change."""
        access, now = self._channels.access(place.channel), asyncio.get_running_loop().time()
        refused = card.refused_pin
        if access.is_voice or (
            refused and refused.access == access and now < refused.at + PIN_PAUSE_SECONDS
        ):
            return
        try:
            await self._channels.at(place).pin()
        except discord.HTTPException as error:
            if error.code != failures.PINS_FULL and not isinstance(error, discord.Forbidden):
                raise
            card.refused_pin = RefusedPin(access, now)
            await self._warn(campaign, _CANT_PIN.format(access.why_not_pin(error)))
        else:
            card.pinned_at, card.refused_pin = place, None

    async def _record(self, campaign: Campaign, id: int, card: CardMessage, live: bool) -> None:
        """Store where the card is, and only then delete its other copies."""
        place = card.place or card.recorded
        if place and (place != card.recorded or not live):
            await self._store.cards.record(campaign.id, id, place, live)
            card.recorded = place
        while card.copies:
            with suppress(*failures.UNREACHABLE):
                await self._channels.at(card.copies.pop()).delete()
        if not live and not card.is_overtaken(campaign.revision):
            del self._cards[id]

    async def _warn_of_posting(
        self, campaign: Campaign, channel: int, error: discord.HTTPException
    ) -> None:
        remedy = self._channels.access(channel).why_not_post(error)
        await self._warn(campaign, _CANT_POST.format(remedy))

    async def _warn(self, campaign: Campaign, warning: str) -> None:
        if replier := self._replier:
            warn = partial(setup.warn, warning=warning)
            result = await self._store.make_move(campaign.id, NOBODY, warn)
            for event in result.events:
                await replier.send(pings.addressed(view_of(result.campaign, NOBODY), event))
