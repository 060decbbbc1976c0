"""Any control, from any earlier moment, does what its message showed or is refused."""

from collections import Counter, defaultdict
from contextlib import suppress
from random import Random

from bot.rules.basics.refusal import Refusal
from bot.rules.campaign import story, undo
from bot.rules.core import waiting
from bot.rules.games import RULESETS
from bot.rules.games.open_adventure import actions
from bot.rules.kitbash import normal, requests
from bot.rules.model import Call, Request
from bot.rules.rolls import checks, rolling
from bot.rules.rolls.rolling import Intent
from bot.rules.things import gains
from bot.rules.turns import flow, foes
from bot.ui.drawing.controls import CONTROLS, Picks
from bot.ui.drawing.messages import Form, Menu
from bot.ui.path import replies
from bot.ui.screens import cards, characters, history, house_rules, players, things
from tests.rules.monkey import any_move
from tests.rules.sandbox import ADA, BO, GM, Sandbox, blow

SEEDS, STEPS = 12, 500


def terms(view, card, *_):
    one = view.pending(Request, card)
    return (
        one.stage,
        one.cost,
        one.uses,
        one.difficulty,
        one.aids,
        one.benefits,
        one.drawbacks,
        one.shape,
    )


def offer(view, card, *_):
    one = view.pending(Request, card)
    return terms(view, card), one.pledges, one.base_step, one.approach, one.checks_passed


def build(view, card, *_):
    one = view.pending(Request, card)
    return one.stage, one.roll.id, one.roll.check


def subject(view, card, *_):
    return getattr(waiting.cards(view.game)[card], "name", card)


def turn(view, *_):
    turns = view.encounter.turns
    return turns.id, turns.round, turns.current


def roll(view, id, *_):
    who, rolled = checks.latest(view, id)
    return who.id, rolled.points


def panel(view, id, _):
    draft = rolling.panel_of(view, id)
    who = view.anyone(draft.character)
    check = view.rules.checks.size_up(view, who, draft.approach, draft.terms)
    return draft, check.score, check.difficulty


def nothing(*_):
    """It sets what it says, or names by id all that it acts on."""


def all_of(shown, *names):
    return dict.fromkeys(names, shown)


SHOWN = {
    **all_of(terms, "kb.approve", "kb.stunt", "kb.normal"),
    **all_of(offer, "kb.roll", "kb.chip", "kb.unchip", "kb.reprice", "kb.check"),
    **all_of(build, "kb.work", "kb.abandon", "kb.strike", "kb.materials"),
    **all_of(
        lambda view, card, *_: (build(view, card), view.pending(Request, card).roll.points),
        "kb.hurry",
        "kb.mend",
    ),
    **all_of(subject, "kb.cost", "kb.uses", "kb.difficulty", "kb.aids", "kb.more", "kb.time"),
    **all_of(subject, "kb.trait", "kb.edges", "kb.things", "approve", "deny", "withdraw", "price"),
    **all_of(subject, "hit.sacrifice", "hit.die", "death"),
    **all_of(
        lambda view, card, *_: view.pending(Call, card).terms,
        "call.roll",
        "call.waive",
        "call.close",
    ),
    **all_of(turn, "turn.end", "turn.delay", "turn.back"),
    **all_of(roll, "roll.boost", "roll.accept", "roll.strike"),
    "kb.use": lambda view, card: card in waiting.cards(view.game),
    "kb.keep": lambda view, *_: view.game.spared,
    "award": lambda view, *_: (view.game.award_due, view.game.adventure_ended),
    "ground.clear": lambda view, *_: {thing.id for thing in view.game.ground},
    "turn.join": lambda view, *_: view.encounter.turns.id,
    "turn.ending": lambda view, _, goes_on, *__: (
        view.encounter.turns.id,
        goes_on or {one.id for one in story.outlasting(view)},
    ),
    "breath": lambda view, who, _: getattr(view.anyone(who).last_roll, "id", 0),
    "panel.roll": panel,
    "undo": lambda view, *_: view.campaign.step,
    **all_of(nothing, "ground.take", "kb.keep-some", "players.remove", "paste", "character.new"),
    **all_of(nothing, "character.notes", "sheet.attributes", "sheet.bonuses"),
    **all_of(nothing, "house.number", "house.switches"),
}
"""For each control that makes a move: what its message showed of the thing that it acts on."""


