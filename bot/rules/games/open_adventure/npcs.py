"""NPCs and Challenges: the book's entries, their stat blocks, and what an NPC's actions do."""

from collections.abc import Mapping, Sequence
from functools import cache

import msgspec
from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.text import because, bold, escape, plural, signed
from bot.rules.core import Given, Move, Options, Topic, Viewpoint, data, names
from bot.rules.core.foe_rules import Act, Blank, FoeRules
from bot.rules.games.open_adventure import (
    challenges,
    chart,
    kinds,
    sheets,
    stat_text,
    wearing,
    wounds,
)
from bot.rules.games.open_adventure.parts import (
    FLAT_EFFECT,
    SECRET_POINTS,
    Action,
    Aspect,
    Challenge,
)
from bot.rules.model import Addend, Call, Character, Check, Foe, Sort, Template, Terms
from bot.rules.rolls import calls, checks
from bot.rules.turns import npc_rolls

_IMPROVISED = {"Weak attack": 3, "Fair attack": 5, "Strong attack": 7}


class NpcOptions(Options, frozen=True):
    challenge_points: int | None = None
    defense: int | None = None
    armor: int | None = None


class StatBlocks(FoeRules):
    SORTS: Mapping[Sort, str] = {Sort.NPC: "NPC", Sort.OBSTACLE: "Challenge", Sort.ITEM: "item"}
    HIT_AMOUNTS = range(1, 26)

    def hit_options(self, target: Character | Foe) -> Mapping[str, Given]:
        """Of the kinds of attack, only those that it is protected from."""
        telling = kinds.that_matter(Challenge.of(target)) if isinstance(target, Foe) else []
        return {
            "Non-lethal": {"nonlethal": True},
            **{f"To {aspect.title()}": {"type": aspect} for aspect in (Aspect.MIND, Aspect.SPIRIT)},
            **{kind.capitalize(): {"type": kind} for kind in telling},
        }

    def book(self) -> Sequence[Template]:
        return _book()

    def overridden(self, view: Viewpoint, template: Template, given: Given) -> Template:
        said, it = NpcOptions.read(view, given), Challenge.of(template)
        if said.challenge_points is not None:
            points = limits.AMOUNT.require(said.challenge_points)
            it = replace(it, points=points, full_points=points)
        if said.defense is not None:
            it = replace(
                it, defenses=dict.fromkeys(Aspect, limits.DIFFICULTY.require(said.defense))
            )
        if said.armor is not None:
            armor = it.armor | {Aspect.BODY: limits.AMOUNT.require(said.armor)}
            it = replace(it, armor={aspect: points for aspect, points in armor.items() if points})
        return replace(template, part=it.stored())

    def blanks(self, view: Viewpoint, template: Template) -> Mapping[str, Blank]:
        it, is_npc = Challenge.of(template), template.sort is Sort.NPC
        return {
            "numbers": Blank(
                "Numbers",
                stat_text.numbers(template),
                "Three numbers are Body, Mind and Spirit. Leave blank what it lacks.",
                longest=limits.LIST.most,
            ),
            "actions": Blank(
                "Actions",
                "\n".join(map(stat_text.action_line, it.actions)),
                "One on each line.",
                "Bite: score 5, attacks body, effect 2\nHowl: score 4, against spirit - they flee"
                if is_npc
                else "Climb: difficulty 6, strength\nFind a path: difficulty 9, deduction",
                limits.LIST.most,
            ),
            "notes": Blank(
                "Powers and triggers",
                "\n".join([*it.powers, *map(stat_text.trigger_line, it.triggers)]),
                "One on each line, for the GM's eyes.",
                "Sees in the dark.\nRound 2: rain\nAt 5 points: it begs\nOvercome: a key",
                limits.LIST.most,
            ),
        }

    def filled_in(
        self, view: Viewpoint, template: Template, answers: Mapping[str, str]
    ) -> Template:
        return stat_text.read(template, answers["numbers"], answers["actions"], answers["notes"])

    def stat_block(self, view: Viewpoint, one: Foe | Template) -> list[str]:
        it = Challenge.of(one)
        is_npc = one.sort is Sort.NPC if isinstance(one, Template) else one.group is not None
        left = f"{it.points}/" if it.points != it.full_points else ""
        heading = [
            *([f"**{left}{plural(it.full_points, 'Challenge Point')}**"] if it.full_points else []),
            *(f"{points} {aspect.title()} Points" for aspect, points in it.pools.items()),
            *([f"Reaction {one.score}"] if is_npc else []),
        ]
        groups = [_group(it, aspect) for aspect in Aspect] if it.attributes else []
        qualities = challenges.qualities_of(it) if groups else challenges.traits_of(it)
        return [
            " · ".join(heading),
            *groups,
            " · ".join(qualities),
            *(f"• {bold(action.name)} {_detail(action)}" for action in it.actions),
            *self.reminders(one),
        ]

    def reminders(self, one: Foe | Template) -> list[str]:
        it = Challenge.of(one)
        triggers = (f"⚡ {stat_text.trigger_line(trigger)}" for trigger in it.triggers)
        return [f"-# {escape(line)}" for line in (*it.powers, *triggers)]

    def is_veiled(self, view: Viewpoint, foe: Foe) -> bool:
        return foe.group is not None and SECRET_POINTS in view.game.house.switches

    def round_length(self, foe: Foe) -> int:
        return Challenge.of(foe).round_length

    def acts(self, view: Viewpoint, npc: Foe) -> Sequence[Act]:
        return [Act(action.name, _detail(action)) for action in _actions(npc)]

    def prey(self, view: Viewpoint) -> list[Character | Foe]:
        return [*super().prey(view), *filter(wearing.is_contested, view.foes)]

    def act(self, move: Move, npc: Foe, index: int, targets: Sequence[Character | Foe]) -> None:
        action = _actions(npc)[index]
        is_contest = targets and isinstance(targets[0], Foe) and not action.heals
        is_aimed = action.attacks or action.against or is_contest
        target = npc_rolls.require_target(targets) if is_aimed else None
        difficulty = _difficulty(move, action, target)
        check = Check((Addend("Score", action.score),), difficulty, difficulty)
        roll = checks.throw(move, check, "strength", Terms())
        npc_rolls.report(
            move, npc, roll, f"uses {escape(action.name)}{' on' * bool(target)}", target
        )
        if not (outcome := checks.outcome(move, roll)).success:
            return
        is_flat = action.effect and FLAT_EFFECT in move.game.house.switches
        effect = action.effect + (0 if is_flat else outcome.margin)
        if isinstance(target, Foe):
            wearing.contest(move, target, effect)
        elif target and action.attacks:
            wounds.damage(move, target, effect, action.attacks, piercing=action.piercing)
        elif action.heals:
            wearing.heal(move, npc, effect)
        else:
            _tell_effect(move, npc, action, effect, targets)


