"""Things in Shit & Kit: two pools of slots, and containers that hold more."""

from collections.abc import Iterator, Sequence

from msgspec.structs import asdict, replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import plural, read_name, read_note, signed
from bot.rules.core import names
from bot.rules.core.ruleset import Design
from bot.rules.core.viewpoint import Viewpoint
from bot.rules.games.shit_and_kit import slots
from bot.rules.model import Character, Kind, Pool, Sheet, Thing, replacing
from bot.rules.things import nesting

LIST_EXAMPLE = (
    "Kit:\nrope\n3x dagger\ngun +2\n150 gold\nShit:\nbook of herbs\nfireball (spell, 2 pages)"
)
BONUS = limits.ITEM_BONUS
COINS_PER_SLOT = 200
POOLS: Sequence[Pool] = tuple(Pool)
BUILD_SHAPES: Sequence[tuple[Pool, int]] = [
    (pool, bonus) for pool in Pool for bonus in (1, 0, 2, 3)
]
KINDS = {kind.value: kind for kind in Kind if kind is not Kind.COINS}


def design(design: Design, base: Thing | None = None) -> Thing:
    if design.effect or design.armor or design.armor_type:
        raise Refusal("`effect` and `armor` belong to Open Adventure. Here, give it a `bonus`.")
    thing = base or Thing(0, "")
    numbers = {
        "bonus": BONUS,
        "slots": limits.THING_SLOTS,
        "holds": limits.CONTAINER_SLOTS,
    }
    said = {field: value for field, value in asdict(design).items() if value is not None}
    kind = names.pick_word(KINDS, said["kind"], "a kind of thing") if "kind" in said else thing.kind
    implied = thing.pool if kind is Kind.ITEM else Pool.SHIT
    pool = slots.read_pool(said["pool"]) if "pool" in said else implied
    if pool is Pool.KIT and kind is not Kind.ITEM:
        raise Refusal(f"A {kind} is always Shit, never Kit. Change the pool or the kind.")
    return replace(
        thing,
        name=read_name(said.get("name", thing.name)),
        note=read_note(said.get("note", thing.note)),
        pool=pool,
        kind=kind,
        goes_first=said.get("goes_first", thing.goes_first),
        **{field: limit.require(said[field]) for field, limit in numbers.items() if field in said},
    )


def fit(
    sheet: Sheet, things: tuple[Thing, ...], bundle: tuple[Thing, ...], inside: int | None
) -> tuple[Thing, ...] | None:
    first, *contents = bundle
    places = dict(_places(sheet, things, first.pool, nesting.height(bundle)))
    if inside is not None:
        places = {inside: places.get(inside, 0)}
    for place, room in places.items():
        if room >= first.slots:
            return (*things, replace(first, inside=place), *contents)
    # With no slot free, a container takes the place of a thing, which goes inside it.
    spare = 0 if first.broken else first.holds - nesting.filled(bundle)[first.id]
    for thing in sorted(things, key=lambda one: (one.holds > 0, -one.id)) if spare else ():
        free = places.get(thing.inside)
        if thing.inside is None and thing.pool is not first.pool:
            continue
        if free is not None and thing.slots <= spare and first.slots <= free + thing.slots:
            moved = replacing(things, replace(thing, inside=first.id))
            swapped = (*moved, replace(first, inside=thing.inside), *contents)
            if nesting.height(swapped) <= limits.NESTING.most:
                return swapped
    return None


def overfull(sheet: Sheet, things: tuple[Thing, ...]) -> str | None:
    for pool in Pool:
        filled, capacity = slots.own_slots_filled(things, pool), slots.capacity(sheet, pool)
        if filled > capacity:
            return f"it takes {filled} {pool.title()} slots, and there are {capacity}"
    inner = nesting.filled(things)
    for thing in things:
        if inner.get(thing.id, 0) > _holds(thing):
            return f"{thing} has {plural(_holds(thing), 'slot')}, not {inner[thing.id]}"
    return None


def why_ask(view: Viewpoint, thing: Thing, before: Thing | None) -> str | None:
    if before and replace(before, note=thing.note) == thing:
        return None
    if thing.bonus >= 2:
        return "a bonus of +2 or more"
    if thing.holds:
        return "a container"
    if thing.goes_first:
        return "a go-first item"
    return "a change during turns" if view.encounter.turns else None


def traits(thing: Thing) -> list[str]:
    unit = "page" if thing.kind is Kind.SPELL else "slot"
    shown = {
        thing.pool.title(): True,
        thing.kind.value: thing.kind not in (Kind.ITEM, Kind.COINS),
        signed(thing.bonus - thing.drawbacks): thing.bonus - thing.drawbacks != 1,
        plural(thing.slots, unit): thing.slots > 1,
        f"holds {thing.holds}": thing.holds > 0,
        "goes first": thing.goes_first,
        "improvised": thing.drawbacks > 0,
        "broken": thing.broken,
    }
    return [trait for trait, applies in shown.items() if applies]


def load(who: Character) -> str:
    free = {
        pool: slots.capacity(who.sheet, pool) - slots.own_slots_filled(who.things, pool)
        for pool in Pool
    }
    pools = [f"{p.title()} {slots.amount(who.things, p)} ({free[p]} free)" for p in Pool]
    return ", ".join(pools)


def _holds(thing: Thing) -> int:
    return 0 if thing.broken else thing.holds


def _places(
    sheet: Sheet, things: tuple[Thing, ...], pool: Pool, height: int
) -> Iterator[tuple[int | None, int]]:
    """Where something so many containers tall could go, and the room there. Own slots first."""
    yield None, slots.capacity(sheet, pool) - slots.own_slots_filled(things, pool)
    inner = nesting.filled(things)
    for depth, thing in nesting.walk([thing for thing in things if thing.holds]):
        if depth + 1 + height <= limits.NESTING.most:
            yield thing.id, _holds(thing) - inner[thing.id]
