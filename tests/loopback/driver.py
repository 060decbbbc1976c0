"""A person using the bot."""

from . import inputs
from .commands import is_offered
from .interactions import Answer, Kind


class User:
    """Each action returns an Answer at the bot's first callback, or raises NoAnswer.

    Where a message is wanted, an Answer stands for its message as it is now, and a snapshot for
    a screen that has not caught up.
    """

    def __init__(self, fake, member, channel):
        self._fake = fake
        self.member = member
        self.channel = channel
        self.id = member.id
        self.mention = f"<@{member.id}>"

    def at(self, channel):
        """The same person in another channel, thread or server."""
        return User(self._fake, self.member, channel)

    @property
    def notifications(self):
        """The text of each that this channel has given them, oldest first. It may be blank."""
        ids = {self.id, *(role.id for role in self.member.roles)}
        return [one.text for one in self.channel.notifications if one.mentioned & ids]

    async def slash(self, command, /, **options):
        resolved = self._resolved()
        data = inputs.command_data(self._offered(command), options, resolved)
        return await self._send(Kind.COMMAND, data, resolved)

    async def right_click(self, user, command):
        """Use a command in the context menu of `user`."""
        definition, resolved = self._fake.commands.on_a_user(command), self._resolved()
        self._require_offered(definition)
        data = inputs.user_command_data(definition, user, resolved)
        return await self._send(Kind.COMMAND, data, resolved)

    async def autocomplete(self, command, /, **options):
        """The last option given is the one being typed."""
        resolved = self._resolved()
        path = self._offered(command)
        data = inputs.command_data(path, options, resolved, focused=list(options)[-1])
        return await self._send(Kind.AUTOCOMPLETE, data, resolved)

    async def press(self, message, label, *, nth=0):
        """`label` may be a `custom_id`; `nth` chooses among buttons that share a label."""
        message = self._on_screen(message)
        data = inputs.press_data(message, label, nth)
        return await self._send(Kind.COMPONENT, data, source=message)

    async def select(self, message, values, *, menu=None):
        """Pick from the first menu that offers `values`, or the one with that placeholder."""
        message, resolved = self._on_screen(message), self._resolved()
        data = inputs.select_data(message, values, menu, resolved)
        return await self._send(Kind.COMPONENT, data, resolved, message)

    async def submit(self, opened, values=None):
        """Fill in the modal that the answer `opened` showed: {label or custom_id: value}."""
        if opened.modal is None:
            raise LookupError(f"No modal was opened by {opened!r}")
        resolved = self._resolved()
        data = inputs.modal_data(opened.modal, values or {}, resolved)
        return await self.at(opened.channel)._send(Kind.MODAL_SUBMIT, data, resolved, opened.source)

    def _offered(self, command):
        path = self._fake.commands.path_to(command)
        self._require_offered(path[0])
        return path

    def _require_offered(self, definition):
        if not is_offered(definition, self.member, self.channel):
            raise LookupError(f"Discord doesn't offer {definition['name']!r} to {self!r}")

    def _resolved(self):
        return inputs.Resolved(self._fake.file_host, self.member)

    def _on_screen(self, target):
        message = target.message if isinstance(target, Answer) else target
        if message is None or message.deleted:
            raise LookupError(f"There is no message to use in {target!r}")
        if message.visible_to not in (None, self.id):
            raise LookupError(f"{self.member.name} can't see {message!r}")
        return message

    async def _send(self, kind, data, resolved=None, source=None):
        if resolved and resolved.payload:
            data["resolved"] = resolved.payload
        # A member of another server stays there, to test that the bot keeps servers apart.
        at_source = source and source.channel.guild is self.channel.guild
        channel = source.channel if at_source else self.channel
        return await self._fake.interactions.send(kind, self.member, channel, data, source)

    def __repr__(self):
        return f"<User {self.member.name} in #{self.channel.name}>"
