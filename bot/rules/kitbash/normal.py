"""A normal build: no Story Points and no guarantee, but the improvised item lasts."""

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal, TooLate
from bot.rules.basics.text import plural
from bot.rules.core import GMS, Move, Topic, Viewpoint
from bot.rules.kitbash import builds, timing
from bot.rules.model import Request, Stage
from bot.rules.rolls import checks
from bot.rules.things import rigged


def begin(
    move: Move,
    card: int,
    count: int,
    difficulty: str,
    drawbacks: int,
    item_drawbacks: int,
    stamp: int | None = None,
) -> None:
    move.require_gm("turn a kitbash into a normal build")
    asked = builds.at_stage(move, card, Stage.REQUESTED, stamp=stamp)
    who = move.anyone(asked.character)
    if limits.DRAWBACKS.require(item_drawbacks) < 1:
        raise Refusal("An improvised item adds at least 1 Drawback. Give 1 or more.")
    build = replace(
        asked,
        stage=Stage.CRAFTING,
        stamp=move.new_id(),
        base_step=timing.USUAL,
        checks=limits.BUILD_CHECKS.require(count),
        difficulty=move.rules.checks.read_difficulty(difficulty),
        drawbacks=limits.DRAWBACKS.require(drawbacks),
        item_drawbacks=item_drawbacks,
    )
    move.put(build)
    move.say(
        Topic.KITBASH,
        f"{build} is a normal build: {plural(count, 'check')} at "
        f"{move.rules.checks.name_difficulty(build.difficulty)}, and one failure ends it.",
        who,
        card=card,
        ping=(who.player,),
    )


def roll(move: Move, card: int, stamp: int) -> None:
    build = builds.at_stage(move, card, Stage.CRAFTING, stamp=stamp)
    who = move.character(build.character)
    builds.require_idle(move, who)
    if builds.sent_back(move, who, build):
        return
    thrown = checks.attempt(move, who, build.approach, timing.terms_of(build))
    text = f"🎲 {who} works on {build}, check {build.checks_passed + 1} of {build.checks}"
    move.say(
        Topic.ROLLS,
        f"{text}: {checks.verdict(move, thrown)}",
        who,
        card=card,
        small_print=checks.arithmetic(move, thrown),
    )
    rigged.wear(move, who, thrown, checks.outcome(move, thrown).critical)
    _judge(move, replace(build, roll=thrown))


def can_mend(view: Viewpoint, build: Request) -> bool:
    return build.roll is not None and view.rules.checks.open_to_points(view, build.roll)


def mend(move: Move, card: int, stamp: int) -> None:
    build = builds.at_stage(move, card, Stage.BOTCHED, stamp=stamp)
    if build.roll is None or not can_mend(move, build):
        raise TooLate(card, "Story Points can no longer change that roll.", explained=True)
    who = move.anyone(build.character)
    better, paid = checks.spend_point(move, who, build.roll)
    move.say(Topic.SPENT, f"{paid} on {build}.", who, card=card)
    _judge(move, replace(build, roll=better))


def rule_on_materials(move: Move, card: int, wasted: bool, stamp: int | None = None) -> None:
    move.require_gm("say what becomes of the materials")
    build = builds.at_stage(move, card, Stage.BOTCHED, stamp=stamp)
    who = move.anyone(build.character)
    move.settle(build)
    if wasted:
        builds.use_up_materials(move, who, build)
    fate = "are wasted" if wasted else "can be used again"
    text = f"{who} fails to build {build}. The materials {fate}."
    move.say(Topic.KITBASH, text, who, card=card, ping=(who.player,))


def _judge(move: Move, build: Request) -> None:
    assert build.roll
    who, passed = move.anyone(build.character), build.checks_passed + 1
    if not checks.outcome(move, build.roll).success:
        move.put(replace(build, stage=Stage.BOTCHED, stamp=move.new_id()))
        if build.stage is Stage.CRAFTING:
            text = f"{who}'s work on {build} has failed. Are the materials wasted?"
            move.say(Topic.KITBASH, text, who, card=build.id, ping=(GMS,))
    elif passed < build.checks:
        move.put(replace(build, stage=Stage.CRAFTING, checks_passed=passed, stamp=move.new_id()))
    else:
        builds.use_up_materials(move, who, build)
        thing = replace(builds.item_of(move, build), drawbacks=build.item_drawbacks)
        lasts = f"It lasts, and adds {plural(thing.drawbacks, 'Drawback')} to checks made with it"
        builds.deliver(move, build, thing, f"as an improvised item. {lasts}")
