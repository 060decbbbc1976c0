"""How long a build takes, and the odds of each time."""

from itertools import count
from typing import Final, NamedTuple

from bot.rules.basics.text import plural
from bot.rules.core import Viewpoint, times
from bot.rules.model import Check, Request, Roll, Terms

QUICKEST: Final = times.CHART.index(times.MINUTE)
USUAL: Final = times.CHART.index(times.HOUR)
BASE_STEPS: Final = range(QUICKEST, times.CHART.index(times.MONTH) + 1)
_CHART_ROWS = 7
_MOST_ROUNDS = 999  # no fight lasts longer, and the number would only crowd a phone


class Bar(NamedTuple):
    step: int
    chance: float
    or_longer: bool = False


def terms_of(request: Request) -> Terms:
    return Terms(
        request.difficulty,
        benefits=len(request.aids) + request.benefits,
        drawbacks=request.drawbacks,
        time_steps=request.base_step - USUAL,
    )


def check_of(view: Viewpoint, request: Request) -> Check:
    who = view.anyone(request.character)
    return view.rules.checks.size_up(view, who, request.approach, terms_of(request))


def margin_of(view: Viewpoint, roll: Roll) -> int:
    """On a build a Critical Failure is only a failure, so Story Points mend it too."""
    return view.rules.checks.judge(roll.check, roll.dice).margin + roll.points


def step_of(view: Viewpoint, request: Request) -> int:
    margin = margin_of(view, request.roll) if request.roll else 0
    return max(QUICKEST, request.base_step - margin)


def seconds_left(view: Viewpoint, request: Request) -> int:
    return request.started + times.seconds_at(step_of(view, request)) - view.game.clock


def chart(view: Viewpoint, check: Check, base_step: int) -> list[Bar]:
    """The exact chance of each build time. The last row gathers a long tail."""
    bars: list[Bar] = []
    step, sooner = QUICKEST, 0.0
    while sooner < 1:
        by_then = view.rules.checks.chance(check, base_step - step)
        if len(bars) == _CHART_ROWS - 1:
            return [*bars, Bar(step, 1 - sooner, or_longer=by_then < 1)]
        if by_then > sooner:
            bars.append(Bar(step, by_then - sooner))
        step, sooner = step + 1, by_then
    return bars


def step_by(view: Viewpoint, check: Check, base_step: int, chance: float) -> int:
    """The shortest time within which the build is done with at least this chance."""
    steps = count(QUICKEST)
    return next(s for s in steps if view.rules.checks.chance(check, base_step - s) > chance - 1e-9)


def name_time(view: Viewpoint, seconds: int) -> str:
    """While turns are running, a time is given in Rounds too."""
    turns = view.encounter.turns
    rounds = -(-seconds // turns.round_length) if turns else 0
    in_rounds = f" ({plural(rounds, 'Round')})" if 0 < rounds <= _MOST_ROUNDS else ""
    return times.name_span(seconds) + in_rounds
