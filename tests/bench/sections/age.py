"""A young campaign against an old one, each in a database and a process of its own."""

from collections import defaultdict
from statistics import median

from msgspec.structs import replace
from sqlalchemy import func, insert, select, update

from bot.rules.rolls import rolling
from bot.rules.turns import flow
from bot.store import documents, tables
from tests.bench.campaigns import SHIT_AND_KIT, USUAL
from tests.bench.report import ms, say, table, times
from tests.bench.table import Table

YOUNG, OLD = 100, 100_000
PLAYED = 1_000
SAMPLES = 100
NOISE = 1.15

# The rare character and kind appear only in the first few moves: the worst case for a scan.
STEPS = {
    "/initiative next": lambda t: t.run(t.gm, "initiative next"),
    "/log": lambda t: t.run(t.ada, "log"),
    "/log, a rare character": lambda t: t.run(t.ada, "log", character=t.reserve.name),
    "/log, a rare kind": lambda t: t.run(t.ada, "log", kind="campaign"),
    "/log, a rare character and a common kind": lambda t: t.run(
        t.ada, "log", character=t.reserve.name, kind="turns"
    ),
    "/log, a common character and a rare kind": lambda t: t.run(
        t.ada, "log", character=t.hero.name, kind="campaign"
    ),
}


async def measure(run):
    say("## Age")
    count = run.samples or SAMPLES
    async with run.stage() as young, run.stage() as old:
        (youth, young_guild), (elder, old_guild) = [
            await stage.generate(SHIT_AND_KIT, USUAL) for stage in (young, old)
        ]
        await _play_until(youth, YOUNG)
        await _play_until(elder, PLAYED)
        before = await _weigh(old)
        await _play_until(elder, 2 * PLAYED)
        after = await _weigh(old)
        await _repeat_history(old, elder.campaign)
        seats = [
            Table(young, youth.campaign, youth.campaign.id, young_guild),
            Table(old, elder.campaign, elder.campaign.id, old_guild),
        ]
        async with young.running(), old.running():
            samples = await _time(seats, count)
    say(
        f"The old campaign plays {2 * PLAYED:,} real moves through the store, next turns and "
        f"rolls; the journal rows of the last {PLAYED:,} are then copied in bulk up to move "
        f"{OLD:,}. Median milliseconds over {count} alternating samples, which add as many moves."
    )
    _show_times(run, samples)
    _show_growth(run, before, after)


async def _play_until(author, revision):
    while author.campaign.revision < revision:
        if author.campaign.revision % 2:
            await author.do(flow.end_turn)
        else:
            roller = author.random.choice(author.campaign.game.players).active
            await author.do(rolling.roll, rolling.Intent("roll", None, "d8"), roller)


async def _repeat_history(stage, campaign):
    journal, states = tables.journal, tables.states
    latest = journal.c.revision.between(campaign.revision - PLAYED + 1, campaign.revision)
    async with stage.store.engine.begin() as connection:
        for shift in range(PLAYED, OLD - campaign.revision + 1, PLAYED):
            shifted = [one + shift if one is journal.c.revision else one for one in journal.c]
            copied = select(*shifted).where(journal.c.campaign == campaign.id, latest)
            await connection.execute(insert(journal).from_select(list(journal.c), copied))
        aged = {"revision": OLD, "document": documents.state_of(replace(campaign, revision=OLD))}
        await connection.execute(
            update(states).where(states.c.revision == campaign.revision).values(aged)
        )


async def _weigh(stage):
    if stage.database.file:
        total = "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
    else:
        await stage.database.run("VACUUM FULL")  # Or dead states, which are reused, would count.
        total = "SELECT pg_database_size(current_database())"
    [(size,)] = await stage.database.run(total)
    weights = {"Database, bytes": size}
    async with stage.store.engine.connect() as connection:
        for name, column in (("Events' text", "text"), ("Stored states", "document")):
            holder = tables.journal if column == "text" else tables.states
            length = func.sum(func.length(holder.c[column]))
            weights[f"{name}, length"] = await connection.scalar(select(length))
        counts = {
            one: await connection.scalar(select(func.count()).select_from(one))
            for one in tables.metadata.sorted_tables
        }
    weights["Journal rows"] = counts.pop(tables.journal)
    return weights | {"Other rows": sum(counts.values())}


async def _time(seats, count):
    samples = defaultdict(lambda: ([], []))
    for t in seats:
        await t.wake()
    for _ in range(count):
        for name, step in STEPS.items():
            for t, seconds in zip(seats, samples[name], strict=True):
                for each in seats:
                    await each.stage.settle()
                seconds.append((await step(t)).seconds)
    return {name: tuple(map(median, pair)) for name, pair in samples.items()}


def _show_times(run, medians):
    ratios = {name: old / young for name, (young, old) in medians.items()}
    worst_first = sorted(ratios, key=ratios.get, reverse=True)
    table(
        ("Interaction", f"At move {YOUNG:,}", f"At move {OLD:,}", "Ratio"),
        [(name, *map(ms, medians[name]), times(ratios[name])) for name in worst_first],
    )
    for name in worst_first:
        target = f"{name}: as fast at move {OLD:,} (to within {NOISE}×)"
        run.targets.note(target, times(ratios[name]), ratios[name] <= NOISE)


def _show_growth(run, before, after):
    growth = {name: (after[name] - before[name]) / PLAYED for name in before}
    table(
        ("Growth by real moves", f"At move {PLAYED:,}", f"At move {2 * PLAYED:,}", "Per move"),
        [
            (name, f"{before[name]:,}", f"{after[name]:,}", f"{growth[name]:,.1f}")
            for name in growth
        ],
    )
    states = after["Stored states, length"] / before["Stored states, length"]
    run.targets.note(
        "The database grows by its events alone",
        f"{growth['Database, bytes']:,.0f} bytes a move; states {times(states)}",
        growth["Other rows"] == 0 and states <= 1.02,
    )
