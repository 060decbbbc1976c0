"""One interaction, ready to send, and the check that the bot carried it out."""

import json
from dataclasses import dataclass, replace

from tests.loopback.interactions import Kind
from tests.loopback.messages import COMPONENTS_V2


class Refused(AssertionError):
    """A step was refused or failed, so its time would mean nothing."""


@dataclass(frozen=True)
class Step:
    kind: Kind
    member: object
    channel: object
    data: dict
    source: object
    name: str = ""
    covers: str = ""
    says: str | None = None  # Words of a reply that would otherwise pass for a refusal.
    may_be_empty: bool = False
    warm_only: bool = False  # A copy of the campaign would refuse it.

    async def send(self, fake):
        sent = fake.interactions.send(self.kind, self.member, self.channel, self.data, self.source)
        answer = await (await sent).finished(within=60)
        if self.kind is Kind.AUTOCOMPLETE:
            if not answer.choices and not self.may_be_empty:
                raise Refused(f"{self.name} suggested nothing")
        elif any(map(self._is_refusal, filter(None, [answer.shown, *answer.followups]))):
            raise Refused(f"{self.name}: {answer.text}")
        return answer

    def _is_refusal(self, message):
        """Refusals and apologies are private plain text, with at most a button to try again.

        What came too late is answered with a fresh panel, under a warning.
        """
        if message.ephemeral and message.text.startswith("⚠️"):
            return True
        if not message.ephemeral or message.flags & COMPONENTS_V2 or message.files:
            return False
        if message.components:
            return message.buttons == ["Edit and try again"]
        return not message.text.startswith("✅") and not (self.says and self.says in message.text)

    def aimed_at(self, copy, original_id, fake):
        def readdressed(payload):
            return json.loads(json.dumps(payload).replace(str(original_id), str(copy.id)))

        channel, source = copy.channels[self.channel.id], self.source
        if source:  # A panel's picks are read from its menus, which name the campaign too.
            source = copy.messages.get(source.id) or fake.messages.create(
                channel, readdressed(source.payload), user_id=self.member.id
            )
        return replace(self, channel=channel, data=readdressed(self.data), source=source)
