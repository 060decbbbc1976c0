"""A real store with one campaign in it, played without Discord."""

from contextlib import asynccontextmanager
from functools import partial
from random import Random

from bot.rules import engine
from bot.rules.campaign import characters, imports, setup, undo
from bot.rules.core.events import Topic
from bot.rules.core.viewpoint import Actor
from bot.rules.model import Game, Thing
from bot.store.campaigns import Store
from tests.rules.sandbox import ADA, BO, GM

CAMPAIGN = 2**52


def hoard(count, note="x" * 300):
    return tuple(Thing(1 + number, "relic", note=note) for number in range(count))


def saying(text):
    return lambda move: move.say(Topic.CAMPAIGN, text)


class Shelf:
    def __init__(self, url, seed=0, **options):
        self.chance = Random(seed)
        self.store = Store(
            url, lambda sides: self.chance.randint(1, sides), lambda: 1_000_000, **options
        )

    async def start(self, ruleset):
        await self.store.create(setup.blank(CAMPAIGN, 7, GM, "Tower", ruleset), GM, setup.start, 0)
        for actor, name in ((ADA, "Mira"), (BO, "Tobin")):
            await self.do(actor, partial(characters.create, name=name))

    async def bring_in(self, id, ground=(), server=7, starter=GM):
        """Another campaign, imported with these things on its ground."""
        gm = Actor(starter.id, channel=id)
        resume = partial(imports.resume_campaign, game=Game(ground=ground), next_id=10**6)
        await self.store.create(setup.blank(id, server, gm, "Hoard", "shit-and-kit"), gm, resume, 0)
        await self.do(starter, partial(characters.create, name="Mira"), id)

    async def do(self, actor, rule, campaign=CAMPAIGN):
        return await self.store.make_move(campaign, actor, rule)

    async def undo(self, campaign=CAMPAIGN):
        def latest(move):
            undo.undo(move, move.campaign.step.revision, move.campaign.step.at, None)

        return await self.store.make_move(campaign, GM, latest, rewinds=True)

    async def view(self, actor=GM):
        return engine.view_of(await self.store.read(CAMPAIGN), actor)


@asynccontextmanager
async def opened(url, ruleset=None, seed=0, **options):
    """With a ruleset, a new campaign is started."""
    shelf = Shelf(url, seed, **options)
    try:
        await shelf.store.open()
        if ruleset:
            await shelf.start(ruleset)
        yield shelf
    finally:
        await shelf.store.close()
