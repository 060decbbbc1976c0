"""A kitbash from its roll until the item exists, and the clock that gets it there."""

from collections import Counter

from msgspec.structs import replace

from bot.rules.basics.refusal import Refusal, TooLate
from bot.rules.basics.text import plural, signed
from bot.rules.core import GMS, Move, Ref, Topic, Viewpoint, names, points, times
from bot.rules.core.ruleset import Shape
from bot.rules.kitbash import bans, recipes, timing
from bot.rules.model import GROUND, Character, Request, Rigged, Stage, Thing
from bot.rules.rolls import checks
from bot.rules.things import carrying, nesting, rigged


def at_stage(view: Viewpoint, card: int, *stages: Stage, stamp: int | None = None) -> Request:
    request = view.pending(Request, card)
    if request.stage not in stages:
        raise TooLate(card)
    if stamp not in (None, request.stamp):
        changed = "That card has changed since you saw it, so nothing was done. Look again."
        raise TooLate(card, changed, explained=True)
    return request


def under_way(view: Viewpoint) -> list[Request]:
    return [request for request in view.waiting(Request) if request.stage is Stage.BUILDING]


def build_of(view: Viewpoint, who: Character) -> Request | None:
    return next((build for build in under_way(view) if build.character == who.id), None)


def require_idle(view: Viewpoint, who: Character) -> None:
    if build := build_of(view, who):
        raise Refusal(f"{who} is still building {build}. Finish or abandon that first.")


def shares(view: Viewpoint, offer: Request) -> Counter[int]:
    """Who pays how much: the builder pays whatever the others haven't pledged."""
    builder = view.anyone(offer.character).player
    return Counter({builder: offer.cost - len(offer.pledges)}) + Counter(offer.pledges)


def roll(move: Move, card: int, stamp: int) -> None:
    offer = at_stage(move, card, Stage.OFFERED, stamp=stamp)
    who = move.character(offer.character)
    require_idle(move, who)
    bans.require_unbanned(move, offer.name)
    if sent_back(move, who, offer):
        return
    if advice := too_hasty(move, offer):
        raise Refusal(advice)
    advice = "Another player can **Chip in**, a pledge can be taken back, or you can **Withdraw**."
    for user, share in shares(move, offer).items():
        points.pay(move, user, share, advice)
    thrown = checks.attempt(move, who, offer.approach, timing.terms_of(offer))
    build = replace(offer, stage=Stage.BUILDING, stamp=move.new_id(), pledges=(), consumes=())
    build = replace(build, roll=thrown, started=move.game.clock)
    move.put(build)
    recipes.remember(move, build, [one for one in scraps(move, who) if one.id in offer.consumes])
    report(move, build, f"{who} sets to work on {build}", ping=True)
    rigged.wear(move, who, thrown, critical=False)
    use_up_materials(move, who, offer)


def too_hasty(view: Viewpoint, offer: Request) -> str | None:
    """Why the check can't be attempted, and the base time that would be enough."""
    obstacle = view.rules.checks.obstacle
    if (problem := obstacle(timing.check_of(view, offer))) is None:
        return None
    for step in range(offer.base_step + 1, timing.BASE_STEPS.stop):
        if obstacle(timing.check_of(view, replace(offer, base_step=step))) is None:
            return f"{problem} A base time of {times.name_step(step)} would be enough."
    return problem


def scraps(view: Viewpoint, who: Character) -> list[Thing]:
    """What a build could use up: what its builder carries, and what lies on the ground."""
    return [*who.things, *view.game.ground]


def sent_back(move: Move, who: Character, offer: Request) -> bool:
    """If a named material is gone, the terms were set for something else: the GM looks again."""
    left = tuple(thing.id for thing in scraps(move, who) if thing.id in offer.consumes)
    if len(left) == len(offer.consumes):
        return False
    unagreed = replace(offer, stage=Stage.REQUESTED, pledges=(), roll=None, checks_passed=0)
    move.put(replace(unagreed, consumes=left, stamp=move.new_id()))
    move.say(
        Topic.KITBASH,
        f"{who} no longer has all the materials for {offer}, so it goes back to the GM.",
        who,
        card=offer.id,
        ping=(GMS,),
    )
    return True


def use_up_materials(move: Move, who: Character, request: Request) -> None:
    if not request.consumes:
        return
    for holder in (GROUND, who.id):
        # Innermost first, or a container would spill a material out of reach.
        nested = [thing for _, thing in nesting.walk(move.things(holder))]
        for thing in (one for one in reversed(nested) if one.id in request.consumes):
            spill = carrying.destroy(move, holder, thing)
            text = f"{who} uses up {thing} for {request}.{spill}"
            move.say(Topic.LOST, text, who, card=thing.id if thing.rigged else request.id)
    carrying.repack(move, who.id)


