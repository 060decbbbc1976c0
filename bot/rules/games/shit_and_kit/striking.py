"""The GM strikes an irrelevant item from a roll, which is judged again on the same dice."""

from msgspec.structs import replace

from bot.rules.basics.refusal import TooLate
from bot.rules.basics.text import bold
from bot.rules.core import Move, Viewpoint
from bot.rules.games.shit_and_kit import slots
from bot.rules.kitbash import builds
from bot.rules.model import Roll, Stage
from bot.rules.rolls import checks
from bot.rules.things import openings, rigged


def strike_from_roll(move: Move, roll_id: int, thing: int) -> None:
    who, before = checks.latest(move, roll_id)
    roll, struck = _without(move, before, thing)
    move.change(who, last_roll=roll)
    checks.report(move, who, roll, f"The GM strikes {struck} from {who}'s roll")
    if checks.outcome(move, before).success and not checks.outcome(move, roll).success:
        openings.close(move, roll.id)
    if checks.outcome(move, roll).critical and not checks.outcome(move, before).critical:
        rigged.wear(move, who, roll, critical=True)


def strike_from_build(move: Move, card: int, thing: int, stamp: int | None = None) -> None:
    build = builds.at_stage(move, card, Stage.BUILDING, stamp=stamp)
    assert build.roll
    judged, struck = _without(move, build.roll, thing)
    build = replace(build, roll=judged, stamp=move.new_id())
    move.put(build)
    builds.report(move, build, f"The GM strikes {struck} from the roll for {build}")


def _without(view: Viewpoint, roll: Roll, thing: int) -> tuple[Roll, str]:
    view.require_gm("strike an item from a roll")
    struck = next((part for part in roll.check.parts if part.thing == thing), None)
    if struck is None or not slots.pools(view):
        raise TooLate(0, "That item no longer counts in this roll. Pick another, if any is left.")
    parts = tuple(part for part in roll.check.parts if part is not struck)
    return replace(roll, check=replace(roll.check, parts=parts)), bold(struck.label)
