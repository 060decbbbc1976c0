"""The commonest interactions, many times over."""

import itertools
import re
from collections import defaultdict
from statistics import median, quantiles

from tests.bench import profiles
from tests.bench.campaigns import GAMES, USUAL
from tests.bench.report import ms, say, table, times, verdict
from tests.bench.scenes.kitbash import request
from tests.bench.scenes.rolls import roll
from tests.bench.stage import running_floor
from tests.loopback.interactions import Kind

SAMPLES = 200
WARM_UP = 10
MOST_FOR_A_MOVE, MOST_FOR_AUTOCOMPLETE = 3, 1.5


async def end_turn(t):
    turn = await t.run(t.gm, "initiative next")
    while True:
        yield (turn := await t.press(t.gm, turn, "End turn"))


async def initiative_next(t):
    while True:
        yield await t.run(t.gm, "initiative next")


async def rolls(t):
    while True:
        yield await roll(t)


async def kitbash_press(t):
    card = await request(t)
    for label in itertools.cycle(("2 points", "1 point")):
        yield await t.press(t.gm, card, label)


async def autocomplete(t):
    for name in itertools.cycle(t.things):
        yield await t.suggest(t.ada, "item drop", "item", name[:1])


HEADLINES = {
    "End turn press": end_turn,
    "/initiative next": initiative_next,
    "/roll or /check": rolls,
    "kitbash press (cost)": kitbash_press,
    "autocomplete /item drop item": autocomplete,
}


async def measure(run):
    say("## Headlines")
    count = run.samples or SAMPLES
    async with run.stage() as stage, running_floor() as floor, profiles.running(stage, run.profile):
        plays = {}
        for game, name in itertools.product(GAMES, HEADLINES):
            if re.search(run.only, name, re.IGNORECASE):
                [t] = await stage.tables(await stage.template(game, USUAL))
                plays[name, game] = HEADLINES[name](t)
        ours, floors, kinds = defaultdict(list), defaultdict(list), {}
        for turn in range(-WARM_UP, count):
            for key, play in plays.items():
                async with profiles.sampling(stage, run.profile and turn >= 0):
                    answer = await anext(play)
                await stage.settle()
                kinds[key], floor_seconds = answer.kind, await floor.time(answer.kind)
                if turn >= 0:
                    ours[key].append(answer.seconds)
                    floors[key].append(floor_seconds)
        say(
            f"Milliseconds to the first callback on usual campaigns, over {count} samples. "
            "Each starts from rest, and is followed by one of the same type to the floor."
        )
        _show(run, ours, floors, kinds)


def _show(run, ours, floors, kinds):
    rows = []
    for key, samples in ours.items():
        most = MOST_FOR_AUTOCOMPLETE if kinds[key] is Kind.AUTOCOMPLETE else MOST_FOR_A_MOVE
        middle, floor = median(samples), median(floors[key])
        ratio, slow = middle / floor, quantiles(samples, n=20, method="inclusive")[-1]
        cells = (ms(middle), ms(slow), ms(floor), times(ratio), f"{most}×", verdict(ratio <= most))
        rows.append((ratio / most, *key, *cells))
        run.targets.note(f"{key[0]}, {key[1]}: {most}× the floor", times(ratio), ratio <= most)
    table(
        ("Interaction", "Game", "Median", "95th percentile", "Floor", "Ratio", "Target", ""),
        [row[1:] for row in sorted(rows, reverse=True)],
    )
