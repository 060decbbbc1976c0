"""Plays moves on a campaign in memory, with scripted dice. Every move is audited."""

import pytest

from bot.rules import engine
from bot.rules.basics import marks
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import above
from bot.rules.campaign import characters, setup, undo
from bot.rules.core.viewpoint import Actor
from bot.rules.games.shit_and_kit import harm, slots
from bot.rules.games.shit_and_kit.parts import Pool
from bot.rules.kitbash import builds, requests
from bot.rules.model import Request
from bot.rules.prep import scenes
from bot.rules.rolls.rolling import Intent, roll
from bot.rules.things import gains
from bot.rules.turns import foes
from bot.ui.screens import accounts
from tests.rules.audit import audit

GM, ADA, BO, CY = (Actor(10**17 + number, channel=9) for number in range(4))


def design(name=None, pool=None, kind=None, **options):
    """The options of `/item add` or `/item edit`."""
    return {"name": name, "pool": pool, "kind": kind, **options}


def blow(amount=None, type=None, **options):
    """The options of `/hit`."""
    return {"amount": amount, "type": type, **options}


class Sandbox:
    def __init__(self, ruleset="shit-and-kit", party=((ADA, "Mira"), (BO, "Tobin"))):
        self.campaign = setup.blank(2**52, 7, GM, "Tower", ruleset)
        self.now = 1_000_000
        self.spare_die = None
        self.events = ()
        self._states = {}  # by undo depth
        self.do(GM, setup.start)
        for actor, name in party:
            self.do(actor, characters.create, name)

    def do(self, actor, rule, *args, dice=(), **kwargs):
        """Make a move that uses exactly these dice, and give all that was said."""
        faces = list(dice)

        def die(sides):
            face = faces.pop(0) if faces or not self.spare_die else self.spare_die(sides)
            assert 1 <= face <= sides
            return face

        result = engine.apply(
            self.campaign,
            actor,
            die,
            self.now,
            lambda move: rule(move, *args, **kwargs),
            self._states.get(self.campaign.depth - 1),
        )
        assert not faces
        self.campaign, self.events = result.campaign, result.events
        self.result, self._states[self.campaign.depth] = result, self.campaign
        audit(self.view(actor), result)
        told = [above(event.text, event.small_print) for event in result.events]
        figures = accounts.of_receipts((one.subject, one.change) for one in result.receipts)
        return marks.shown("\n".join([*told, *figures]))

    def undo(self):
        step = undo.undoable_step(self.view())
        return self.do(GM, undo.undo, step.revision, step.at, None)

    def refused(self, actor, rule, *args, **kwargs):
        with pytest.raises(Refusal) as refusal:
            self.do(actor, rule, *args, **kwargs)
        return marks.shown(refusal.value.sentence)

    def view(self, actor=GM):
        return engine.view_of(self.campaign, actor)

    @property
    def game(self):
        return self.campaign.game

    def who(self, name):
        return self.view().anyone(name)

    def carried(self, name):
        return [thing.name for thing in self.who(name).things]

    def thing(self, name):
        things = [*self.game.ground, *(t for who in self.game.characters for t in who.things)]
        return next(thing for thing in things if thing.name == name)

    @property
    def ground(self):
        return [thing.name for thing in self.game.ground]

    def points(self, actor):
        return self.view().points_of(actor.id)

    @property
    def latest(self):
        """The card that was opened last."""
        return self.game.pending[-1]

    def give(self, character, *names, inside=None, **options):
        for name in names:
            self.do(GM, gains.add, design(name, **options), inside, character)

    def amounts(self):
        """Mira's Kit and Shit."""
        return [slots.amount(self.who("Mira").things, pool) for pool in Pool]

    def hit(self):
        self.do(GM, foes.hit, "Mira", blow())
        return self.latest.id

    def sacrifice(self, name):
        return self.do(ADA, harm.sacrifice, self.hit(), self.thing(name).id)

    def roll(self, actor, difficulty, *using, dice, trait=None, **intent):
        command = self.view().rules.checks.COMMAND
        return self.do(actor, roll, Intent(command, trait, difficulty, using, **intent), dice=dice)

    def offer(self, actor=ADA, item="hook", consumes=None, time=None, **terms):
        self.do(actor, requests.request, item, "scraps", consumes=consumes, time=time)
        card = self.latest.id
        self.do(GM, requests.set_terms, card, **terms)
        self.do(GM, requests.approve, card)
        return card

    def start_build(self, card, *dice, actor=ADA):
        stamp = self.view().pending(Request, card).stamp
        return self.do(actor, builds.roll, card, stamp, dice=dice)

    def kitbash(self, actor=ADA, item="hook", dice=(1,), **terms):
        card = self.offer(actor, item, **terms)
        self.start_build(card, *dice, actor=actor)
        self.do(GM, builds.work_until_done, card)
        return card


def prepare(table):
    """An encounter called Ambush, with a little of everything."""
    table.do(GM, scenes.write, 0, "Ambush", "Leaves rustle.", "crown\n30 gold", "2x plank")
    numbers = {"challenge_points": 6} if table.view().rules.key == "open-adventure" else {}
    table.do(GM, scenes.add, "Ambush", "Thug", 2, score=3, given=numbers)
    table.do(GM, scenes.add, "Ambush", "Lurker", hidden=True, score=2, given=numbers)
    table.do(GM, scenes.add, "Ambush", "Warlord", arrives=2, score=5, given=numbers)
