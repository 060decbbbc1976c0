"""Whatever joins, leaves, delays, dies or changes load, everyone gets exactly one turn a Round."""

from contextlib import suppress
from itertools import combinations

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.rules.basics.refusal import Refusal
from bot.rules.campaign import characters
from bot.rules.things import gains, inventory
from bot.rules.turns import adding, flow, foes, seating
from tests.rules.sandbox import ADA, BO, CY, GM, Sandbox, blow, design

people = st.sampled_from("ABC")
npcs = st.sampled_from(["Rat", "Bat", "Cat"])


class Turns(RuleBasedStateMachine):
    """Keeps its own books, from nothing but whose turn it is and who is seated."""

    @initialize()
    def start(self):
        self.box = Sandbox(party=[(ADA, "A"), (BO, "B"), (CY, "C")])
        self.box.do(GM, flow.start)
        self.stamp, self.round = None, 1
        self.had_turn, self.owed = set(), self.seated
        self.arrivals = [seat.id for seat in self.turns.seats]

    @property
    def turns(self):
        return self.box.game.encounter.turns

    @property
    def seated(self):
        return {seat.id for seat in self.turns.seats}

    def attempt(self, rule, *args):
        with suppress(Refusal):
            self.box.do(GM, rule, *args)
            return True
        return False

    @rule(times=st.integers(1, 3))
    def end_turns(self, times):
        for _ in range(times):
            self.attempt(flow.end_turn)
            self.keep_books()

    @rule()
    def delay(self):
        current = self.turns.current
        if self.attempt(flow.delay):
            self.had_turn.remove(current)
            self.owed.add(current)

    @rule(name=npcs, score=st.integers(0, 2), count=st.integers(1, 2), hidden=st.booleans())
    def add_npc(self, name, score, count, hidden):
        self.attempt(adding.add, name, score, count, hidden)

    @rule(who=people | npcs)
    def remove(self, who):
        self.attempt(foes.remove, who)

    @rule(who=npcs, nonlethal=st.booleans())
    def hit_npc(self, who, nonlethal):
        self.attempt(foes.hit, who, blow(nonlethal=nonlethal))

    @rule(who=people, deed=st.sampled_from([seating.join, characters.kill, characters.revive]))
    def come_or_go(self, who, deed):
        self.attempt(deed, who)

    @rule(who=people, heavier=st.booleans())
    def change_load(self, who, heavier):
        if heavier:
            self.attempt(gains.add, design("stone"), None, who)
        else:
            self.attempt(inventory.drop, "stone", who)

    @rule(who=people | npcs, position=st.integers(1, 4))
    def place(self, who, position):
        self.attempt(seating.place, who, position)

    @invariant()
    def keep_books(self):
        turns = self.turns
        self.arrivals = [one for one in self.arrivals if one in self.seated]
        self.arrivals += self.seated - set(self.arrivals)
        self.owed &= self.seated
        if turns.round != self.round:
            assert turns.round == self.round + 1
            assert not self.owed, "somebody missed their turn"
            self.round, self.had_turn, self.owed = turns.round, set(), self.seated
        if turns.stamp != self.stamp and turns.current:
            assert turns.current not in self.had_turn, "somebody got a second turn"
            self.had_turn.add(turns.current)
            self.owed.discard(turns.current)
        self.stamp = turns.stamp
        assert (turns.current is None) == (not turns.seats)

    @invariant()
    def ties_never_swap(self):
        moved = {*self.turns.delayed, *self.box.game.encounter.places}
        for first, second in combinations([s for s in self.turns.seats if s.id not in moved], 2):
            assert first.rank <= second.rank
            if first.rank == second.rank:
                arrived = self.arrivals.index
                assert (first.npc, arrived(first.id)) < (second.npc, arrived(second.id))


TestTurns = Turns.TestCase
TestTurns.settings = settings(stateful_step_count=50)
