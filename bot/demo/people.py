"""Simulated people, who use the bot by its labels as anyone would. The tests use them too."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import simcord

Json = dict[str, Any]


def components_of(message: simcord.ResponseMessage) -> Iterator[Json]:
    stack = message.components[::-1]
    while stack:
        component = stack.pop()
        yield component
        stack += component.get("components", [])[::-1]


def text_of(message: simcord.ResponseMessage) -> str:
    texts = [message.content, *(one.get("content") for one in components_of(message))]
    return "\n".join(filter(None, [*texts, *(embed.description for embed in message.embeds)]))


def buttons_of(message: simcord.ResponseMessage) -> list[str]:
    return [one["label"] for one in components_of(message) if "label" in one]


def menus_of(message: simcord.ResponseMessage) -> list[Json]:
    return [one for one in components_of(message) if "options" in one]


@dataclass
class Reply:
    """All that answered one interaction. Its messages follow later edits."""

    result: simcord.InteractionResult

    @property
    def messages(self) -> list[simcord.ResponseMessage]:
        return [one for one in (self.result.response, *self.result.followups) if one]

    @property
    def text(self) -> str:
        return "\n".join(map(text_of, self.messages))

    @property
    def buttons(self) -> list[str]:
        return [label for message in self.messages for label in buttons_of(message)]

    @property
    def private(self) -> bool:
        return all(message.ephemeral for message in self.messages)


Shown = Reply | simcord.ResponseMessage


class Person:
    def __init__(self, member: simcord.MemberActor, channel: simcord.ChannelHandle) -> None:
        self.member = member
        self.channel = channel

    async def run(self, command: str, /, **options: Any) -> Reply:
        return self.answered(await self.member.slash(self.channel, command, **options))

    async def press(self, shown: Shown, label: str) -> Reply:
        messages = [one for one in _messages(shown) if label in buttons_of(one)]
        if not messages:
            raise LookupError(f"There is no {label!r} button")
        return self.answered(await self.member.click(messages[-1], label=label))

    async def pick(self, shown: Shown, *labels: str) -> Reply:
        """Choose these options, in whichever menu has them."""
        for message in _messages(shown):
            for menu in menus_of(message):
                values = {option["label"]: option["value"] for option in menu["options"]}
                if values.keys() >= set(labels):
                    chosen = [values[label] for label in labels]
                    result = await self.member.select(message, chosen, custom_id=menu["custom_id"])
                    return self.answered(result)
        raise LookupError(f"No menu offers {labels}")

    async def fill(self, form: Reply, answers: dict[str, Any]) -> Reply:
        """Submit a form. Fields that aren't named keep what they opened with."""
        fields = {one["label"]: one["component"] for one in (form.result.modal or {})["components"]}
        values = {one["custom_id"]: one["value"] for one in fields.values() if one.get("value")}
        for menu in fields.values():
            if picked := [one["value"] for one in menu.get("options", ()) if one["default"]]:
                values[menu["custom_id"]] = picked
        values |= {fields[label]["custom_id"]: answer for label, answer in answers.items()}
        return self.answered(await self.member.submit_modal(form.result, values))

    def answered(self, result: simcord.InteractionResult) -> Reply:
        if not result.acknowledged:
            raise RuntimeError("The bot never answered")
        return Reply(result)


def _messages(shown: Shown) -> Sequence[simcord.ResponseMessage]:
    return shown.messages if isinstance(shown, Reply) else [shown]
