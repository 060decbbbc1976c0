"""The real bot, with its cogs and a migrated database, at a simulated table."""

import json
from dataclasses import dataclass

import simcord

from bot.client import Kitbash
from bot.demo.people import Person, Reply, buttons_of, text_of
from bot.rules.core.names import unhinted
from bot.rules.core.viewpoint import Actor
from bot.rules.engine import view_of
from bot.settings import Settings
from tests.rules.audit import audit


def checked(apply):
    def checked_apply(before, actor, *arguments):
        result = apply(before, actor, *arguments)
        try:
            audit(view_of(result.campaign, actor), result)
        except Exception as error:
            raise AssertionError("A move failed its audit") from error
        return result

    return checked_apply


@dataclass
class PanelReply(Reply):
    """What the table is told of a press on a private panel is posted to the channel."""

    posts: list

    @property
    def messages(self):
        return sorted([*super().messages, *self.posts], key=lambda message: message.id)


class Guest(Person):
    def answered(self, result):
        reply = super().answered(result)
        env, sent = result._env, result._interaction  # simcord has no public way to these
        stored = env.backend.messages.get(sent.channel_id, {})
        pressed = stored.get(sent.source_message_id)
        if not pressed or not simcord.ResponseMessage(env, pressed).ephemeral:
            return reply
        new = [simcord.ResponseMessage(env, one) for id, one in stored.items() if id > sent.id]
        replies = {message.id for message in reply.messages}
        return PanelReply(result, [one for one in new if text_of(one) and one.id not in replies])

    async def follow(self, shown, *labels):
        """Press these buttons, or pick these options, one page after another."""
        for label in labels:
            is_button = label in (shown.buttons if isinstance(shown, Reply) else buttons_of(shown))
            shown = await (self.press if is_button else self.pick)(shown, label)
        return shown

    async def at_table(self, *labels):
        return await self.follow(await self.run("table"), *labels)

    async def suggestions(self, command, option, typed="", **filled):
        found = await self.member.autocomplete(self.channel, command, option, typed, **filled)
        assert len(found) <= 25
        assert all(0 < len(one[part]) <= 100 for one in found for part in ("name", "value"))
        return [unhinted(one["name"]) for one in found]

    def at(self, channel):
        return Guest(self.member, channel)

    @property
    def mention(self):
        return self.member.mention


class Table:
    def __init__(self, database):
        self.database = database
        self.dice = []
        self.bot = self._new_bot()

    def seat(self, env):
        self.env = env
        self.server = env.create_guild()
        self.channel = self.server.create_text_channel("table")
        self.gm, self.ada, self.bo = map(self.guest, ("Gwen", "Ada", "Bo"))

    def guest(self, name, roles=()):
        return Guest(self.server.add_member(self.env.create_user(name), roles=roles), self.channel)

    async def begin(self, ruleset="shit-and-kit"):
        """A campaign with Ada's Mira and Bo's Tobin."""
        await self.gm.run("campaign start", name="Tower", ruleset=ruleset)
        await self.ada.run("character create", name="Mira")
        await self.bo.run("character create", name="Tobin")

    async def pack(self, player, things, **options):
        return await player.fill(await player.run("item paste", **options), {"Things": things})

    async def kitbash(self, item="hook", dice=(1,)):
        card = await self.ada.run("kitbash request", item=item, materials="scraps")
        await self.gm.press(card, "Approve")
        self.dice += dice
        await self.ada.press(card, "Roll")
        await self.gm.press(card, "Work until done")
        return card

    async def undo(self, who=None):
        who = who or self.gm
        return await who.press(await who.run("undo"), "Undo")

    async def thread(self, parent):
        """A thread, or in a forum, a post."""
        self.env.backend.create_thread(parent.id, "scene", self.ada.member.id)
        await self.env.settle()
        return parent.threads[-1]

    async def delete(self, channel):
        self.env.backend.delete_channel(channel.id)
        await self.env.settle()

    async def restart(self):
        await self.bot.store.close()
        self.bot = self._new_bot()
        await self.env.restart_bot(self.bot)

    async def campaign(self, channel=None):
        store = self.bot.store
        return await store.read(
            await store.directory.locate(self.server.id, (channel or self.channel).id)
        )

    async def view(self):
        return view_of(await self.campaign(), Actor(self.gm.member.id))

    async def refuses(self, action):
        """The private sentence that an action gets, which must have changed nothing."""
        before = await self.campaign()
        reply = await action
        assert reply.private
        assert await self.campaign() == before
        return reply.text

    def messages(self, channel=None):
        """The public messages, as they are now."""
        stored = self.env.backend.messages.get((channel or self.channel).id, {})
        shown = [simcord.ResponseMessage(self.env, stored[id]) for id in sorted(stored)]
        return [message for message in shown if not message.ephemeral and text_of(message)]

    def latest(self, label=None, saying=""):
        return next(
            message
            for message in reversed(self.messages())
            if label in (None, *buttons_of(message)) and saying in text_of(message)
        )

    def pinned(self, channel=None):
        return [message for message in self.messages(channel) if message.message.pinned]

    def pings(self):
        """Whom the bot has been allowed to notify, in order."""
        allowed = [_allowed_mentions(request.json) for request in self.env.http_requests]
        assert not any(one.get("parse") for one in allowed)
        return [
            int(who) for one in allowed for who in (*one.get("users", ()), *one.get("roles", ()))
        ]

    def attached(self, reply):
        (file,) = reply.messages[0].attachments
        return self.env.backend.cdn.get(file.url)

    def _new_bot(self):
        settings = Settings(f"sqlite:///{self.database}", rate_limit=0, shard_count=1, edit_pause=0)
        return Kitbash(settings, lambda sides: self.dice.pop(0))


def tracker(table, channel=None):
    (message,) = table.pinned(channel)
    return text_of(message)


async def end_turn(table, who=None):
    return await (who or table.gm).press(table.latest("End turn", "Next:"), "End turn")


def wire_text(reply):
    """Everything in a reply that a client receives, menus and all."""
    return json.dumps([[message.content, message.components] for message in reply.messages])


def _allowed_mentions(body):
    body = body if isinstance(body, dict) else {}
    body = body.get("data") or body
    if "choices" in body or "title" in body or not {"content", "components"} & body.keys():
        return {}
    return body["allowed_mentions"]
