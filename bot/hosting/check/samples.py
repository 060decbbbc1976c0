"""One of every kind of card, drawn by the real screens from campaigns that are never stored."""

import time
from collections.abc import Callable
from typing import Concatenate, NamedTuple, ParamSpec

from bot.rules import engine
from bot.rules.campaign import characters, setup
from bot.rules.core import NOBODY, Actor, Move, waiting
from bot.rules.games import RULESETS
from bot.rules.games.open_adventure import challenges
from bot.rules.kitbash import builds, normal, requests
from bot.rules.model import Campaign, Request, Thing, Turns
from bot.rules.rolls import calls
from bot.rules.things import gains
from bot.rules.turns import flow, foes
from bot.ui.drawing.messages import Message
from bot.ui.screens import cards

P = ParamSpec("P")

_NO_CAMPAIGN = 2**52 + 1  # real ids stop short of it, so a sample's buttons reach nothing
_NAMES: dict[type, str] = {Thing: "kitbash, ready", Turns: "tracker"}


class Sample(NamedTuple):
    name: str
    campaign: Campaign
    subject: waiting.Subject
    card: Message


def of_every_game(gm: int, player: int) -> list[Sample]:
    samples: list[Sample] = []
    for game in RULESETS:
        table = _Table(game, Actor(gm), Actor(player))
        _shared_cards(table)
        if game in _OWN_CARDS:
            _OWN_CARDS[game](table)
        table.do(table.gm, flow.start)
        samples += table.samples.values()
    return samples


class _Table:
    """Keeps the first card of each kind that its moves bring up."""

    def __init__(self, game: str, gm: Actor, player: Actor) -> None:
        self.gm, self.player = gm, player
        self.rules = RULESETS[game]
        self.campaign = setup.blank(_NO_CAMPAIGN, 0, gm, "Check", game)
        self.face = 2  # of every die
        self.samples: dict[str, Sample] = {}

    def do(
        self,
        actor: Actor,
        rule: Callable[Concatenate[Move, P], object],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        self.campaign = engine.apply(
            self.campaign,
            actor,
            lambda _: self.face,
            time.time(),
            lambda move: rule(move, *args, **kwargs),
        ).campaign
        view = engine.view_of(self.campaign, NOBODY)
        for subject in waiting.cards(view.game).values():
            name = f"{self.rules.key}: {_kind(subject)}"
            self.samples.setdefault(
                name, Sample(name, self.campaign, subject, cards.draw(view, subject))
            )

    @property
    def request(self) -> Request:
        return engine.view_of(self.campaign, self.gm).waiting(Request)[-1]


def _kind(subject: waiting.Subject) -> str:
    if isinstance(subject, Request):
        return f"kitbash, {subject.stage}"
    return _NAMES.get(type(subject), type(subject).__name__.lower())


def _shared_cards(table: _Table) -> None:
    gm, player, checks = table.gm, table.player, table.rules.checks
    hardest = checks.name_difficulty(max(checks.DIFFICULTIES))
    table.do(gm, setup.start)
    table.do(player, characters.create, "Sample")
    table.do(player, requests.request, "Grappling hook", "a bent dagger and old belts")
    table.do(gm, requests.approve, table.request.id)
    table.do(player, builds.roll, table.request.id, table.request.stamp)
    table.do(gm, builds.work_until_done, table.request.id)
    table.do(player, requests.request, "Raft", "a door and four barrels")
    table.do(gm, normal.begin, table.request.id, 1, hardest, 0, 1)
    table.do(player, normal.roll, table.request.id, table.request.stamp)
    table.do(gm, calls.call, hardest, {})


def _shit_and_kit_cards(table: _Table) -> None:
    table.do(table.player, gains.add, {"name": "Lantern", "bonus": 2})  # needs approval
    table.do(table.gm, foes.hit, "Sample", {})


def _open_adventure_cards(table: _Table) -> None:
    table.do(table.gm, challenges.add, challenges.Traits("Gate", points=9))
    table.face = 1  # which fails any Death Check
    table.do(table.gm, foes.hit, "Sample", {"amount": 99})


_OWN_CARDS = {"shit-and-kit": _shit_and_kit_cards, "open-adventure": _open_adventure_cards}
