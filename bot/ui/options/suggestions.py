"""Autocomplete: where suggestions come from, and which of them fit what is typed so far."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeVar

from discord import app_commands

from bot.rules.basics import marks
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import shorten
from bot.rules.core import Viewpoint, names
from bot.rules.engine import view_of
from bot.rules.model import Named
from bot.ui.delivery.rendering import Renderer
from bot.ui.drawing.messages import MENU_OPTIONS
from bot.ui.options import campaigns
from bot.ui.path.base_bot import Interaction
from bot.ui.path.boundary import campaign_here
from bot.ui.path.inputs import actor_of
from bot.ui.screens import rulebook

N = TypeVar("N", bound=Named)
Filled = app_commands.Namespace
Choices = list[app_commands.Choice[Any]]
Suggestions = Mapping[str, str]
"""Words to suggest, each with a hint to show beside it."""


class Subject(NamedTuple):
    """A suggestion that is sent with its id, so that it can mean nothing else."""

    value: str
    hint: Callable[[], str]


Subjects = Mapping[str, Subject]


class _Text(app_commands.Transformer[Any]):
    async def transform(self, interaction: Interaction, value: str) -> str:
        return value


class Words(_Text):
    """Suggests from a fixed list. Choices would put the list, profanity and all, in the menu."""

    def __init__(self, words: Iterable[str] | Suggestions) -> None:
        self._words = words if isinstance(words, Mapping) else dict.fromkeys(words, "")

    async def autocomplete(self, interaction: Interaction, typed: Any) -> Choices:
        return choices(self._words, typed, Renderer(None))


class Names(_Text):
    """Suggests from the campaign as the asker sees it. The rule resolves what is finally sent."""

    def __init__(self, suggest: Callable[[Viewpoint, Filled], Suggestions | Subjects]) -> None:
        self._suggest = suggest

    async def autocomplete(self, interaction: Interaction, typed: Any) -> Choices:
        try:
            if (found := await campaign_here(interaction)) is None:
                return []
            campaign = await interaction.client.store.read(found)
            suggestions = self._suggest(
                view_of(campaign, actor_of(interaction)), interaction.namespace
            )
        except Refusal:
            return []
        return choices(suggestions, typed, Renderer(campaign))


class HelpTopics(_Text):
    @staticmethod
    def usable(interaction: Interaction) -> list[str] | None:
        """The commands that work here, or None in a server that has the bot."""
        is_borrowed = interaction.is_user_integration() and not interaction.is_guild_integration()
        if interaction.guild_id and not is_borrowed:
            return None
        return [
            one.name
            for one in interaction.client.tree.get_commands()
            if (where := one.allowed_contexts)
            and (where.private_channel or (where.dm_channel and interaction.context.dm_channel))
        ]

    @staticmethod
    def commands(interaction: Interaction) -> dict[str, str]:
        return {
            one.qualified_name: one.description
            for one in interaction.client.tree.walk_commands()
            if isinstance(one, app_commands.Command)
        }

    async def autocomplete(self, interaction: Interaction, typed: Any) -> Choices:
        found = await campaign_here(interaction)
        campaign = await interaction.client.store.read(found) if found else None
        topics = rulebook.topics(campaign.setup.ruleset if campaign else None)
        offered = dict.fromkeys(topics, "")
        if typed.strip():
            commands, only = self.commands(interaction), self.usable(interaction)
            opens, named, related = rulebook.finding.search(typed, topics, commands)
            named = [name for name in named if only is None or name in only]
            offered = {opens: ""} if opens else {}
            offered |= {f"/{name}": commands[name] for name in named} | dict.fromkeys(related, "")
        return choices(offered, "", Renderer(campaign))


class Campaigns(_Text):
    async def autocomplete(self, interaction: Interaction, typed: Any) -> Choices:
        known = await campaigns.labelled(interaction) if interaction.guild_id else {}
        return [
            app_commands.Choice(name=label, value=campaigns.value_of(one))
            for label, one in known.items()
            if names.fold(typed) in names.fold(one.name)
        ][:MENU_OPTIONS]


def choices(suggestions: Suggestions | Subjects, typed: str, renderer: Renderer) -> Choices:
    wanted = names.fold(typed)
    places = {label: renderer.worded(label).casefold().find(wanted) for label in suggestions}
    found = sorted((label for label in places if places[label] >= 0), key=lambda v: places[v] > 0)
    offered = []
    for label in found[:MENU_OPTIONS]:
        one = suggestions[label]
        value, hint = (marks.shown(label), one) if isinstance(one, str) else (one.value, one.hint())
        name = renderer.worded(names.HINT_MARK.join(filter(None, (label, hint))))
        offered.append(app_commands.Choice(name=shorten(name, 100), value=value))
    return [choice for choice in offered if len(choice.value) <= 100]


def named(
    records: Iterable[N],
    hint: Callable[[N], str] = lambda _: "",
    whose: Callable[[N], str] = lambda _: "",
) -> Subjects:
    def hinted(record: N) -> str:
        return ", ".join(filter(None, (whose(record), hint(record))))

    return {
        handle: Subject(names.exactly(record), partial(hinted, record))
        for handle, record in names.handles(records, whose).items()
    }
