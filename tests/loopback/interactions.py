"""An interaction's life: its deadline, its one callback, and the replies that follow."""

import asyncio
import time
from enum import IntEnum

from . import errors
from .commands import context_of, installs_for
from .errors import ApiError
from .ids import new_id
from .messages import EPHEMERAL, LOADING
from .world import APPLICATION_ID

# Long enough to read a callback that a dying process had already sent.
LAST_WORDS_SECONDS = 0.1


class Kind(IntEnum):
    COMMAND = 2
    COMPONENT = 3
    AUTOCOMPLETE = 4
    MODAL_SUBMIT = 5


class Callback(IntEnum):
    MESSAGE = 4
    DEFERRED_MESSAGE = 5
    DEFERRED_UPDATE = 6
    UPDATE = 7
    CHOICES = 8
    MODAL = 9


class NoAnswer(AssertionError):
    """The user saw "The application did not respond"."""


class Answer:
    """What the bot has done so far about one interaction."""

    def __init__(self, kind, member, channel, source):
        self.id = new_id()
        self.token = f"token-{self.id}"
        self.kind = kind
        self.member = member
        self.channel = channel
        self.source = source  # The message that was pressed, if any.
        self.callback = None
        self.seconds = None  # From the gateway send to the first callback.
        self.message = None  # The message that it made or updated, following later edits.
        self.shown = None  # That message as this interaction left it.
        self.followups = []
        self.choices = None
        self.modal = None
        self._continued = asyncio.Event()

    @property
    def deferred(self):
        return self.callback in (Callback.DEFERRED_MESSAGE, Callback.DEFERRED_UPDATE)

    @property
    def text(self):
        """What this interaction said, follow-ups included."""
        return "\n".join(message.text for message in self._replies())

    @property
    def ephemeral(self):
        replies = self._replies()
        return bool(replies) and all(message.ephemeral for message in replies)

    async def finished(self, within=10):
        """If the bot deferred, wait until it edits, deletes or follows up its reply."""
        if self.deferred:
            try:
                await asyncio.wait_for(self._continued.wait(), within)
            except TimeoutError:
                raise NoAnswer(f"The bot deferred, then said nothing for {within} s") from None
        return self

    def note_reply(self, message):
        """Record that the bot used this interaction's token on `message`."""
        if message is self.message:
            self.shown = None if message.deleted else message.snapshot()
        elif message not in self.followups:
            self.followups.append(message)
        self._continued.set()

    def _replies(self):
        return [self.shown, *self.followups] if self.shown else self.followups

    def __repr__(self):
        return f"<Answer {self.callback!r} {self.text!r} ephemeral={self.ephemeral}>"


class _Waiting:
    """An interaction that has had no callback yet."""

    def __init__(self, answer, sessions, deadline):
        loop = asyncio.get_running_loop()
        self.answer = answer
        self.sessions = sessions
        self.sent_at = time.perf_counter()
        self.outcome = loop.create_future()
        self.timer = loop.call_later(deadline, self.expire, f"No callback in {deadline} s")

    def expire(self, reason):
        if not self.outcome.done():
            self.outcome.set_exception(NoAnswer(reason))

    def expire_if_unheard(self):
        if all(session.dead for session in self.sessions):
            reason = "No live bot process has this interaction"
            asyncio.get_running_loop().call_later(LAST_WORDS_SECONDS, self.expire, reason)


