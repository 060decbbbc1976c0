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
    def __init__(self, url, seed=0):
        self.chance = Random(seed)
        self.store = Store(url, lambda sides: self.chance.randint(1, sides), lambda: 1_000_000)

    async def start(self, ruleset):
        await self.store.create(setup.blank(CAMPAIGN, 7, GM, "Tower", ruleset), GM, setup.start, 0)
        for actor, name in ((ADA, "Mira"), (BO, "Tobin")):
            await self.do(actor, partial(characters.create, name=name))

    async def do(self, actor, rule):
        return await self.store.make_move(CAMPAIGN, actor, rule)

    async def undo(self):
        def latest(move):
            undo.undo(move, move.campaign.step.revision, None)

        return await self.store.make_move(CAMPAIGN, GM, latest, rewinds=True)

    async def view(self, actor=GM):
        return engine.view_of(await self.store.read(CAMPAIGN), actor)


@asynccontextmanager
async def opened(url, ruleset=None, seed=0):
    """With a ruleset, a new campaign is started."""
    shelf = Shelf(url, seed)
    try:
        await shelf.store.open()
        if ruleset:
            await shelf.start(ruleset)
        yield shelf
    finally:
        await shelf.store.close()
