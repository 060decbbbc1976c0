"""A group playing on the loopback fake, in a server of its own."""

import asyncio
import re

from tests.loopback import FakeDiscord

CALLBACKS = "/interactions/*/callback"
POSTS = "/channels/*/messages"
MESSAGES = "/channels/*/messages/*"
PINS = "/channels/*/messages/pins/*"


def patient_discord(**options):
    """Without the three-second deadline, which a busy test machine could miss."""
    return FakeDiscord(deadline=30, **options)


class Table:
    """Gwen is the GM; Ada plays Mira and Bo plays Tobin, with 5 Story Points each."""

    def __init__(self, fake, database=None):
        self.fake = fake
        self.database = database
        self.channel = fake.add_guild().general
        self.gm, self.ada, self.bo = (fake.add_user(n, self.channel) for n in ("Gwen", "Ada", "Bo"))

    async def begin(self):
        await self.hear(self.gm.slash("campaign start", name="Rust Belt"))
        await self.hear(self.ada.slash("character create", name="Mira"))
        await self.hear(self.bo.slash("character create", name="Tobin"))
        return self

    async def hear(self, action):
        """The answer, once it has said what it had to, even if the bot deferred."""
        answer = await (await action).finished(within=30)
        if answer.deferred:
            await self.fake.quiet(0.5)
        return answer

    async def together(self, actions):
        return await asyncio.gather(*map(self.hear, actions))

    async def request(self, item="Hook", **options):
        await self.hear(self.ada.slash("kitbash request", item=item, materials="scraps", **options))
        return await self.shows(f"🔧 {item}")

    async def offer(self, item="Hook", cost="1 point", **options):
        card = await self.request(item, **options)
        await self.hear(self.gm.press(card, cost))
        await self.hear(self.gm.press(card, "Approve"))
        await self.fake.until(lambda: "Roll" in card.buttons)
        return card

    async def start_turns(self):
        """The tracker, once it is pinned."""
        await self.hear(self.gm.slash("initiative start"))
        return (await self.fake.until(lambda: self.channel.pins))[0]

    async def page(self, user, *labels):
        """Where these presses lead from `/table`."""
        answer = await self.hear(user.slash("table"))
        for label in labels:
            answer = await self.hear(user.press(answer, label))
        return answer.message

    def award(self, reason="luck"):
        return self.gm.slash("points award", amount=1, reason=reason)

    def showing(self, words):
        return [message for message in self.channel.messages if words in message.text]

    async def shows(self, words):
        """The newest public message with these words, once there is one."""
        return (await self.fake.until(lambda: self.showing(words), within=20))[-1]

    async def points(self):
        """Ada's Story Points, as the bot reports them."""
        answer = await self.hear(self.ada.slash("points show"))
        return int(re.search(rf"{self.ada.mention}.*?(\d+) Story Point", answer.text)[1])

    async def stored(self):
        return await self.database.campaign_in(self.channel.id)

    async def stored_points(self):
        players = (await self.stored()).game.players
        return next(player.points for player in players if player.id == self.ada.id)


def acted(answers):
    """Those that weren't refused. A refusal is private."""
    return [answer for answer in answers if not answer.ephemeral]
