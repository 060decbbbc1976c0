"""Command options that name something. Each is a type whose autocomplete comes with it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, Any, TypeVar

from discord import app_commands

from bot.rules import checks, names, times, waiting
from bot.rules.engine import view_of
from bot.rules.events import Topic
from bot.rules.games import RULESETS
from bot.rules.kitbash import builds, timing
from bot.rules.model import Aspect, Character, Named, Thing
from bot.rules.open_adventure import sheets
from bot.rules.refusal import Refusal
from bot.rules.shit_and_kit.gear import KINDS
from bot.rules.text import shorten
from bot.rules.things import purses
from bot.rules.turns import effects, flow, foes, order
from bot.rules.view import View
from bot.ui import rulebook
from bot.ui.drawing import MENU_OPTIONS
from bot.ui.exchange import actor_of, campaign_here
from bot.ui.host import Interaction
from bot.ui.wire import Wire

N = TypeVar("N", bound=Named)
Filled = app_commands.Namespace
Choices = list[app_commands.Choice[Any]]
Suggestions = Mapping[str, str]
"""The text to send for each suggestion, and a hint to show beside it."""


class _Text(app_commands.Transformer[Any]):
    async def transform(self, interaction: Interaction, value: str) -> str:
        return value


class Words(_Text):
    """Suggests from a fixed list. Choices would put the list, profanity and all, in the menu."""

    def __init__(self, words: Iterable[str] | Suggestions) -> None:
        self._words = words if isinstance(words, Mapping) else dict.fromkeys(words, "")

    async def autocomplete(self, interaction: Interaction, typed: Any) -> Choices:
        return choices(self._words, typed, Wire(None))


class Names(_Text):
    """Suggests from the campaign as the asker sees it. The rule resolves what is finally sent."""

    def __init__(self, suggest: Callable[[View, Filled], Suggestions]) -> None:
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
        return choices(suggestions, typed, Wire(campaign))


class _HelpTopics(_Text):
    async def autocomplete(self, interaction: Interaction, typed: Any) -> Choices:
        found = await campaign_here(interaction)
        campaign = await interaction.client.store.read(found) if found else None
        topics = rulebook.topics(campaign.table.ruleset if campaign else None)
        return choices(dict.fromkeys(topics, ""), typed, Wire(campaign))


class _Campaigns(_Text):
    async def autocomplete(self, interaction: Interaction, typed: Any) -> Choices:
        known = await interaction.client.store.directory.recall(interaction.guild_id or 0)
        return choices(named(known.campaigns), typed, Wire(None))


def choices(suggestions: Suggestions, typed: str, wire: Wire) -> Choices:
    wanted = names.fold(typed)
    places = {value: wire.worded(value).casefold().find(wanted) for value in suggestions}
    found = sorted((value for value in places if places[value] >= 0), key=lambda v: places[v] > 0)
    labels = {
        v: names.HINT_MARK.join(filter(None, (v, suggestions[v]))) for v in found[:MENU_OPTIONS]
    }
    return [
        app_commands.Choice(name=shorten(wire.worded(label), 100), value=value)
        for value, label in labels.items()
        if len(value) <= 100
    ]


def named(records: Iterable[N], hint: Callable[[N], str] = lambda _: "") -> Suggestions:
    return _Hinted(names.handles(records), hint)


class _Hinted(Mapping[str, str]):
    """Works out hints only for the few suggestions that are shown."""

    def __init__(self, records: Mapping[str, N], hint: Callable[[N], str]) -> None:
        self._records, self._hint = records, hint

    def __getitem__(self, key: str) -> str:
        return self._hint(self._records[key])

    def __iter__(self) -> Any:
        return iter(self._records)

    def __len__(self) -> int:
        return len(self._records)


def _things(view: View, things: Sequence[Thing]) -> Suggestions:
    return named(things, lambda thing: ", ".join(view.rules.gear.traits(thing)))


def _carried(wanted: Callable[[Thing], object]) -> Names:
    def suggest(view: View, filled: Filled) -> Suggestions:
        return _things(
            view, [one for one in view.character(filled.character).things if wanted(one)]
        )

    return Names(suggest)


def _characters(wanted: Callable[[View, Character], bool]) -> Names:
    def suggest(view: View, filled: Filled) -> Suggestions:
        found = [who for who in view.game.characters if wanted(view, who)]
        return named(found, lambda who: "" if who.alive else who.status.value)

    return Names(suggest)


def _for_gm(suggest: Callable[[View, Filled], Suggestions]) -> Names:
    return Names(lambda view, filled: suggest(view, filled) if view.is_gm else {})


def _usable(view: View, filled: Filled) -> Suggestions:
    things = checks.within_reach(view, view.character(filled.character))
    return _things(view, [thing for thing in things if not thing.broken])


def _materials(view: View, filled: Filled) -> Suggestions:
    """Several things, with commas between: only the last is being typed."""
    earlier, comma, _ = (filled.consumes or "").rpartition(",")
    start = f"{earlier}, " if comma else ""
    return {start + one: "" for one in names.handles(view.character(filled.character).things)}


def _denominations(view: View, filled: Filled) -> Suggestions:
    held = purses.total(view.character(filled.character).things)
    usual = dict.fromkeys(purses.DENOMINATIONS.values(), "")
    return {name: f"{count:,} carried" for name, count in held.items()} | {
        name: "" for name in usual if name not in held
    }


def _pools(view: View, filled: Filled) -> Suggestions:
    pools = view.rules.gear.POOLS
    return {pool.title(): "" for pool in pools if pools[1:]}


def _specializations(view: View, filled: Filled) -> Suggestions:
    return dict.fromkeys(sheets.of(view, view.character(filled.character)).specializations, "")


def _difficulties(view: View, filled: Filled) -> Suggestions:
    rules = view.rules.checks
    return {rules.name_difficulty(difficulty): "" for difficulty in rules.DIFFICULTIES}


def _effects(view: View, filled: Filled) -> Suggestions:
    bearers = [one.id for one in foes.targets(view)]
    return {effect.name: "" for bearer in bearers for effect in effects.borne_by(view, bearer)}


def _hidden(view: View, filled: Filled) -> Suggestions:
    return named(one for one in foes.everyone(view) if order.is_hidden(foes.members_of(view, one)))


Ruleset = Annotated[str, Words({key: rules.title for key, rules in RULESETS.items()})]
HelpTopic = Annotated[str, _HelpTopics()]
CampaignName = Annotated[str, _Campaigns()]
PoolName = Annotated[str, Names(_pools)]
KindName = Annotated[str, Words(KINDS)]
AspectName = Annotated[str, Words(aspect.title() for aspect in Aspect)]
Trait = Annotated[str, Names(lambda view, _: dict.fromkeys(view.rules.checks.TRAITS.values(), ""))]
Specialization = Annotated[str, Names(_specializations)]
LogKind = Annotated[str, Words(Topic)]
Difficulty = Annotated[str, Names(_difficulties)]
Denomination = Annotated[str, Names(_denominations)]
BaseTime = Annotated[str, Words(map(times.name_step, timing.BASE_STEPS))]
RoundLength = Annotated[str, Words(map(times.name_step, flow.ROUND_STEPS))]

Anyone = Annotated[str, _characters(lambda view, who: True)]
Living = Annotated[str, _characters(lambda view, who: who.alive)]
Yours = Annotated[str, _characters(lambda view, who: who.alive and view.controls(who))]
Departed = Annotated[str, _characters(lambda view, who: not who.alive and view.controls(who))]

Carried = Annotated[str, _carried(lambda thing: True)]
Broken = Annotated[str, _carried(lambda thing: thing.broken)]
Container = Annotated[str, _carried(lambda thing: thing.holds and not thing.broken)]
Usable = Annotated[str, Names(_usable)]
Materials = Annotated[str, Names(_materials)]
OnGround = Annotated[str, Names(lambda view, _: _things(view, view.game.ground))]

Build = Annotated[str, Names(lambda view, _: named(builds.under_way(view)))]
Kitbash = Annotated[str, _for_gm(lambda view, _: named(t for _, t in waiting.kitbashes(view.game)))]
Ban = Annotated[str, _for_gm(lambda view, _: dict.fromkeys(view.game.bans, ""))]

Combatant = Annotated[str, Names(lambda view, _: named(order.nameable(view)))]
Removable = Annotated[str, Names(lambda view, _: named(foes.everyone(view)))]
Target = Annotated[str, Names(lambda view, _: named(foes.targets(view)))]
Challenge = Annotated[str, _for_gm(lambda view, _: named(foes.foes_and_groups(view)))]
Hidden = Annotated[str, _for_gm(_hidden)]
EffectName = Annotated[str, Names(_effects)]

for_a_character = app_commands.describe(
    character="Act for this character (default: your active one)"
)
