"""Things in Shit & Kit: two pools of slots, and containers that hold more."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import listing, plural, signed
from bot.rules.core import Given, Options, Viewpoint, names
from bot.rules.core.ruleset import Design, GearRules, Shape
from bot.rules.games.shit_and_kit import slots
from bot.rules.games.shit_and_kit.parts import SHIT, TITLE, TRUST_PLAYERS, Item, Kind, Pool
from bot.rules.model import Character, Thing, replacing
from bot.rules.model.parts import Sheet, ThingPart
from bot.rules.things import nesting

_KINDS = "|".join(kind for kind in Kind if kind is not Kind.ITEM)
_KIND_IN_NAME = re.compile(rf"^({_KINDS}|scroll)(?::| of )|({_KINDS})$", re.I)
_KIND_UNDER = {"spells": Kind.SPELL, "books": Kind.BOOK}


class PoolOption(Options, frozen=True):
    pool: str | None = None


class ItemDesign(Design, frozen=True):
    pool: str | None = None
    kind: str | None = None
    slots: int | None = None
    holds: int | None = None
    goes_first: bool | None = None


class SlottedGear(GearRules):
    BONUS = replace(limits.ITEM_BONUS, what=f"An item's bonus in {TITLE}")
    BUILD_SHAPES: Mapping[str, Shape] = {
        f"{pool} {n}": Shape(
            f"{pool.word}, +{n}", f"a {pool.word} item of +{n}", n, Item(pool).stored()
        )
        for pool in Pool
        for n in (1, 0, 2, 3)
    }
    CONTAINER_ADVICE = "Make it one with `/item edit holds:`."
    COINS_PER_SLOT = 200
    PURSES: Mapping[ThingPart | None, str] = {Item(pool).stored(): pool.word for pool in Pool}
    LIST_EXAMPLE = (
        f"Kit:\nrope\n3x dagger\ngun +2\n150 gold\n{SHIT}:\nbook of herbs\n"
        "fireball (spell, 2 pages)"
    )
    TRAITS_EXAMPLE = "+2, 2 slots, holds 4"
    LIST_TAGS: Mapping[str, str] = {
        "slots": r"([0-9]+) (?:slots?|pages?)",
        "holds": r"holds ([0-9]+)(?: slots?)?",
        "goes_first": r"goes first|go[ -]first",
        "pool": r"(kit|shit|stuff)",
        "kind": rf"({_KINDS})",
    }
    LIST_HEADINGS: Mapping[str, Given] = {word: {"pool": word} for word in ("kit", "shit", "stuff")}

    def design(self, view: Viewpoint, given: Given, base: Thing | None = None) -> Thing:
        said = ItemDesign.read(view, given)
        thing = said.applied(base or Thing(0, ""), self.BONUS)
        was, kinds = Item.of(thing), {kind.value: kind for kind in Kind}
        kind = names.pick_word(kinds, said.kind, "a kind of thing") if said.kind else was.kind
        implied = was.pool if kind is Kind.ITEM else Pool.SHIT
        pool = slots.read_pool(said.pool) if said.pool else implied
        if pool is Pool.KIT and kind is not Kind.ITEM:
            raise Refusal(f"A {kind} is always {SHIT}, never Kit. Change the pool or the kind.")
        size = limits.THING_SLOTS.require(was.slots if said.slots is None else said.slots)
        holds = limits.CONTAINER_SLOTS.require(thing.holds if said.holds is None else said.holds)
        goes_first = was.goes_first if said.goes_first is None else said.goes_first
        return replace(thing, holds=holds, part=Item(pool, kind, size, goes_first).stored())

    def read_purses(self, view: Viewpoint, given: Given) -> list[ThingPart | None]:
        pool = PoolOption.read(view, given).pool
        return [Item(slots.read_pool(pool)).stored()] if pool else list(self.PURSES)

    def implied(self, name: str, heading: str, said: Given) -> Given:
        found = _KIND_IN_NAME.search(name)
        in_name = found and (found[1] or found[2]).lower().replace("scroll", "spell")
        return {} if "pool" in said else {"kind": _KIND_UNDER.get(heading, in_name)}

    def size(self, thing: Thing) -> int:
        return Item.of(thing).slots

    def fit(
        self, sheet: Sheet, things: tuple[Thing, ...], bundle: tuple[Thing, ...], inside: int | None
    ) -> tuple[Thing, ...] | None:
        first, *contents = bundle
        pool, size = Item.of(first).pool, self.size(first)
        places = dict(_places(sheet, things, pool, nesting.height(bundle)))
        if inside is not None:
            places = {inside: places.get(inside, 0)}
        for place, room in places.items():
            if room >= size:
                return (*things, replace(first, inside=place), *contents)
        # With no slot free, a container takes the place of a thing, which goes inside it.
        spare = _holds(first) - slots.filled(bundle)[first.id]
        for thing in sorted(things, key=lambda one: (one.holds > 0, -one.id)) if spare else ():
            free, item = places.get(thing.inside), Item.of(thing)
            if thing.inside is None and item.pool is not pool:
                continue
            if free is not None and item.slots <= spare and size <= free + item.slots:
                moved = replacing(things, replace(thing, inside=first.id))
                swapped = (*moved, replace(first, inside=thing.inside), *contents)
                if nesting.height(swapped) <= limits.NESTING.most:
                    return swapped
        return None

    def overfull(self, sheet: Sheet, things: tuple[Thing, ...]) -> str | None:
        for pool in Pool:
            filled, capacity = slots.own_slots_filled(things, pool), slots.capacity(sheet, pool)
            if filled > capacity:
                return f"it takes {filled} {pool.word} slots, and there are {capacity}"
        inner = slots.filled(things)
        for thing in things:
            if inner.get(thing.id, 0) > _holds(thing):
                return f"{thing} has {plural(_holds(thing), 'slot')}, not {inner[thing.id]}"
        return None

    def why_ask(self, view: Viewpoint, thing: Thing, before: Thing | None) -> str | None:
        only_noted = before and replace(before, note=thing.note) == thing
        if only_noted or TRUST_PLAYERS in view.game.house.switches:
            return None
        reasons = {
            "a repair": before and before.broken and not thing.broken,
            "a bonus of +2 or more": thing.bonus >= 2,
            "a container": thing.holds,
            "a go-first item": Item.of(thing).goes_first,
            "a change during turns": view.encounter.turns,
        }
        return next((reason for reason, applies in reasons.items() if applies), None)

    def traits(self, thing: Thing) -> list[str]:
        item = Item.of(thing)
        shown = {
            item.pool.word: True,
            item.kind.value: item.kind is not Kind.ITEM,
            signed(thing.bonus - thing.drawbacks): thing.bonus - thing.drawbacks != 1,
            plural(item.slots, "page" if item.kind is Kind.SPELL else "slot"): item.slots > 1,
            f"holds {thing.holds}": thing.holds > 0,
            "goes first": item.goes_first,
            "improvised": thing.drawbacks > 0,
            "broken": thing.broken,
        }
        return [trait for trait, applies in shown.items() if applies]

    def list_gains(self, things: Sequence[Thing]) -> str:
        """By pool, so that a thing in the wrong one is noticed."""
        items = [thing for thing in things if not thing.coins]
        by_pool = {pool: listing(t for t in items if Item.of(t).pool is pool) for pool in Pool}
        groups = [f"{listed} as {pool.word}" for pool, listed in by_pool.items() if listed]
        return "; ".join(filter(None, [*groups, listing((t for t in things if t.coins), room=200)]))

    def load(self, who: Character) -> str:
        return ", ".join(
            f"{pool.word} {slots.amount(who.things, pool)} "
            f"({slots.free(who.sheet, who.things, pool)} free)"
            for pool in Pool
        )


def _holds(thing: Thing) -> int:
    return 0 if thing.broken else thing.holds


def _places(
    sheet: Sheet, things: tuple[Thing, ...], pool: Pool, height: int
) -> Iterator[tuple[int | None, int]]:
    """Where something so many containers tall could go, and the room there. Own slots first."""
    yield None, slots.free(sheet, things, pool)
    inner = slots.filled(things)
    for depth, thing in nesting.walk([thing for thing in things if thing.holds]):
        if depth + 1 + height <= limits.NESTING.most:
            yield thing.id, _holds(thing) - inner[thing.id]
