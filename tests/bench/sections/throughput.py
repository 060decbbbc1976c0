"""Many campaigns making durable moves at once."""

import asyncio
import time
from statistics import median

from tests.bench import profiles
from tests.bench.campaigns import GAMES, USUAL
from tests.bench.report import ms, say, table, times
from tests.bench.scenes.rolls import roll
from tests.bench.stage import CARD_PAUSE, running_floor

CAMPAIGNS = 200
MOVES_EACH = 12
ROUNDS = 3
LEAST_SHARE, LATEST_REPLY = 1 / 3, 1.0


async def busy_tables(stage, count):
    tables = []
    for game in GAMES:
        tables += await stage.tables(await stage.template(game, USUAL), count // len(GAMES))
    return tables


async def play(t):
    """A next turn and a roll by turns, each sent once the last is answered."""
    moves = (lambda: t.run(t.gm, "initiative next"), lambda: roll(t))
    return [await moves[number % 2]() for number in range(MOVES_EACH)]


async def ping(user):
    return [await user.slash("ping") for _ in range(MOVES_EACH)]


async def burst(rig, player, seats):
    """Replies a second, and each reply's time."""
    began = time.perf_counter()
    played = await asyncio.gather(*map(player, seats))
    seconds = [answer.seconds for answers in played for answer in answers]
    rate = len(seconds) / (time.perf_counter() - began)
    await rig.fake.quiet(CARD_PAUSE, within=60)
    rig.fake.forget_history()
    return rate, seconds


async def measure(run):
    say("## Throughput")
    count = run.samples or ROUNDS
    async with run.stage() as stage, running_floor() as floor, profiles.running(stage, run.profile):
        tables = await busy_tables(stage, CAMPAIGNS)
        users = [floor.add_user() for _ in tables]
        await stage.fake.quiet(CARD_PAUSE, within=60)
        bursts = {"Kitbash": [], "Floor": []}
        for _ in range(count):
            async with profiles.sampling(stage, run.profile):
                bursts["Kitbash"].append(await burst(stage, play, tables))
            bursts["Floor"].append(await burst(floor, ping, users))
        say(
            f"{CAMPAIGNS} campaigns, half in each game, each making {MOVES_EACH} moves with no "
            "pause: next turns and rolls, with the tracker's edits besides. The rate is the median "
            f"of {count} bursts, which alternate with the floor's. The fake shares the processor."
        )
        _show(run, bursts)


def _show(run, bursts):
    rates = {bot: median(rate for rate, _ in made) for bot, made in bursts.items()}
    replies = {bot: [one for _, some in made for one in some] for bot, made in bursts.items()}
    table(
        ("Bot", "Replies a second", "Median reply, ms", "Slowest reply, ms"),
        [(bot, f"{rates[bot]:,.0f}", ms(median(r)), ms(max(r))) for bot, r in replies.items()],
    )
    share, slowest = rates["Kitbash"] / rates["Floor"], max(replies["Kitbash"])
    run.targets.note("Throughput: 1/3 of the floor's", times(share), share >= LEAST_SHARE)
    run.targets.note("No reply later than 1 s", f"{ms(slowest)} ms", slowest <= LATEST_REPLY)
