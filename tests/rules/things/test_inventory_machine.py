"""Whatever is done with things, no slot overfills and nothing appears or vanishes unasked."""

from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.rules.basics.refusal import Refusal
from bot.rules.campaign import characters
from bot.rules.games.shit_and_kit import harm, slots
from bot.rules.games.shit_and_kit.parts import Item, Pool
from bot.rules.things import coins, gains, inventory
from bot.rules.things.coins import Sum
from bot.rules.turns import foes
from tests.rules.sandbox import GM, Sandbox, blow, design

people = st.sampled_from(["Mira", "Tobin"])
pools = st.sampled_from(["kit", "shit"])
index = st.integers(0, 30)
sums = st.builds(
    Sum,
    st.integers(1, 450),
    st.sampled_from(["gold", "silver"]),
    st.fixed_dictionaries({"pool": st.none() | pools}),
)
shapes = st.fixed_dictionaries(
    {"pool": pools, "slots": st.sampled_from([1, 1, 2, 3]), "holds": st.sampled_from([0, 0, 2, 4])}
)


class Inventory(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.box = Sandbox()
        self.names = Counter()
        self.coins = Counter()
        self.made = 0

    def tried(self, rule, *args):
        try:
            self.box.do(GM, rule, *args)
        except Refusal:
            return False
        return True

    def one_of(self, things, n):
        return things[n % len(things)] if things else None

    def held(self, who, n):
        thing = self.one_of(self.box.who(who).things, n)
        return thing.id if thing else -1

    def lose(self, thing):
        self.coins -= Counter(dict(thing.coins))
        self.names -= Counter([] if thing.coins else [thing.name])

    @initialize(bags=st.lists(st.tuples(people, shapes), min_size=6, max_size=14))
    def pack(self, bags):
        for who, shape in bags:
            self.add(who, shape, None)

    @rule(who=people, shape=shapes, inside=st.none() | index)
    def add(self, who, shape, inside):
        self.made += 1
        made = design(f"thing {self.made}", **shape)
        if self.tried(gains.add, made, inside and self.held(who, inside), who):
            self.names[made["name"]] += 1

    @rule(who=people, n=index, shape=shapes)
    def edit(self, who, n, shape):
        self.tried(gains.edit, self.held(who, n), design(**shape), who)

    @rule(who=people, n=index, inside=st.none() | index)
    def stash(self, who, n, inside):
        self.tried(inventory.stash, self.held(who, n), inside and self.held(who, inside), who)

    @rule(who=people, n=index, to=people)
    def give(self, who, n, to):
        self.tried(inventory.give, self.held(who, n), to, who)

    @rule(who=people, n=index)
    def drop(self, who, n):
        self.tried(inventory.drop, self.held(who, n), who)

    @rule(who=people, picks=st.lists(index, min_size=1, max_size=3))
    def take(self, who, picks):
        if ground := self.box.game.ground:
            self.tried(inventory.take, list({self.one_of(ground, n).id for n in picks}), who)

    @rule(who=people, n=index)
    def use_up(self, who, n):
        thing = self.one_of(self.box.who(who).things, n)
        if thing and self.tried(inventory.discard, thing.id, who):
            self.lose(thing)

    @rule(who=people, n=index)
    def take_a_hit(self, who, n):
        if not self.tried(foes.hit, who, blow()):
            return
        hit = self.box.latest
        thing = self.one_of(harm.sacrificeable(self.box.view(), hit), n)
        if thing is None or n > 27:
            self.box.do(GM, harm.accept_death, hit.id)
            return
        self.box.do(GM, harm.sacrifice, hit.id, thing.id)
        if Item.of(thing).pool is Pool.KIT or thing.coins:
            self.lose(thing)

    @rule(who=people, n=index)
    def repair(self, who, n):
        self.tried(gains.repair, self.held(who, n), who)

    @rule(who=people)
    def revive(self, who):
        self.tried(characters.revive, who)

    @rule(who=people, money=sums)
    def earn(self, who, money):
        if self.tried(coins.add, money, who):
            self.coins[money.denomination] += money.amount

    @rule(who=people, money=sums)
    def spend(self, who, money):
        if self.tried(coins.spend, money, None, who):
            self.coins[money.denomination] -= money.amount

    @rule(who=people, money=sums, to=people, how=st.sampled_from(["give", "drop", "shift"]))
    def pass_coins(self, who, money, to, how):
        moves = {
            "give": (coins.give, money, to),
            "drop": (coins.drop, money),
            "shift": (slots.shift_coins, money, money.purse["pool"] or "kit"),
        }
        self.tried(*moves[how], who)

    @invariant()
    def nothing_appears_or_vanishes(self):
        game = self.box.game
        everything = [*game.ground, *(thing for who in game.characters for thing in who.things)]
        assert Counter(thing.name for thing in everything if not thing.coins) == self.names
        assert sum((Counter(dict(thing.coins)) for thing in everything), Counter()) == +self.coins

    @invariant()
    def no_slot_overfills_and_nothing_is_inside_itself(self):
        for who in self.box.game.characters:
            by_id = {thing.id: thing for thing in who.things}
            filled = Counter()
            for thing in who.things:
                filled[thing.inside or Item.of(thing).pool] += Item.of(thing).slots
                around = [thing.id]
                while by_id[around[-1]].inside:
                    assert by_id[around[-1]].inside not in around
                    around.append(by_id[around[-1]].inside)
            for place, taken in filled.items():
                room = 6 if place in list(Pool) else by_id[place].holds * (not by_id[place].broken)
                assert taken <= room

    @invariant()
    def in_each_place_coins_fill_as_few_slots_as_they_can(self):
        for who in self.box.game.characters:
            for place in {(t.part, t.inside) for t in who.things}:
                purses = [t for t in who.things if t.coins and (t.part, t.inside) == place]
                count = sum(n for purse in purses for _, n in purse.coins)
                assert len(purses) == -(-count // 200)


TestInventory = Inventory.TestCase
TestInventory.settings = settings(stateful_step_count=40)
