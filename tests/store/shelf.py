"""A real store with one campaign in it, played without Discord."""

from contextlib import asynccontextmanager
from functools import partial
from random import Random

from bot.rules import engine
from bot.rules.campaign import characters, setup, undo
from bot.store.campaigns import Store
from tests.rules.sandbox import ADA, BO, GM

CAMPAIGN = 2**52


class Shelf:
    def __init__(self, store, seed=0):
        self.store = store
        self.chance = Random(seed)

    def _run(self, before, actor, rule, earlier=None):
        return engine.apply(
            before, actor, lambda sides: self.chance.randint(1, sides), 1_000_000, rule, earlier
        )

    async def start(self, ruleset):
        blank = setup.blank(CAMPAIGN, 7, GM, "Tower", ruleset)
        await self.store.create(self._run(blank, GM, setup.start), 0)
        for actor, name in ((ADA, "Mira"), (BO, "Tobin")):
            await self.do(actor, partial(characters.create, name=name))

    async def do(self, actor, rule):
        return await self.store.apply(CAMPAIGN, 0, lambda before, _: self._run(before, actor, rule))

    async def undo(self):
        def change(before, earlier):
            revision = before.step.revision
            return self._run(before, GM, lambda move: undo.undo(move, revision, None), earlier)

        return await self.store.apply(CAMPAIGN, 0, change, rewinds=True)

    async def view(self, actor=GM):
        return engine.view_of(await self.store.read(CAMPAIGN), actor)


@asynccontextmanager
async def opened(url, ruleset=None, seed=0):
    """With a ruleset, a new campaign is started."""
    shelf = Shelf(Store(url), seed)
    try:
        await shelf.store.open()
        if ruleset:
            await shelf.start(ruleset)
        yield shelf
    finally:
        await shelf.store.close()
