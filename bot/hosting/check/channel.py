"""Posting, editing, pinning and deleting every kind of card in one channel."""

import re
from collections.abc import Sequence
from contextlib import suppress

import discord

from bot.hosting import signals
from bot.hosting.check.findings import Finding, Verdict, judged
from bot.hosting.check.samples import Sample
from bot.store.cards import Place
from bot.store.progress import Progress
from bot.ui.delivery import failures
from bot.ui.delivery.access import Access
from bot.ui.path.base_bot import BaseBot

_NOT_FOUND = "No such channel in a server. Right-click one, and choose Copy Link."
_SHUT_OUT = (  # Discord's refusal doesn't even say what kind of channel it is
    "Discord won't show it to the bot. In a voice chat, give the bot Connect; in a private thread, "
    "mention it. Anywhere, it must be in the server and have View Channel."
)


async def findings(
    bot: BaseBot, channel: int, samples: Sequence[Sample], progress: Progress
) -> list[Finding]:
    try:
        found = await bot.fetch_channel(channel)
    except (discord.NotFound, discord.Forbidden) as error:
        remedy = _SHUT_OUT if isinstance(error, discord.Forbidden) else _NOT_FOUND
        return [Finding("Channel", Verdict.FAILED, remedy)]
    if not isinstance(found, discord.abc.Messageable) or isinstance(
        found, discord.abc.PrivateChannel
    ):
        return [
            Finding("Channel", Verdict.FAILED, "Name a text channel, a thread or a voice chat.")
        ]
    assert bot.user
    server = await bot.fetch_guild(found.guild.id)  # with no gateway, roles must be asked for
    governing = await server.fetch_channel(
        found.parent_id if isinstance(found, discord.Thread) else channel
    )
    assert not isinstance(governing, discord.Thread)
    access = Access.of(channel, governing, await server.fetch_member(bot.user.id))
    obstacles = access.obstacles(is_locked=isinstance(found, discord.Thread) and found.locked)
    results = [judged("Channel", not obstacles, " ".join(obstacles))]
    trial = _Trial(bot, access)
    # Not cancelled, as a post that is cut short leaves no id to delete it by.
    with signals.held("Stopping, once the test's messages are deleted.") as stopped:
        try:
            with progress("Trying cards", len(samples)) as advance:
                for sample in samples:
                    if stopped:
                        results.append(Finding("Other cards", Verdict.FAILED, "Stopped early."))
                        break
                    results.append(await trial.run(sample))
                    advance(1)
        finally:
            results.append(await trial.clean_up())
    names = {channel: found.name, governing.id: governing.name}
    return [one._replace(detail=_for_a_terminal(one.detail, names)) for one in results]


def _for_a_terminal(advice: str, names: dict[int, str]) -> str:
    return re.sub(
        r"<#(\d+)>", lambda mention: f"#{names[int(mention[1])]}", advice.replace("**", "")
    )


class _Trial:
    """A step that Discord forbids is not tried again, as it bans whoever is refused too often."""

    def __init__(self, bot: BaseBot, access: Access) -> None:
        self._bot, self._access = bot, access
        self._forbidden = {"pin"} if access.is_voice else set()
        self._standing: list[Place] = []
        self._pinned: set[int] = set()

    async def run(self, sample: Sample) -> Finding:
        done, faults = [], []
        place: Place | None = None
        for step in ("post", "edit", "pin", "delete"):
            if step in self._forbidden or (step != "post" and place is None):
                continue
            try:
                place = await self._take(step, sample, place)
            except failures.UNREACHABLE as error:
                faults.append(f"Could not {step} it. {self._why(step, error)}")
                if isinstance(error, discord.Forbidden):
                    self._forbidden.add(step)
            else:
                done.append(step)
        if faults:
            return Finding(sample.name, Verdict.FAILED, " ".join(faults))
        return Finding(sample.name, Verdict.PASSED if done else Verdict.SKIPPED, ", ".join(done))

    async def _take(self, step: str, sample: Sample, place: Place | None) -> Place:
        channels = self._bot.channels
        if place is None:
            place = await channels.post_in(self._access.channel, sample.campaign, sample.card)
            self._standing.append(place)
        elif step == "edit":
            await channels.edit(sample.campaign, place, sample.card.warning("This is only a test."))
        elif step == "pin":
            self._pinned.add(place.message)
            await channels.at(place).pin()
        else:
            await self._delete(place)
        return place

    def _why(self, step: str, error: Exception) -> str:
        if not isinstance(error, discord.HTTPException) or error.status >= 500:
            return "Discord didn't answer properly. Try again in a few minutes."
        if error.code == failures.AUTOMOD:
            return "The server's AutoMod blocked it."
        if error.code == failures.MALFORMED:
            return f"This is a bug in Kitbash; please report it: {failures.describe(error)}"
        return (self._access.why_not_pin if step == "pin" else self._access.why_not_post)(error)

    async def _delete(self, place: Place) -> None:
        with suppress(discord.NotFound):
            await self._bot.channels.at(place).delete()
        self._standing.remove(place)

    async def clean_up(self) -> Finding:
        """Delete whatever is left, and the notice that Discord posts of each pin."""
        could_look = False
        with suppress(*failures.UNREACHABLE):
            self._standing += await self._pin_notices()
            could_look = True
        for place in list(self._standing):
            with suppress(*failures.UNREACHABLE):
                await self._delete(place)
        remedy = f"Delete the test's messages from <#{self._access.channel}> by hand."
        return judged("Cleaning up", could_look and not self._standing, remedy)

    async def _pin_notices(self) -> list[Place]:
        if not self._pinned:
            return []
        first = discord.Object(min(self._pinned))
        channel = self._bot.get_partial_messageable(self._access.channel)
        return [
            Place(channel.id, message.id)
            async for message in channel.history(limit=None, after=first)
            if message.type is discord.MessageType.pins_add
            and message.reference
            and message.reference.message_id in self._pinned
        ]