class Interactions:
    def __init__(self, gateway, messages, deadline):
        self.deadline = deadline
        self.waiting = {}
        self.answered = {}
        self._gateway = gateway
        self._messages = messages
        gateway.on_process_death = self._expire_unheard

    async def send(self, kind, member, channel, data, source=None):
        answer = Answer(kind, member, channel, source)
        sessions = self._gateway.dispatch(channel.guild, "INTERACTION_CREATE", _event(answer, data))
        waiting = self.waiting[answer.token] = _Waiting(answer, sessions, self.deadline)
        waiting.expire_if_unheard()
        try:
            return await waiting.outcome
        finally:
            waiting.timer.cancel()
            del self.waiting[answer.token]

    def _expire_unheard(self):
        for waiting in self.waiting.values():
            waiting.expire_if_unheard()

    def acknowledge(self, token, body, files):
        """Take the first callback, and return what `with_response` asks for."""
        if token in self.answered:
            raise ApiError(errors.ALREADY_ACKNOWLEDGED)
        waiting = self.waiting.get(token)
        if waiting is None or waiting.outcome.done():
            raise ApiError(errors.UNKNOWN_INTERACTION)
        answer = waiting.answer
        seconds = time.perf_counter() - waiting.sent_at
        if not _may_answer_with(answer, body["type"]):
            raise ApiError(errors.INVALID_FORM_BODY)
        self._apply(answer, body["type"], body.get("data") or {}, files)
        answer.callback, answer.seconds = Callback(body["type"]), seconds
        self.answered[token] = answer
        waiting.outcome.set_result(answer)
        return _callback_response(answer)

    def _apply(self, answer, callback, data, files):
        match callback:
            case Callback.MESSAGE:
                answer.message = self._reply(answer, data, files)
                answer.note_reply(answer.message)
            case Callback.DEFERRED_MESSAGE:
                flags = (data.get("flags") or 0) & EPHEMERAL | LOADING
                answer.message = self._reply(answer, {"flags": flags}, ())
                answer.shown = answer.message.snapshot()
            case Callback.DEFERRED_UPDATE:
                answer.message = answer.source.channel.messages_by_id.get(answer.source.id)
            case Callback.UPDATE:
                answer.message = self._messages.find(answer.source.channel, answer.source.id)
                answer.note_reply(self._messages.edit(answer.message, data, files))
            case Callback.CHOICES:
                answer.choices = data["choices"]
            case Callback.MODAL:
                answer.modal = data

    def follow_up(self, token, body, files):
        answer = self._answer_for(token)
        original = answer.message
        if original and original.loading and not original.deleted:
            # The first follow-up takes the place of "thinking…", and keeps its visibility.
            message = self._messages.edit(original, body, files)
        else:
            message = self._reply(answer, body, files)
        answer.note_reply(message)
        return message

    def find_reply(self, token, message_id):
        answer = self._answer_for(token)
        replies = [answer.message] if answer.message else []
        if message_id != "@original":
            replies = [each for each in replies + answer.followups if each.id == int(message_id)]
        if not replies or replies[0].deleted:
            raise ApiError(errors.UNKNOWN_MESSAGE)
        return replies[0]

    def edit_reply(self, token, message_id, body, files):
        message = self._messages.edit(self.find_reply(token, message_id), body, files)
        self.answered[token].note_reply(message)
        return message

    def delete_reply(self, token, message_id):
        message = self.find_reply(token, message_id)
        self._messages.delete(message)
        self.answered[token].note_reply(message)

    def _answer_for(self, token):
        if token not in self.answered:
            raise ApiError(errors.UNKNOWN_WEBHOOK)
        return self.answered[token]

    def _reply(self, answer, body, files):
        origin = {
            "webhook_id": APPLICATION_ID,
            "application_id": APPLICATION_ID,
            "interaction_metadata": {
                "id": str(answer.id),
                "type": answer.kind,
                "user": answer.member.user_payload(),
                "authorizing_integration_owners": {},
            },
        }
        message = self._messages.create(
            answer.channel, body, files, origin=origin, user_id=answer.member.id
        )
        message.replies_to = answer.source
        return message


def _may_answer_with(answer, callback):
    if answer.kind is Kind.AUTOCOMPLETE:
        return callback == Callback.CHOICES
    if callback == Callback.MODAL:
        return answer.kind is not Kind.MODAL_SUBMIT
    if callback in (Callback.UPDATE, Callback.DEFERRED_UPDATE):
        return answer.source is not None
    return callback in (Callback.MESSAGE, Callback.DEFERRED_MESSAGE)


def _event(answer, data):
    channel = answer.channel
    event = {
        "id": str(answer.id),
        "application_id": APPLICATION_ID,
        "type": answer.kind,
        "token": answer.token,
        "version": 1,
        "data": data,
        "channel_id": str(channel.id),
        "channel": channel.payload(),
        "app_permissions": str(channel.bot_permissions.value),
        "attachment_size_limit": 10 * 1024 * 1024,
        "locale": "en-US",
        "entitlements": [],
        "context": context_of(channel),
        "authorizing_integration_owners": {
            str(kind): str(owner) for kind, owner in installs_for(answer.member, channel).items()
        },
    }
    if answer.source:
        event["message"] = answer.source.payload
    if channel.guild is None:
        return event | {"user": answer.member.user_payload()}
    guild_id = str(channel.guild.id)
    return event | {
        "guild_id": guild_id,
        "guild": {"id": guild_id, "locale": "en-US", "features": []},
        "guild_locale": "en-US",
        "member": answer.member.payload(),
    }


def _callback_response(answer):
    interaction = {"id": str(answer.id), "type": answer.kind}
    resource = {"type": answer.callback}
    if answer.shown:
        interaction["response_message_id"] = str(answer.shown.id)
        interaction["response_message_loading"] = answer.shown.loading
        interaction["response_message_ephemeral"] = answer.shown.ephemeral
        resource["message"] = answer.shown.payload
    return {"interaction": interaction, "resource": resource}
