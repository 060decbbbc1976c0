"""Command options that name something. Each is a type whose autocomplete comes with it."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Annotated

from discord import app_commands

from bot.rules.core import Topic, Viewpoint, names, templates, times, waiting
from bot.rules.games import RULESETS
from bot.rules.games.open_adventure import parts, sheets
from bot.rules.games.open_adventure.parts import KINDS, NON_MAGIC, Aspect
from bot.rules.games.shit_and_kit import slots
from bot.rules.games.shit_and_kit.parts import Kind
from bot.rules.kitbash import builds, timing
from bot.rules.model import Character, Foe, Named, Sort, Thing, coins_in
from bot.rules.rolls import checks
from bot.rules.things import nesting, purses
from bot.rules.turns import effects, flow, foes, order
from bot.ui.options.people import People
from bot.ui.options.suggestions import (
    Campaigns,
    Filled,
    HelpTopics,
    Names,
    Subjects,
    Suggestions,
    Words,
    named,
)
from bot.ui.screens import pickers


def _things(view: Viewpoint, things: Sequence[Thing], among: Sequence[Thing] = ()) -> Subjects:
    traits = view.rules.gear.traits
    return named(
        things, lambda thing: ", ".join(traits(thing)), nesting.whereabouts(among or things)
    )


def _carried(wanted: Callable[[Thing], object]) -> Names:
    def suggest(view: Viewpoint, filled: Filled) -> Subjects:
        things = view.character(filled.character).things
        return _things(view, [one for one in things if wanted(one)], things)

    return Names(suggest)


def _people(view: Viewpoint, found: Sequence[Named]) -> Subjects:
    """No username is known, so namesakes are told apart by whose they are and what they carry."""
    bearers = Counter(one.name.casefold() for one in found)

    def hint(who: Named) -> str:
        is_namesake = bearers[who.name.casefold()] > 1
        if not isinstance(who, Character):
            return ("an NPC" if isinstance(who, Foe) else "a group") if is_namesake else ""
        hints = [] if who.alive else [who.status.value]
        if is_namesake:
            hints.append("yours" if who.player == view.actor.id else "another player's")
            first = min(one.id for one in found if one.name.casefold() == who.name.casefold())
            hints.append("made first" if who.id == first else "made later")
            hints.append(f"with {', '.join(one.name for one in who.things[:3]) or 'nothing'}")
        return ", ".join(hints)

    return named(found, hint)


def _characters(wanted: Callable[[Viewpoint, Character], bool]) -> Names:
    return Names(
        lambda view, _: _people(view, [who for who in view.game.characters if wanted(view, who)])
    )


def _builds(view: Viewpoint, filled: Filled) -> Subjects:
    own = [one for one in builds.under_way(view) if view.controls(view.anyone(one.character))]
    return named(own, whose=lambda build: pickers.whose(view, build.character))


def _kitbashes(view: Viewpoint, filled: Filled) -> Subjects:
    holders = {thing: holder for holder, thing in waiting.kitbashes(view.game)}
    return named(holders, pickers.uses_left, lambda thing: pickers.whose(view, holders[thing]))


def _for_gm(suggest: Callable[[Viewpoint, Filled], Suggestions | Subjects]) -> Names:
    return Names(lambda view, filled: suggest(view, filled) if view.is_gm else {})


def _usable(view: Viewpoint, filled: Filled) -> Subjects:
    things = checks.within_reach(view, view.character(filled.character))
    return _things(view, [thing for thing in things if not thing.broken])


def _materials(view: Viewpoint, filled: Filled) -> Suggestions:
    """Several things, with commas between: only the last is being typed."""
    earlier, comma, _ = (filled.consumes or "").rpartition(",")
    start = f"{earlier}, " if comma else ""
    return {
        start + one: ""
        for one in names.handles(builds.scraps(view, view.character(filled.character)))
    }


def _denominations(view: Viewpoint, filled: Filled) -> Suggestions:
    held = coins_in(view.character(filled.character).things)
    usual = dict.fromkeys(purses.DENOMINATIONS.values(), "")
    return {name: f"{count:,} carried" for name, count in held.items()} | {
        name: "" for name in usual if name not in held
    }


def _specializations(view: Viewpoint, filled: Filled) -> Suggestions:
    return dict.fromkeys(sheets.of(view, view.character(filled.character)).specializations, "")


def _difficulties(view: Viewpoint, filled: Filled) -> Suggestions:
    rules = view.rules.checks
    return {rules.name_difficulty(difficulty): "" for difficulty in rules.DIFFICULTIES}


def _effects(view: Viewpoint, filled: Filled) -> Suggestions:
    bearers = [one.id for one in view.targets]
    return {effect.name: "" for bearer in bearers for effect in effects.borne_by(view, bearer)}


def _entries(*sorts: Sort) -> Names:
    def suggest(view: Viewpoint, filled: Filled) -> Subjects:
        return named(
            templates.known(view, *sorts),
            lambda one: "your " * templates.is_saved(view, one) + view.rules.foes.SORTS[one.sort],
        )

    return Names(suggest)


def _kinds(view: Viewpoint, filled: Filled) -> Suggestions:
    return dict.fromkeys(Kind if slots.pools(view) else KINDS, "")


Ruleset = Annotated[str, Words({key: rules.title for key, rules in RULESETS.items()})]
HelpTopic = Annotated[str, HelpTopics()]
CampaignName = Annotated[str, Campaigns()]
PoolName = Annotated[str, Names(lambda view, _: {pool.word: "" for pool in slots.pools(view)})]
KindName = Annotated[str, Names(_kinds)]
AspectName = Annotated[str, Words(aspect.title() for aspect in Aspect)]
AttackType = Annotated[str, Words([*(aspect.title() for aspect in Aspect), *KINDS])]
Protection = Annotated[str, Words([*(aspect.title() for aspect in Aspect), *KINDS, NON_MAGIC])]
ChallengeTrait = Annotated[str, Words(trait.title() for trait in parts.Trait)]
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

Build = Annotated[str, Names(_builds)]
Kitbash = Annotated[str, _for_gm(_kitbashes)]
Ban = Annotated[str, _for_gm(lambda view, _: dict.fromkeys(view.game.bans, ""))]

Combatant = Annotated[str, Names(lambda view, _: _people(view, order.nameable(view)))]
Removable = Annotated[str, Names(lambda view, _: _people(view, foes.everyone(view)))]
Targetable = Annotated[str, Names(lambda view, _: _people(view, view.targets))]
Aimable = Annotated[
    str, Names(lambda view, _: _people(view, view.targets if view.is_gm else view.foes))
]
Opponent = Annotated[str, Names(lambda view, _: _people(view, view.foes))]
Challenge = Annotated[str, _for_gm(lambda view, _: named(foes.foes_and_groups(view)))]
Hidden = Annotated[str, _for_gm(lambda view, _: named(foes.hidden(view)))]
Bearer = Annotated[str, Names(lambda view, _: _people(view, effects.possible_bearers(view)))]
Person = Annotated[int, People()]
EffectName = Annotated[str, Names(_effects)]

for_a_character = app_commands.describe(
    character="Act for this character (default: your active one)"
)


Entry = Annotated[str, _entries()]
FoeEntry = Annotated[str, _entries(Sort.NPC, Sort.OBSTACLE)]
ChallengeEntry = Annotated[str, _entries(Sort.OBSTACLE)]
Prepared = Annotated[str, _for_gm(lambda view, _: named(view.library.scenes[::-1]))]


for_an_npc = app_commands.describe(
    count="How many",
    round="The Round in which it arrives; until then the players know nothing of it",
    hidden="Keep it from the players until you reveal it",
    score="Its total of slots, or in Open Adventure its Reaction",
    challenge_points="Open Adventure: each one's Challenge Points",
    defense="Open Adventure: the difficulty of attacking it",
    armor="Open Adventure: its Body Armor",
)
