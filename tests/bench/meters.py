"""Ways to take a scene's steps: noting them, counting their calls, or timing them."""

import asyncio
import re
import time
from collections import defaultdict

from tests.bench.profiles import sampling
from tests.bench.stage import CARD_PAUSE
from tests.loopback.interactions import Kind


class Meter:
    """Measures the steps whose names match `only`, by game and name. This one only notes them."""

    def __init__(self, only=""):
        self._only = re.compile(only, re.IGNORECASE)
        self.steps = {}
        self.tables = set()

    async def take(self, table, step):
        if not self._only.search(step.name):
            return await step.send(table.fake)
        self.steps[table.game, step.name] = step
        self.tables.add(table)
        return await self.measure(table, step, (table.game, step.name))

    async def measure(self, table, step, key):
        return await step.send(table.fake)


class CallCounter(Meter):
    """Counts the callback, follow-ups, and the card edits that come up to a pause later."""

    def __init__(self, only):
        super().__init__(only)
        self.calls = {}
        self._still_after = {}

    async def measure(self, table, step, key):
        if step.kind is Kind.AUTOCOMPLETE:  # Its callback is all that Discord allows it.
            self.calls[key] = 1
            return await step.send(table.fake)
        if self._still_after.get(table) != table.steps_taken - 1:
            await asyncio.sleep(CARD_PAUSE)
        first = len(table.fake.traffic.log)
        answer = await step.send(table.fake)
        await asyncio.sleep(CARD_PAUSE)
        self.calls[key] = self._count(table, answer.token, first)
        self._still_after[table] = table.steps_taken
        return answer

    def _count(self, table, token, first):
        marks = [token, *(f"/{channel.id}/" for channel in table.guild.channels)]
        calls = table.fake.traffic.log[first:]
        return sum(any(mark in call.path for mark in marks) for call in calls)


class Timer(Meter):
    """Each step goes to the floor, to the campaign, and to a copy of it that is cold."""

    def __init__(self, only, floor, profiled=None):
        super().__init__(only)
        self._floor, self._profiled = floor, profiled
        self.floor, self.warm, self.cold = (defaultdict(list) for _ in range(3))

    async def measure(self, table, step, key):
        stage = table.stage
        await stage.settle()
        before = await stage.snapshot(table.id, table.guild)
        self.floor[step.kind].append(await self._floor.time(step.kind))
        async with sampling(stage, self._profiled == "warm"):
            answer = await step.send(stage.fake)
        self.warm[key].append(answer.seconds)
        if step.warm_only:
            return answer
        [copy] = await stage.copies(before)
        twin = step.aimed_at(copy, table.id, stage.fake)
        async with sampling(stage, self._profiled == "cold"):
            self.cold[key].append((await twin.send(stage.fake)).seconds)
        return answer


class Stopwatch(Meter):
    """Notes when each step was sent, when it was answered, and when the bot came to rest."""

    def __init__(self, only):
        super().__init__(only)
        self.spans = defaultdict(list)

    async def measure(self, table, step, key):
        await table.stage.settle()
        sent = time.monotonic()
        answer = await step.send(table.fake)
        await table.stage.settle()
        self.spans[key].append((sent, sent + answer.seconds, time.monotonic()))
        return answer