def rare_cards(table):
    """An opening with the cards that chance alone seldom brings about."""
    table.kitbash(item="raft", dice=())
    table.kitbash(BO, "oar", dice=())
    table.do(GM, flow.start, "15 minutes")
    table.do(GM, story.end_turns)
    table.do(GM, story.end_encounter)
    table.do(BO, requests.chip_in, table.offer(cost=2), 0)
    if table.view().rules.key == "shit-and-kit":
        table.give("Mira", "sword", pool="shit")
        table.sacrifice("sword")
        table.do(ADA, gains.repair, "sword")
        table.give("Tobin", "saw")
        card = table.offer(BO, "ladder")
        table.do(BO, requests.change_approach, card, things=[table.thing("saw").id])
        table.start_build(card, actor=BO)
    else:
        table.do(BO, requests.request, "net", "rope")
        table.do(GM, normal.begin, table.latest.id, 1, "9", 0, 1)
        table.do(BO, normal.roll, table.latest.id, table.latest.stamp, dice=(2,))
        stunt = actions.CheckOptions(stunt=True)
        table.do(ADA, actions.check, Intent("check", "strength", "9"), stunt, dice=(1,))
        for _ in range(3):
            table.do(GM, foes.hit, "Tobin", blow(30))
        table.do(GM, story.end_encounter)


class Scrollback(Sandbox):
    """Every control that was ever drawn at one table, with the campaign as it was then."""

    def __init__(self, ruleset, seed):
        self.chance, self.drawn = Random(seed), defaultdict(list)
        self.acted, self.refused_as_stale = Counter(), Counter()
        super().__init__(ruleset)
        self.spare_die = lambda sides: self.chance.randint(1, sides)

    def do(self, *move, **options):
        super().do(*move, **options)
        self._look()

    def step(self):
        with suppress(Refusal):
            if (luck := self.chance.random()) < 0.08:
                self.undo()
            elif luck < 0.5 or not self.drawn:
                self.do(*any_move(self.view(), self.chance))
            else:
                self._press()

    def _look(self):
        view = self.view()
        self._keep(view, *replies.compose(view, self.result))
        self._keep(view, *(cards.draw(view, one) for one in waiting.cards(view.game).values()))
        if view.party and self.chance.random() < 0.2:
            self._keep(view, things.ground(view, view.party[0].id))
            self._keep(view, house_rules.house_rules_panel(view), players.removal_panel(view))
            self._keep(view, *(characters.sheet(view, who.id) for who in view.party))
            self._keep(view, history.undo_question(undo.undoable_step(view), []))

    def _keep(self, view, *messages):
        for row in (row for one in messages for row in one.parts if not isinstance(row, str)):
            for control in ([row] if row.options else []) if isinstance(row, Menu) else row:
                self.drawn[control.binding.control].append((view, control))

    def _press(self):
        # Mostly a recent one, which has a chance of being accepted.
        drawn = self.drawn[self.chance.choice(sorted(self.drawn))]
        then, control = self.chance.choice(drawn[self.chance.choice([-1, -4, -12, 0]) :])
        name, arguments = control.binding.control, control.binding.arguments
        declared, actor = CONTROLS[name], self.chance.choice([GM, GM, GM, ADA, BO])
        given = [Picks({})] if declared.reads_menus else []
        if declared.screen:
            shown = declared.screen(then, *given, *arguments)
            if not isinstance(shown, Form):
                return self._keep(then, shown)
            given = [{one.key: one.value or ("" if one.options else "x") for one in shown.fields}]
        elif isinstance(control, Menu):
            given = [[str(self.chance.choice(control.options).value)]]
        if name not in SHOWN:
            return None  # an errand that makes no move
        rule = declared.rule or (lambda move, *step: undo.undo(move, *step, None))
        now = self.view()
        try:
            self.do(actor, rule, *given, *arguments)
        except Refusal:
            self.refused_as_stale[name] += then.campaign != now.campaign
            raise
        assert SHOWN[name](then, *arguments) == SHOWN[name](now, *arguments), name
        self.acted[name] += 1
        return None


def test_every_control_that_makes_a_move_is_held_to_what_it_showed():
    assert SHOWN.keys() == {name for name, one in CONTROLS.items() if one.rule} | {"undo"}


def test_a_control_from_any_earlier_moment_does_what_it_showed_or_is_refused():
    tried = Counter()
    for ruleset in RULESETS:
        for seed in range(SEEDS):
            table = Scrollback(ruleset, seed)
            if seed % 2:
                rare_cards(table)
            for _ in range(STEPS):
                table.step()
            tried += table.acted + table.refused_as_stale
    assert SHOWN.keys() - tried.keys() == set()
