"""Every interaction: usual and large, warm and cold."""

from statistics import median

from tests.bench import coverage, profiles
from tests.bench.campaigns import GAMES, LARGE, USUAL
from tests.bench.meters import CallCounter, Timer
from tests.bench.report import ms, say, table, times
from tests.bench.scenes import rehearse
from tests.bench.stage import running_floor

SAMPLES = 3
MOST_GROWTH = 10
HEADINGS = ("Interaction", "Game", "Warm", "÷ floor", "Cold", "÷ floor", "Large warm", "÷ usual")
HEADINGS += ("Large cold", "÷ usual", "Calls")


async def measure(run):
    say("## Every interaction")
    count, counter = run.samples or SAMPLES, CallCounter(run.only)
    async with run.stage() as stage, running_floor() as floor, profiles.running(stage, run.profile):
        scenes = await rehearse(stage, counter)
        if not scenes:
            raise SystemExit(f"No step's name matches {run.only!r}")
        profiled_size, _, warmth = (run.profile or "").partition("-")
        timers = {
            size: Timer(run.only, floor, (warmth or "warm") if size.name == profiled_size else None)
            for size in (USUAL, LARGE)
        }
        for _ in range(count):
            for scene in scenes:
                for size, timer in timers.items():
                    await scene.play(stage, size, timer)
                stage.fake.traffic.log.clear()
        await _explain(stage, count)
        _show(run, counter, timers[USUAL], timers[LARGE])
        if not run.only:
            missing = coverage.unexercised(stage.fake, timers[USUAL].steps.values())
            say(f"Not exercised: {', '.join(missing) or 'nothing'}.")
            run.targets.note("Everything is exercised", f"{len(missing)} left out", not missing)


async def _explain(stage, count):
    sizes = [
        f"{size.name} {game} {(await stage.template(game, size)).kilobytes:,.0f} KB"
        for size in (USUAL, LARGE)
        for game in GAMES
    ]
    say(
        f"Median milliseconds to the first callback, over {count} samples, largest gap first. "
        f"Campaigns: {', '.join(sizes)}. For a cold sample, the campaign as it stood before the "
        "step is copied to a new server, and the same interaction goes there. Calls are to "
        "Discord, warm and usual, with the card edits that follow. For `Next` presses, lists are "
        "first lengthened to a second page."
    )


def _show(run, counter, usual, large):
    floors = {kind: median(usual.floor[kind] + large.floor[kind]) for kind in usual.floor}
    say("Floor: " + ", ".join(f"{k.name.lower()} {ms(floors[k])} ms" for k in sorted(floors)) + ".")
    rows, growths = [], {}
    for key, step in usual.steps.items():
        (game, name), floor = key, floors[step.kind]
        warm, large_warm = median(usual.warm[key]), median(large.warm[key])
        cold, large_cold = (0 if step.warm_only else median(t.cold[key]) for t in (usual, large))
        growths[f"{name}, {game}"] = max(large_warm / warm, cold and large_cold / cold)
        cells = []
        for time, base in ((warm, floor), (cold, floor), (large_warm, warm), (large_cold, cold)):
            cells += [ms(time), times(time / base)] if time else ["–", "–"]
        rows.append((warm / floor, name, game, *cells, counter.calls[key]))
    table(HEADINGS, [row[1:] for row in sorted(rows, reverse=True)])

    steepest = sorted(growths, key=growths.get, reverse=True)
    say("Those that grow most with the campaign, warm or cold:")
    table(("Interaction", "Large ÷ usual"), [(one, times(growths[one])) for one in steepest[:15]])
    over = sum(growth > MOST_GROWTH for growth in growths.values())
    run.targets.note(
        f"Large campaigns: {MOST_GROWTH}× the usual time",
        f"{over} of {len(growths)} over; worst {times(growths[steepest[0]])}, {steepest[0]}",
        not over,
    )
