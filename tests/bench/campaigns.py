"""Campaigns in mid-fight, generated from a seed through the real rules and store."""

import random
import time
from dataclasses import dataclass

from bot.rules import engine
from bot.rules.basics import limits
from bot.rules.campaign import characters, setup
from bot.rules.core import points
from bot.rules.core.viewpoint import Actor
from bot.rules.things import gains, paste
from bot.rules.turns import adding, effects, flow
from bot.store import documents
from tests.bench import libraries

SHIT_AND_KIT, OPEN_ADVENTURE = GAMES = ("shit-and-kit", "open-adventure")
GM_ID = 10**17
SYLLABLES = [start + vowel for start in "bdfghklmnprtvz" for vowel in ("a", "e", "o", "ur", "in")]


@dataclass(frozen=True)
class Size:
    """Two thirds of the characters are in the turns, and NPCs make the number up again."""

    name: str
    characters: int
    things: int
    ground: int
    library: libraries.Size
    effects: int = 1
    padded_to: int = 0

    @property
    def players(self):
        return self.characters * 2 // 3


USUAL = Size("usual", 6, 12, 5, libraries.MODEST)
LARGE = Size("large", 60, 120, 50, libraries.FULL)
# A little room is left under each limit, so that the scenes' moves are not refused.
FULL = Size(
    "full",
    limits.CHARACTERS.most,
    limits.CARRIED.most - 10,
    limits.GROUND.most - 10,
    libraries.FULL,
    limits.EFFECTS.most,
    limits.CAMPAIGN_BYTES.most * 96 // 100,
)


def player_id(number):
    return GM_ID + 1 + number


class Author:
    """Makes a campaign's moves as its GM, in this process."""

    def __init__(self, store, seed):
        self.store = store
        store.dice = self._die
        self.random = random.Random(seed)
        self.campaign = None
        self._used = set()

    def name(self):
        """No name is the start of another, so that each can be typed."""
        while (stem := "".join(self.random.choices(SYLLABLES, k=3))) in self._used:
            pass
        self._used.add(stem)
        return f"{stem} {''.join(self.random.choices(SYLLABLES, k=self.random.randint(1, 2)))}"

    def apply(self, campaign, rule):
        gm = Actor(GM_ID, campaign.setup.channels[0])
        return engine.apply(campaign, gm, self._die, int(time.time()), rule)

    async def do(self, rule, *arguments):
        gm = Actor(GM_ID, self.campaign.setup.channels[0])
        result = await self.store.make_move(
            self.campaign.id, gm, lambda move: rule(move, *arguments)
        )
        self.campaign = result.campaign

    async def generate(self, campaign_id, channel, game, size):
        gm = Actor(GM_ID, channel.id)
        blank = setup.blank(campaign_id, channel.guild.id, gm, self.name(), game)
        self.campaign = (await self.store.create(blank, gm, setup.start, 0)).campaign
        # A player's newest character is the active one, so the reserves come first.
        for number in reversed(range(size.characters)):
            await self.do(self._enlist, player_id(number % size.players), game, size)
        await self.do(paste.paste, self._list(game, size.ground), 0)
        traits = (
            {"challenge_points": 30, "defense": 4, "armor": 1} if game == OPEN_ADVENTURE else {}
        )
        for _ in range(size.characters - size.players):
            await self.do(adding.add, self.name(), self.random.randint(3, 12), 1, False, traits)
        await self.do(flow.start)
        await self.do(self._afflict, size.effects)
        await self.do(libraries.stock, size.library, self.name)
        await self.do(points.award, 20)
        while (missing := size.padded_to - len(documents.state_of(self.campaign))) > 0:
            await self.do(self._annotate, 1 + missing // limits.NOTE.most)
        return self.campaign

    def _die(self, sides):
        return self.random.randint(1, sides)

    def _enlist(self, move, player, game, size):
        characters.create(move, self.name().title(), player)
        count = size.things - (0 if size.padded_to else self.random.randint(-2, 2))
        bags = 1 + (count + 6) // 19 if game == SHIT_AND_KIT else 0
        lines = [f"{self.name()} (holds 20)" for _ in range(bags)]
        lines += [self._list(game, count - bags - 1), f"{self.random.randint(50, 150)} gold"]
        paste.paste(move, "\n".join(lines), move.game.characters[-1].id)

    def _list(self, game, count):
        rare = ("+2", "(book)") if game == SHIT_AND_KIT else ("+1", "(effect 2)")
        traits = self.random.choices(("", *rare), (6, 1, 2), k=count)
        return "\n".join(f"{self.name()} {trait}" for trait in traits)

    def _afflict(self, move, count):
        for combatant in (*move.party, *move.foes):
            for _ in range(count):
                effects.add(move, combatant.id, self.name())

    def _annotate(self, move, count):
        bare = [
            (who, thing)
            for who in move.game.characters
            for thing in who.things
            if not thing.note and not thing.coins
        ]
        for who, thing in self.random.sample(bare, count):
            note = "".join(self.random.choices(SYLLABLES, k=150))[: limits.NOTE.most]
            gains.edit(move, thing.id, {"note": note}, who.id)
