"""The time chart, and game time in words."""

import re
from fractions import Fraction
from typing import Final

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import plural, quote
from bot.rules.core.names import fold

MINUTE: Final = 60
HOUR: Final = 60 * MINUTE
DAY: Final = 24 * HOUR
WEEK: Final = 7 * DAY
MONTH: Final = 30 * DAY
YEAR: Final = 12 * MONTH

CHART: Final = (6, MINUTE, 15 * MINUTE, HOUR, 12 * HOUR, DAY, WEEK, MONTH, 3 * MONTH, YEAR)

_UNITS = {"year": YEAR, "month": MONTH, "week": WEEK, "day": DAY, "hour": HOUR, "minute": MINUTE,
          "second": 1}  # fmt: skip
_SHORT = {"y": YEAR, "yr": YEAR, "mo": MONTH, "w": WEEK, "wk": WEEK, "d": DAY, "h": HOUR,
          "hr": HOUR, "m": MINUTE, "min": MINUTE, "s": 1, "sec": 1}  # fmt: skip
_SPAN = re.compile(r"([0-9]{1,12}(?:\.[0-9]{1,2})?|an? |one ) ?([a-z]+)\.?(?:,? and |,? |$|(?=\d))")


def seconds_at(step: int) -> int:
    """The chart goes on a year at a time, without end."""
    return CHART[step] if step < len(CHART) else (step - len(CHART) + 2) * YEAR


def name_step(step: int) -> str:
    return name_span(seconds_at(step))


def name_span(seconds: int) -> str:
    parts = []
    for unit, length in _UNITS.items():
        count, seconds = divmod(seconds, length)
        if count:
            parts.append(plural(count, unit))
    return " ".join(parts) or "no time"


def name_clock(clock: int) -> str:
    day, rest = divmod(clock, DAY)
    hour, rest = divmod(rest, HOUR)
    minute, second = divmod(rest, MINUTE)
    return f"Day {day + 1:,}, {hour:02}:{minute:02}" + (f":{second:02}" if second else "")


def read_span(typed: str) -> int:
    """Seconds, from text such as `90 min`, `2h` or `1 day and 6 hours`."""
    text, position, total = fold(typed), 0, Fraction(0)
    lengths = _UNITS | _SHORT
    while span := _SPAN.match(text, position):
        length = lengths.get(span[2]) or (
            len(span[2]) > 2 and lengths.get(span[2].removesuffix("s"))
        )
        if not length:
            break
        total += length * (Fraction(span[1]) if span[1][0].isdigit() else 1)
        position = span.end()
    if position < len(text) or total < 1:
        raise Refusal(
            f"I can't read {quote(typed)} as a length of time. Try `90 min`, `2h` or `1 day`."
        )
    limits.YEARS_PASSED.require(-(-total // YEAR))
    return round(total)


def read_step(typed: str, steps: range) -> int:
    seconds = read_span(typed)
    for step in steps:
        if seconds_at(step) == seconds:
            return step
    options = ", ".join(name_step(step) for step in steps)
    raise Refusal(
        f"{quote(typed)} isn't one of these steps of the time chart: {options}. Pick one."
    )
