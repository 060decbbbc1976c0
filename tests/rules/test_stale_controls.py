"""Any control, from any earlier moment, does what its message showed or is refused."""

from collections import Counter, defaultdict
from contextlib import suppress
from random import Random

from bot.rules import engine
from bot.rules.basics.refusal import Refusal
from bot.rules.campaign import house_rules as house_rules_of
from bot.rules.campaign import nudges, setup, story, undo, waits
from bot.rules.core import NextStep, waiting
from bot.rules.core.viewpoint import NOBODY
from bot.rules.games import RULESETS
from bot.rules.games.open_adventure import actions
from bot.rules.kitbash import normal, requests
from bot.rules.model import Call, Request, coins_in
from bot.rules.prep import scenes
from bot.rules.rolls import checks, rolling
from bot.rules.rolls.rolling import Intent
from bot.rules.things import gains, openings
from bot.rules.turns import adding, flow, foes
from bot.ui.drawing.controls import CONTROLS
from bot.ui.drawing.messages import Form, Menu
from bot.ui.path import replies
from bot.ui.screens import cards, history, players
from bot.ui.screens.thing_page import thing_page
from tests import pages
from tests.rules.monkey import any_move
from tests.rules.sandbox import ADA, BO, CY, GM, Sandbox, blow, prepare
from tests.sizes import assert_fits

SEEDS, STEPS = 8, 500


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


def purse(view, who, *_):
    return coins_in(view.things(who)).total()


def chapter(view, *_):
    return view.game.session, view.game.encounters_ended, view.game.adventure_ended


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
    "panel.repeat": lambda view, id, *_: rolling.panel_of(view, id),
    "panel.favourites": lambda view, id: rolling.panel_of(view, id),
    "kb.scraps": subject,
    "character.quick": lambda view, who, _: {thing.id for thing in view.things(who)},
    "ground.take-all": lambda view, *_: {thing.id for thing in view.game.ground},
    "npc.act": lambda view, group, *_: [(f.id, f.acted) for f in view.foes if f.group == group],
    "fight.end": lambda view, _: view.encounter.turns.id,
    "prep.loot": lambda view, _: view.game.loot_due,
    "skip": lambda view, stamp: [wait.card for wait in waits.of(view) if wait.stamp == stamp],
    **all_of(openings.after, "roll.land", "roll.pass", "roll.side-effect"),
    **all_of(purse, "coins.spend", "coins.drop", "coins.give"),
    **all_of(chapter, "story.session", "story.encounter", "story.adventure"),
    **all_of(nothing, "turn.act", "challenge.try", "thing.use", "kb.use-one", "kb.ask"),
    **all_of(nothing, "thing.drop", "thing.use-up", "thing.repair", "thing.give", "thing.pack"),
    **all_of(nothing, "thing.rename", "effect.add", "effect.end", "heal", "challenge.link"),
    **all_of(nothing, "gm.call", "gm.hit", "gm.hit.amount", "gm.award", "points.spend"),
    **all_of(nothing, "story.pings", "story.time", "character.switch", "fight.start"),
    **all_of(nothing, "foe.reveal", "foe.remove", "reserve.call-off"),
    **all_of(nothing, "add.entry", "add.new", "entry.save", "entry.add", "entry.drop"),
    **all_of(nothing, "entry.delete", "entry.prepare", "prep.start", "prep.start-one"),
    **all_of(nothing, "prep.delete", "prep.exclude", "prep.write"),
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
    prepare(table)
    table.do(GM, setup.name_gms, CY.id, None)
    table.do(GM, house_rules_of.change, nudge_hours=1)
    table.do(GM, scenes.start, "Ambush")
    for _ in range(2):
        table.now += 3600
        table.do(NOBODY, nudges.nudge)
    table.do(GM, story.choose_ending, table.view().encounter.turns.id, True)
    table.kitbash(item="stilts", dice=())
    has_slots = table.view().rules.key == "shit-and-kit"
    clumsy = Intent(*(("roll", "kit") if has_slots else ("check", "strength")), "100", ("stilts",))
    table.do(ADA, rolling.roll, clumsy, dice=[100 if has_slots else 1])
    table.do(BO, requests.chip_in, table.offer(cost=2), 0)
    if has_slots:
        table.give("Mira", "sword", pool="shit")
        table.sacrifice("sword")
        table.do(ADA, gains.repair, "sword")
        table.give("Tobin", "saw")
        table.give("Tobin", "sack", holds=2)
        table.keep(
            table.view(), thing_page(table.view(), table.who("Tobin").id, table.thing("saw").id)
        )
        card = table.offer(BO, "ladder")
        table.do(BO, requests.change_approach, card, things=[table.thing("saw").id])
        table.start_build(card, actor=BO)
    else:
        table.do(BO, requests.request, "net", "rope")
        table.do(GM, normal.begin, table.latest.id, 1, "9", 0, 1)
        table.do(BO, normal.roll, table.latest.id, table.latest.stamp, dice=(2,))
        table.do(GM, adding.add, "Poison: Stonefoot")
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
        mover = self.view(next((one for one in (ADA, BO) if one.id == self.result.actor), GM))
        self.keep(mover, *replies.compose(mover, self.result))
        nudged = [one for one in self.events if one.next_step is NextStep.SKIP]
        self.keep(view, *(replies.of_event(view.public(), one) for one in nudged))
        self.keep(view, *(cards.draw(view, one) for one in waiting.cards(view.game).values()))
        if view.party and self.chance.random() < 0.12:
            self.keep(view, players.removal_panel(view))
            self._browse(self.view(self.chance.choice([GM, GM, ADA, BO])))
            self.keep(view, history.undo_question(undo.undoable_step(view), []))

    def _browse(self, view):
        for page in pages.reachable(
            view, choose=lambda options: [self.chance.choice(options)], most=1
        ):
            if self.chance.random() < 0.15:
                assert_fits(view.campaign, page)
            if not isinstance(page, Form):
                self.keep(view, page)

    def keep(self, view, *messages):
        for message in messages:
            for control in pages.controls_on(message):
                if control.binding.control in SHOWN:
                    self.drawn[control.binding.control].append((view, message, control))

    def _press(self):
        # Mostly a recent one, which has a chance of being accepted.
        drawn = self.drawn[self.chance.choice(sorted(self.drawn))]
        then, message, control = self.chance.choice(drawn[self.chance.choice([-1, -4, -12, 0]) :])
        name, arguments = control.binding.control, control.binding.arguments
        declared, actor = CONTROLS[name], self.chance.choice([then.actor, then.actor, GM, ADA, BO])
        given = [pages.picks_on(message)] if declared.reads_menus else []
        if declared.screen:
            form = pages.opened_by(then, message, control)
            typed = f"x{self.chance.randrange(9)}"
            given.insert(0, {one.key: one.standing or typed * one.required for one in form.fields})
        elif isinstance(control, Menu):
            given = [[str(self.chance.choice(control.options).value)]]
        rule = declared.rule or (lambda move, *step: undo.undo(move, *step, None))
        then, now = (
            engine.view_of(then.campaign, actor if name.startswith("panel") else GM),
            self.view(actor if name.startswith("panel") else GM),
        )
        try:
            self.do(actor, rule, *given, *arguments)
        except Refusal:
            self.refused_as_stale[name] += then.campaign != now.campaign
            raise
        assert SHOWN[name](then, *arguments) == SHOWN[name](now, *arguments), name
        self.acted[name] += 1
        if declared.then:
            picks = given[-1:] if declared.reads_menus else []
            with suppress(Refusal):
                assert_fits(self.campaign, declared.then(self.view(actor), *picks, *arguments))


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