@cache
def _book() -> list[Template]:
    """An entry's id comes from its name, so that posted buttons outlast changes to the files."""
    book = []
    for file, sort in (("npcs", Sort.NPC), ("challenges", Sort.OBSTACLE)):
        for entry in data.read(__package__, file)["entry"]:
            it = msgspec.convert(entry.pop("part"), Challenge)
            part = replace(it, points=it.full_points)
            book.append(Template(names.digest(entry["name"]), sort=sort, part=part, **entry))
    return book


def _actions(npc: Foe) -> list[Action]:
    """One that has none listed attacks with an attribute, or failing that, as the GM sees fit."""
    it = Challenge.of(npc)
    by_attribute = (Action(f"{a.title()} attack", n, attacks=a) for a, n in it.attributes.items())
    for offered in (it.actions, by_attribute):
        if rollable := [action for action in offered if action.score >= chart.LEAST_SCORE]:
            return rollable
    return [Action(name, score, attacks=Aspect.BODY) for name, score in _IMPROVISED.items()]


def _group(it: Challenge, aspect: Aspect) -> str:
    defense, armor = it.defenses.get(aspect), it.armor.get(aspect)
    return (
        f"{aspect.title()} {it.attributes.get(aspect, 0)}"
        + ("" if defense is None else f" · Defense {defense}")
        + (f" · Armor {armor}" if armor else "")
    )


def _detail(action: Action) -> str:
    aspect, extra = action.attacks or action.against, action.difficulty
    if aspect:
        against = f"{aspect.title()} Defense" + (f" + {extra}" if extra else "")
    else:
        against = "the Round" if action.heals else str(extra or 0)
    parts = [
        f"{action.score} against {against}" if action.score else f"difficulty {against}",
        f"Effect {signed(action.effect)}" if action.effect else "",
        "Piercing" * action.piercing,
    ]
    return ", ".join(filter(None, parts)) + because(action.note)


def _difficulty(move: Move, action: Action, target: Character | Foe | None) -> int:
    aspect = action.attacks or action.against or Aspect.BODY
    if isinstance(target, Character):
        return sheets.defense(sheets.of(move, target), aspect) + (action.difficulty or 0)
    if target:
        way = Challenge.of(target).way(1)
        return Challenge.of(target).defenses.get(aspect, way and way.difficulty) or 0
    if action.heals:
        return move.encounter.turns.round if move.encounter.turns else 1
    return action.difficulty or 0


def _tell_effect(
    move: Move, npc: Foe, action: Action, effect: int, targets: Sequence[Character | Foe]
) -> None:
    able = [one for one in targets if isinstance(one, Character) and not one.sheet.plight()]
    if action.attribute and able:
        terms = Terms(min(effect, limits.DIFFICULTY.most))
        calls.open_call(
            move, able, Call(0, (), terms, action.attribute, action.name * (not npc.hidden))
        )
    else:
        move.say(
            Topic.ROLLS,
            f"Its Effect is {effect}.",
            small_print=escape(action.note) * (not npc.hidden),
        )