def hurry(move: Move, card: int, points_so_far: int, stamp: int | None = None) -> None:
    """One Story Point for one step less. Time already worked counts."""
    build = at_stage(move, card, Stage.BUILDING, stamp=stamp)
    assert build.roll
    if build.roll.points != points_so_far:
        raise TooLate(card, "A point has just gone on that build; press again to spend another.")
    if timing.step_of(move, build) == timing.QUICKEST:
        raise Refusal("No build takes under 1 minute, so keep the point.")
    who = move.anyone(build.character)
    better, paid = checks.spend_point(move, who, build.roll)
    build = replace(build, roll=better)
    move.put(build)
    time = times.name_step(timing.step_of(move, build))
    move.say(Topic.SPENT, f"{paid} on {build}, which now takes {time}.", who, card=card)
    advance_clock(move, 0)


def needs_gm_to_finish(view: Viewpoint, build: Request) -> bool:
    return view.encounter.turns is not None or timing.seconds_left(view, build) > times.HOUR


def work_until_done(move: Move, card: int, stamp: int | None = None) -> None:
    build = at_stage(move, card, Stage.BUILDING, stamp=stamp)
    who = move.character(build.character)
    if plight := who.sheet.plight():
        raise Refusal(f"{who} is {plight}, so the work waits until they recover.")
    left = timing.seconds_left(move, build)
    if needs_gm_to_finish(move, build):
        running = "while turns are running" if move.encounter.turns else "by more than 1 hour"
        move.require_gm(f"move the clock {running}, and {times.name_span(left)} is left")
    advance_clock(move, left)


def advance_clock(move: Move, seconds: int) -> None:
    move.update(clock=move.game.clock + seconds)
    for build in sorted(under_way(move), key=lambda one: timing.seconds_left(move, one)):
        if move.anyone(build.character).sheet.plight():
            move.put(replace(build, started=build.started + seconds))  # no work is done
        elif timing.seconds_left(move, build) <= 0:
            time = times.name_step(timing.step_of(move, build))
            thing = replace(item_of(move, build), rigged=Rigged(build.uses, build.uses))
            deliver(move, build, thing, f"after {time}, good for {plural(build.uses, 'use')}")
    move.rules.turns.time_passes(move, seconds)


def shape_of(view: Viewpoint, request: Request) -> Shape:
    shapes = view.rules.gear.BUILD_SHAPES
    return shapes[request.shape or next(iter(shapes))]


def item_of(view: Viewpoint, request: Request) -> Thing:
    shape = shape_of(view, request)
    return Thing(request.id, request.name, shape.part, shape.bonus, note=request.purpose)


def deliver(move: Move, request: Request, thing: Thing, detail: str) -> None:
    who = move.anyone(request.character)
    move.settle(request)
    stowed = carrying.stow_or_drop(move, who.id, (thing,))
    where = "" if stowed else " With no slot free, it lies on the ground."
    text = f"{who} finishes {thing} {detail}.{where}"
    move.say(Topic.BUILT, text, who, card=thing.id, ping=(who.player,))


def own_build(view: Viewpoint, ref: Ref | None, character: Ref | None = None) -> Request:
    if ref is not None:
        if isinstance(ref, int):
            found = at_stage(view, ref, Stage.BUILDING)
        else:
            found = names.pick(
                under_way(view),
                ref,
                "Nobody is building anything",
                prefer=lambda one: view.anyone(one.character).player == view.actor.id,
                whose=lambda one: f"{view.anyone(one.character)}'s",
            )
        view.character(found.character)
        return found
    who = view.character(character)
    if build := build_of(view, who):
        return build
    raise Refusal(f"{who} isn't building anything. A request that isn't rolled has **Withdraw**.")


def time_owed(view: Viewpoint, build: Request) -> int:
    """Abandoned work has cost at least an hour."""
    return max(0, times.HOUR - (view.game.clock - build.started))


def abandon(move: Move, card: int, stamp: int | None = None) -> None:
    build = at_stage(move, card, Stage.BUILDING, stamp=stamp)
    who, owed = move.character(build.character), time_owed(move, build)
    spent = times.name_span(move.game.clock - build.started + owed)
    left_to_gm = move.encounter.turns is not None and owed > 0
    clock = " (turns are running, so the GM moves the clock)" if left_to_gm else ""
    move.settle(build)
    bans.ban(move, build.name)
    deed = f"{who} abandons" if who.player == move.actor.id else f"The GM abandons {who}'s"
    move.say(
        Topic.LOST,
        f"{deed} {build}. It cost {spent}{clock}, the Story Points stay spent, "
        "and nobody can kitbash it again in this Adventure.",
        who,
        card=card,
        ping=(who.player,),
    )
    if not left_to_gm:
        advance_clock(move, owed)


def report(move: Move, build: Request, opening: str, ping: bool = False) -> None:
    assert build.roll
    who, margin = move.anyone(build.character), timing.margin_of(move, build.roll)
    time = times.name_step(timing.step_of(move, build))
    gm_moves_clock = move.encounter.turns is None and needs_gm_to_finish(move, build)
    move.say(
        Topic.KITBASH,
        f"{opening}: margin {signed(margin)}, so it takes {time}.",
        who,
        small_print=checks.arithmetic(move, build.roll),
        card=build.id,
        ping=((GMS, who.player) if gm_moves_clock else (who.player,)) if ping else (),
    )
