"""The kitbash card: one public message, redrawn from request to item."""

from bot.rules.basics import limits
from bot.rules.basics.text import (
    above,
    bold,
    escape,
    listing,
    mention,
    percent,
    plural,
    signed,
    story_points,
)
from bot.rules.core import Event, Viewpoint
from bot.rules.core.times import name_step, seconds_at
from bot.rules.kitbash import builds, normal, recipes, requests, timing
from bot.rules.model import GROUND, Character, Check, Request, Rigged, Stage, Thing
from bot.rules.rolls import checks
from bot.rules.things import rigged
from bot.ui.drawing.messages import (
    Accent,
    Button,
    Message,
    Style,
    bar,
    card,
    choice,
    lines,
)
from bot.ui.screens import pickers
from bot.ui.screens.games import screens_of
from bot.ui.screens.kitbash import controls
from bot.ui.screens.requests import deny, waiting_for_gm, withdraw


def request_card(view: Viewpoint, request: Request) -> Message:
    draw = {
        Stage.REQUESTED: _requested,
        Stage.OFFERED: _offered,
        Stage.BUILDING: _building,
        Stage.CRAFTING: _crafting,
        Stage.BOTCHED: _botched,
    }[request.stage]
    return draw(view, request, view.anyone(request.character))


def ready_card(view: Viewpoint, thing: Thing) -> Message:
    assert thing.rigged
    holder, _ = rigged.find(view, thing.id)
    where = "on the ground, for anyone" if holder == GROUND else f"carried by {view.anyone(holder)}"
    return card(
        Accent.READY,
        title(thing.name),
        f"Ready · {where}",
        lines(
            f"{pips(thing.rigged)} **{plural(thing.rigged.left, 'use')} left**",
            escape(thing.note),
            "-# Each check takes a use. It falls apart after the last, on a Critical Failure, "
            "or when the Encounter ends.",
        ),
        [Button("Use", controls.use(thing.id), Style.GO)],
    )


def pips(rigged: Rigged) -> str:
    return "●" * rigged.left + "○" * (rigged.uses - rigged.left)


def keep_step(view: Viewpoint, event: Event) -> Message:
    return Message([event.text, *controls.keeping(view)])


def _requested(view: Viewpoint, asked: Request, who: Character) -> Message:
    bans = listing(map(bold, reversed(view.game.bans)), room=200)
    costs, uses = range(1, limits.COST.most + 1), range(1, 6)
    return card(
        Accent.WAITING,
        title(asked.name),
        f"Kitbash requested · {waiting_for_gm(view)}",
        pitch(view, asked),
        lines(
            terms_line(view, asked),
            _precedent(view, asked),
            f"{mention(who.player)} has {story_points(view.points_of(who.player))}.",
            builds.too_hasty(view, asked) or _outlook(view, asked),
            f"Banned in this Adventure: {bans}." if bans else None,
        ),
        [
            choice(plural(n, "point"), controls.set_cost(asked.id, n), n == asked.cost)
            for n in costs
        ],
        [choice(plural(n, "use"), controls.set_uses(asked.id, n), n == asked.uses) for n in uses],
        pickers.difficulty_menu(view, controls.set_difficulty(asked.id), asked.difficulty),
        [
            Button("Approve", controls.approve(asked.id, asked.stamp), Style.GO),
            Button("Deny", deny(asked.id), Style.DANGER),
            Button("More…", controls.more_page(asked.id)),
        ],
    )


def _precedent(view: Viewpoint, asked: Request) -> str | None:
    if (old := recipes.recall(view, asked.name)) is None:
        return None
    is_same = recipes.on_old_terms(view, asked) == asked
    return (
        "-# The terms agreed last time."
        if is_same
        else f"-# Last time: {requests.describe_terms(view, old)}."
    )


def _offered(view: Viewpoint, offer: Request, who: Character) -> Message:
    shares = [
        f"{mention(user)} pays {share} of their {held}"
        if (held := view.points_of(user)) >= share
        else f"{mention(user)} would pay {share} but has {held}"
        for user, share in builds.shares(view, offer).items()
    ]
    pledged = len(offer.pledges)
    return card(
        Accent.WAITING,
        title(offer.name),
        f"Offered · waiting for {mention(who.player)} to roll",
        pitch(view, offer),
        lines(terms_line(view, offer), f"At the roll, {listing(shares)}."),
        above(odds(view, offer), "**More…** sets the time and tools."),
        [
            Button("Roll", controls.roll(offer.id, offer.stamp), Style.GO),
            Button("Chip in", controls.chip_in(offer.id, pledged, offer.stamp)),
            Button("More…", controls.more_page(offer.id)),
            *([Button("Take back", controls.take_back(offer.id, offer.stamp))] if pledged else []),
        ],
    )


