"""How long each interaction holds the event loop, with a campaign at every limit."""

from statistics import median

from tests.bench.campaigns import FULL, GAMES
from tests.bench.meters import Meter, Stopwatch
from tests.bench.report import ms, say, table, verdict
from tests.bench.scenes import rehearse
from tests.bench.scenes.extremes import EXTREMES
from tests.loopback.interactions import Kind

SAMPLES = 2
LONGEST_HOLD = 0.05
ROWS = 40


async def measure(run):
    say("## At the limits")
    count, watch = run.samples or SAMPLES, Stopwatch(run.only)
    async with run.stage() as stage:
        path = stage.folder / "trace"
        async with stage.running():
            scenes = await rehearse(stage, Meter(run.only))
            sizes = [f"{(await stage.template(game, FULL)).kilobytes:,.0f} KB" for game in GAMES]
        # A new process, so that whatever is worked out once and then cached is seen too.
        async with stage.running(BENCH_TRACE=path):
            for _ in range(count):
                for scene in (*EXTREMES, *scenes):
                    await scene.play(stage, FULL, watch)
        trace = {"hold": [], "collection": [], "read": []}
        for kind, at, amount in map(str.split, path.read_text().splitlines()):
            trace[kind].append((float(at), float(amount)))
    say(
        f"Every scene again, {count} times, on campaigns of {' and '.join(sizes)}: "
        f"{FULL.characters} characters with {FULL.things} things each, {FULL.ground} on the "
        f"ground, and {FULL.characters} combatants with {FULL.effects} effects each. Steps marked "
        "`limit` go to the limit itself. A hold is the lateness of a 1 ms heartbeat inside the "
        "bot, from the interaction until the bot is at rest, so a busy machine adds to it. "
        "Times are milliseconds; GC is a collection by Python's garbage collector in that span."
    )
    _show_holds(run, watch, trace["hold"], trace["collection"])
    _show_reads(run, watch, trace["read"])


def _longest(pauses, span):
    sent, _, rested = span
    return max((took for end, took in pauses if sent < end and end - took < rested), default=0)


def _show_holds(run, watch, holds, collections):
    rows = []
    for (game, name), spans in watch.spans.items():
        longest = [_longest(holds, span) for span in spans]
        collecting = max(_longest(collections, span) for span in spans)
        reply = median(answered - sent for sent, answered, _ in spans)
        rows.append((max(longest), min(longest), collecting, reply, name, game))
    rows.sort(reverse=True)
    over = sum(row[0] > LONGEST_HOLD for row in rows)
    shown = [row for at, row in enumerate(rows) if at < max(ROWS, over) or "limit" in row[4]]
    table(
        ("Interaction", "Game", "Longest hold", "In its best sample", "Longest GC", "Reply", ""),
        [(*row[4:], *map(ms, row[:4]), verdict(row[0] <= LONGEST_HOLD)) for row in shown],
    )
    if rows:
        say(f"The other {len(rows) - len(shown)} held it for less.")
        measured = f"{over} of {len(rows)} over; worst {ms(rows[0][0])} ms, {rows[0][4]}"
        run.targets.note("No hold of the event loop over 50 ms", measured, not over)


def _show_reads(run, watch, reads):
    asked = [key for key, step in watch.steps.items() if step.kind is Kind.AUTOCOMPLETE]
    readers = {
        key[1]
        for key in asked
        if all(any(sent < at < done for at, _ in reads) for sent, done, _ in watch.spans[key])
    }
    if asked:
        measured = f"read by {', '.join(sorted(readers))}" if readers else "none"
        run.targets.note("Autocomplete reads no database once cached", measured, not readers)
