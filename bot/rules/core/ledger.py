"""What a move changed, from its before and after. No rule has a say in it.

The values are immutable, so whatever a move didn't touch is skipped by identity.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from bot.rules.model import GROUND, Character, Foe, Game, Thing, coins_in
from bot.rules.model.parts import Gauge


class PointsChange(NamedTuple):
    player: int
    before: int | None
    """None if they had no seat."""
    after: int


class CoinsChange(NamedTuple):
    holder: int
    denomination: str
    before: int
    after: int


class Held(NamedTuple):
    holder: int
    thing: Thing


class ThingChange(NamedTuple):
    """A thing that came into the game, left it, changed hands, or was altered."""

    before: Held | None
    after: Held | None


class HealthChange(NamedTuple):
    who: Character | Foe
    gauge: str
    before: int
    after: Gauge


class CharacterChange(NamedTuple):
    """Anything of a character but their latest roll. It follows their more exact changes."""

    before: Character | None
    after: Character | None

    @property
    def who(self) -> Character:
        who = self.after or self.before
        assert who
        return who


class Defeat(NamedTuple):
    foe: Foe


class ClockChange(NamedTuple):
    before: int
    after: int


class SessionChange(NamedTuple):
    after: int


Change = (
    PointsChange
    | CoinsChange
    | ThingChange
    | HealthChange
    | CharacterChange
    | Defeat
    | ClockChange
    | SessionChange
)


def between(before: Game, after: Game) -> list[Change]:
    if before is after:
        return []
    characters = _characters(before, after)
    holders = [(GROUND, before.ground, after.ground)]
    holders += [(one.who.id, _things_of(one.before), _things_of(one.after)) for one in characters]
    holders = [(holder, was, now) for holder, was, now in holders if was is not now]
    changes: list[Change] = [*_points(before, after), *_things(holders), *_coins(holders)]
    for was, now in characters:
        if was and now and was.sheet is not now.sheet:
            changes += _health(now, was.sheet.gauges(), now.sheet.gauges())
    changes += [*characters, *_foes(before, after)]
    if before.clock != after.clock:
        changes.append(ClockChange(before.clock, after.clock))
    if before.session != after.session:
        changes.append(SessionChange(after.session))
    return changes


_Holders = list[tuple[int, tuple[Thing, ...], tuple[Thing, ...]]]


def _things_of(who: Character | None) -> tuple[Thing, ...]:
    return who.things if who else ()


def _characters(before: Game, after: Game) -> list[CharacterChange]:
    if before.characters is after.characters:
        return []
    earlier = {who.id: who for who in before.characters}
    pairs = [CharacterChange(earlier.pop(who.id, None), who) for who in after.characters]
    changed = [
        pair
        for pair in pairs
        if pair.before is not pair.after and _at_rest(pair.before) != _at_rest(pair.after)
    ]
    return [*changed, *(CharacterChange(who, None) for who in earlier.values())]


def _at_rest(who: Character | None) -> Character | None:
    return who and replace(who, last_roll=None, last_deed=None)


def _points(before: Game, after: Game) -> Iterator[PointsChange]:
    if before.players is not after.players:
        earlier = {player.id: player.points for player in before.players}
        for player in after.players:
            if earlier.get(player.id) != player.points:
                yield PointsChange(player.id, earlier.get(player.id), player.points)


def _things(holders: _Holders) -> Iterator[ThingChange]:
    was = {one.id: Held(holder, one) for holder, things, _ in holders for one in things}
    now = {one.id: Held(holder, one) for holder, _, things in holders for one in things}
    for id, held in (was | now).items():
        if not held.thing.coins and was.get(id) != now.get(id):
            yield ThingChange(was.get(id), now.get(id))


def _coins(holders: _Holders) -> Iterator[CoinsChange]:
    for holder, things_before, things_after in holders:
        was, now = coins_in(things_before), coins_in(things_after)
        for name in sorted(was | now):
            if was[name] != now[name]:
                yield CoinsChange(holder, name, was[name], now[name])


def _health(
    who: Character | Foe, was: Mapping[str, Gauge], now: Mapping[str, Gauge]
) -> list[Change]:
    return [
        HealthChange(who, name, was[name].value, gauge)
        for name, gauge in now.items()
        if was.get(name, gauge).value != gauge.value
    ]


def _foes(before: Game, after: Game) -> Iterator[Change]:
    if before.encounter.foes is after.encounter.foes:
        return
    remaining = {foe.id: foe for foe in after.encounter.foes}
    for was in before.encounter.foes:
        now = remaining.get(was.id)
        if now and now is not was and was.part and now.part:
            yield from _health(now, was.part.gauges(), now.part.gauges())
        elif not now and was.id in after.encounter.defeated:
            yield Defeat(was)