def _building(view: Viewpoint, build: Request, who: Character) -> Message:
    assert build.roll
    step, left = timing.step_of(view, build), timing.seconds_left(view, build)
    margin = signed(timing.margin_of(view, build.roll))
    gm_only = builds.needs_gm_to_finish(view, build)
    limit = "during turns" if view.encounter.turns else "by more than 1 hour"
    can_hurry, plight = step > timing.QUICKEST, who.sheet.plight()
    hurry = Button("Spend 1 point", controls.hurry(build.id, build.roll.points, build.stamp))
    return card(
        Accent.UNDER_WAY,
        title(build.name),
        f"Building · {who} is {f'{plight}, so the work waits' if plight else 'at work'}",
        lines(
            f"🎲 Margin **{margin}** on a base of {name_step(build.base_step)}: "
            f"it takes **{name_step(step)}**.",
            f"-# {checks.arithmetic(view, build.roll)}",
        ),
        lines(
            f"⏳ **{timing.name_time(view, left)}** to go.",
            f"Anyone can spend 1 point to cut it to {name_step(step - 1)}." if can_hurry else None,
            f"-# Only the GM can skip ahead {limit}." if gm_only else None,
        ),
        *screens_of(view).under_build(view, build),
        [
            Button("Work until done", controls.work(build.id, build.stamp), Style.GO),
            *([hurry] if can_hurry else []),
            Button("Abandon", controls.ask_abandon(build.id), Style.DANGER),
        ],
    )


def _crafting(view: Viewpoint, build: Request, who: Character) -> Message:
    check = timing.check_of(view, build)
    return card(
        Accent.UNDER_WAY,
        title(build.name),
        f"Normal build · waiting for {mention(who.player)} to roll",
        pitch(view, build),
        _progress(view, build),
        lines(
            f"Next check: {checks.describe_odds(view, check)}",
            f"-# {view.rules.checks.describe_check(check)}",
        ),
        *controls.approach.draw(view, who, build.approach, build.id),
        [
            Button("Roll", controls.roll_normal(build.id, build.stamp), Style.GO),
            Button("Withdraw", withdraw(build.id)),
        ],
    )


def _botched(view: Viewpoint, build: Request, who: Character) -> Message:
    mend = Button("Spend 1 point", controls.mend(build.id, build.stamp), Style.MAIN)
    return card(
        Accent.HARM,
        title(build.name),
        f"Normal build failed · {waiting_for_gm(view)}",
        pitch(view, build),
        _progress(view, build),
        [
            *([mend] if normal.can_mend(view, build) else []),
            Button(
                "Materials wasted",
                controls.rule_on_materials(build.id, True, build.stamp),
                Style.DANGER,
            ),
            Button("Materials kept", controls.rule_on_materials(build.id, False, build.stamp)),
        ],
    )


def title(name: str) -> str:
    return f"🔧 {escape(name)}"


def pitch(view: Viewpoint, request: Request) -> str:
    who = view.anyone(request.character)
    scraps = builds.scraps(view, who) if request.consumes else []
    used_up = [escape(thing.name) for thing in scraps if thing.id in request.consumes]
    if request.roll is None and len(used_up) < len(request.consumes):
        used_up.append("something that is gone")
    return lines(
        f"{who} rigs {'something magical' if request.magical else 'it'} "
        f"from: {escape(request.materials)}",
        f"**For:** {escape(request.purpose)}" if request.purpose else None,
        f"**Uses up:** {listing(used_up, room=400)}" if used_up else None,
    )


def terms_line(view: Viewpoint, request: Request) -> str:
    extras = [requests.AIDS[aid] for aid in request.aids]
    extras += [plural(request.benefits, "other Benefit")] if request.benefits else []
    extras += [plural(request.drawbacks, "Drawback")] if request.drawbacks else []
    if (shape := builds.shape_of(view, request)) != next(
        iter(view.rules.gear.BUILD_SHAPES.values())
    ):
        extras.append(shape.phrase)
    if request.roll_when_approved and request.stage is Stage.REQUESTED:
        extras.append("rolls at once if approved at 1 point")
    return " · ".join([f"**{requests.describe_terms(view, request)}**", *extras])


def odds(view: Viewpoint, offer: Request) -> str:
    check = timing.check_of(view, offer)
    return lines(
        "**It can't fail. It will take:**",
        builds.too_hasty(view, offer) or _chart(view, check, offer.base_step),
        f"-# Base time {name_step(offer.base_step)} · {view.rules.checks.describe_check(check)}",
    )


def _outlook(view: Viewpoint, request: Request) -> str:
    """The odds in a line: of being done within the base time, and the time by even odds."""
    check = timing.check_of(view, request)
    typical = timing.step_by(view, check, request.base_step, 0.5)
    base = timing.name_time(view, seconds_at(request.base_step))
    usually = f"; typically {timing.name_time(view, seconds_at(typical))}" * (
        typical != request.base_step
    )
    on_time = percent(view.rules.checks.chance(check, 0))
    return f"**{on_time}** chance of finishing within {base}{usually}."


def _time(view: Viewpoint, row: timing.Bar) -> str:
    return timing.name_time(view, seconds_at(row.step)) + (" or longer" if row.or_longer else "")


def _chart(view: Viewpoint, check: Check, base_step: int) -> str:
    rows = timing.chart(view, check, base_step)
    return lines(*(f"`{bar(r.chance)} {percent(r.chance):>6}` {_time(view, r)}" for r in rows))


def _progress(view: Viewpoint, build: Request) -> str:
    passed = "●" * build.checks_passed + "○" * (build.checks - build.checks_passed)
    return lines(
        f"{passed} **{build.checks_passed} of {plural(build.checks, 'check')} passed**",
        f"🎲 Last check: {checks.result(view, build.roll)}" if build.roll else None,
    )
