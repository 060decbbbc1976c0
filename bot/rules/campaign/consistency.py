"""Every limit and cross-reference of a game, in one check. A field's own limit is in the model.

It runs on each import, and after every move in the tests. Stored campaigns are only decoded, so a
stricter rule here never locks anyone out of theirs.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import quote, read_link, require_clean
from bot.rules.core import Viewpoint, times
from bot.rules.kitbash import requests, timing
from bot.rules.model import (
    Approach,
    Approval,
    Call,
    Character,
    Deed,
    Favourite,
    Library,
    Pending,
    Request,
    Roll,
    Scene,
    Sort,
    Stage,
    Template,
    Terms,
    Thing,
    Turns,
    Wish,
)
from bot.rules.model.base import COUNT
from bot.rules.things import nesting
from bot.rules.turns import arrivals, flow

_ID = limits.Limit("An id", 2**52, least=1)
_USER = limits.Limit("A Discord user's id", 2**63 - 1, least=2)


def check(view: Viewpoint) -> None:
    game = view.game
    limits.CHARACTERS.require(len(game.characters))
    limits.PLAYERS.require(len(game.players))
    _vet(game, game.house)
    _require(set(game.house.switches) <= view.rules.switches.keys(), "a house rule is unknown")
    _check_ids(view)
    _unique("player", (player.id for player in game.players))
    for index, player in enumerate(game.players):
        with _at(f"players[{index}]"):
            _USER.require(player.id)
            player.vet()
            own = [who.id for who in view.living if who.player == player.id]
            _require(_one_of(player.active, own), "the active character isn't theirs, or alive")
    for index, who in enumerate(game.characters):
        with _at(f"characters[{index}], {quote(who.name)}"):
            _USER.require(who.player)
            _require(
                view.player(who.player) or not who.alive,
                "their player isn't in the list of players",
            )
            check_character(view, who)
    with _at("ground"):
        _check_things(view, game.ground)
    for spared in game.spared:
        with _at("spared"):
            _check_things(view, (spared.thing,))
            view.things(spared.holder)
    for index, item in enumerate(game.pending):
        with _at(f"pending[{index}]"):
            _check_pending(view, item)
    with _at("encounter"):
        _check_encounter(view)
    with _at("recipes"):
        limits.RECIPES.require(len(game.recipes))
        for recipe in game.recipes:
            _vet(recipe)
            _require(recipe.name, "a name is blank")
            limits.MATERIALS.require(len(recipe.used_up))
            _require(recipe.shape in ("", *view.rules.gear.BUILD_SHAPES), "an item is unknown")
            _check_terms(view, Terms(recipe.difficulty))
    limits.OPENINGS.require(len(game.openings))
    _vet(*game.openings)
    with _at("library"):
        check_library(view, view.library)


def check_library(view: Viewpoint, library: Library) -> None:
    limits.TEMPLATES.require(len(library.templates))
    limits.SCENES.require(len(library.scenes))
    records = (*library.templates, *library.scenes, *library.favourites)
    _unique("entry", (_ID.require(record.id) for record in records))
    for record in records:
        with _at(quote(record.name)):
            _vet(record)
            _require(record.name, "its name is blank")
            match record:
                case Template():
                    _check_template(view, record)
                case Scene():
                    _check_scene(view, record)
                case Favourite():
                    _check_deed(view, record.deed)
    for count in Counter(one.character for one in library.favourites).values():
        limits.FAVOURITES.require(count)


def _check_template(view: Viewpoint, template: Template) -> None:
    _vet(template)
    _require(
        template.name and template.sort in view.rules.foes.SORTS, "this game has no such entry"
    )
    _require((template.sort is Sort.ITEM) == bool(template.thing), "only an item has a thing")
    _require(template.sort is not Sort.OBSTACLE or template.part, "it has no numbers")
    if thing := template.thing:
        _check_thing(view, replace(thing, id=1))
        _require(not (thing.rigged or thing.coins or thing.inside), "it is no plain thing")


def _check_scene(view: Viewpoint, scene: Scene) -> None:
    limits.PLACINGS.require(len(scene.placings))
    _unique("placing", (_ID.require(one.id) for one in scene.placings))
    limits.PREPARED_THINGS.require(max(len(scene.loot), len(scene.scraps)))
    for placed in scene.placings:
        _vet(placed)
        _require(placed.count and not placed.template.thing, "it places nobody")
        _check_template(view, placed.template)


def _check_deed(view: Viewpoint, deed: Deed) -> None:
    _vet(deed)
    _check_approach(view, deed.approach)
    _check_terms(view, deed.terms)
    _require(deed.terms.difficulty is not None or deed.terms.against, "it has no difficulty")


def _check_approach(view: Viewpoint, approach: Approach) -> None:
    approach.vet()
    _require(approach.trait in view.rules.checks.TRAITS, "its trait is unknown")
    _require(set(approach.edges) <= view.rules.checks.EDGES.keys(), "it claims an unknown edge")


def check_character(view: Viewpoint, who: Character) -> None:
    _vet(who, who.sheet)
    limits.CARRIED.require(len(who.things))
    _check_things(view, who.things)
    overfull = view.rules.gear.overfull(who.sheet, who.things)
    _require(not overfull, f"too much is carried: {overfull}")
    if who.last_roll:
        _check_roll(view, who.last_roll)
    if who.last_deed:
        _check_deed(view, who.last_deed)
    _require(read_link(who.portrait) == who.portrait, "its portrait is no link")


def _check_ids(view: Viewpoint) -> None:
    game, encounter = view.game, view.encounter
    things = [*game.ground, *(thing for who in game.characters for thing in who.things)]
    things += [spared.thing for spared in game.spared]
    things += [
        t for asked in view.waiting(Approval) if asked.wish is Wish.ADD for t in asked.things
    ]
    foes = (*encounter.foes, *encounter.reserves)
    records = (*things, *game.characters, *game.pending, *foes, *encounter.effects)
    ids = [record.id for record in records]
    ids += {foe.group for foe in foes if foe.group is not None}
    ids += [encounter.turns.id] if encounter.turns else []
    _unique("thing", ids)
    _ID.require(view.campaign.next_id)
    _ID.require(min(ids, default=1))
    highest = max(ids, default=0)
    _require(highest < view.campaign.next_id, f"the id {highest} isn't below next_id")
    for named in (*game.characters, *foes, *encounter.effects, *view.waiting(Request)):
        _require(named.name, f"the name of what has the id {named.id} is blank")


def _check_things(view: Viewpoint, things: tuple[Thing, ...]) -> None:
    _unique("thing", (thing.id for thing in things))
    containers = {thing.id for thing in things if thing.holds}
    reachable = {thing.id for _, thing in nesting.walk(things)}
    for thing in things:
        try:  # not `_at`, which would word a place for each of thousands of sound things
            _check_thing(view, thing)
            count = sum(count for _, count in thing.coins)
            _require(count <= view.rules.gear.COINS_PER_SLOT, "it has too many coins for a slot")
            if thing.inside is not None:
                _require(thing.inside != thing.id, "it is inside itself")
                _require(thing.inside in containers, "it is inside something that is no container")
                _require(thing.id in reachable, "it is inside itself, by way of another container")
        except Refusal as refusal:
            raise Refusal(f"{quote(thing.name)}: {refusal.sentence}") from None
    limits.NESTING.require(nesting.height(things))


def _check_thing(view: Viewpoint, thing: Thing) -> None:
    _ID.require(thing.id)
    _require(thing.name, "its name is blank")
    _vet(thing, thing.rigged)
    view.rules.gear.BONUS.require(thing.bonus)
    if thing.coins:
        plain = thing.part in view.rules.gear.PURSES and not thing.holds
        _require(plain, "coins fill one plain slot")
        _unique("coin", (name for name, _ in thing.coins))
    for name, count in thing.coins:
        require_clean(limits.DENOMINATION, name)
        _require(COUNT.require(count) > 0, "a sum of coins is empty")
    if thing.rigged:
        _require(1 <= thing.rigged.left <= thing.rigged.uses, "its uses left don't add up")


def _check_pending(view: Viewpoint, item: Pending) -> None:
    living = {who.id for who in view.living}
    concerned = (*item.waiting, *item.answered) if isinstance(item, Call) else (item.character,)
    _require(concerned and living.issuperset(concerned), "it waits for no living character")
    item.vet()
    match item:
        case Request():
            _check_request(view, item)
        case Approval():
            _require(
                0 < len(item.things) <= limits.CARRIED.most, "it asks for nothing, or too much"
            )
            for thing in item.things:
                _check_thing(view, thing)
            loose = [thing.id for thing in nesting.outermost(item.things)]
            packed = sum(len(nesting.bundle(item.things, t)) for t in item.things if t.id in loose)
            _require(packed == len(item.things), "something in it is inside itself")
        case Call():
            _require(item.waiting, "it waits for nobody")
            _require(item.trait in ("", *view.rules.checks.TRAITS), "its trait is unknown")
            _require(item.terms.difficulty is not None, "it has no difficulty")
            _check_terms(view, item.terms)


def _check_request(view: Viewpoint, request: Request) -> None:
    _require(request.shape in ("", *view.rules.gear.BUILD_SHAPES), "its finished item is unknown")
    limits.MATERIALS.require(len(request.consumes))
    _require(request.base_step in timing.BASE_STEPS, "its base time is off the chart")
    _require(set(request.aids) <= requests.AIDS.keys(), "it names an unknown aid")
    _require(len(request.pledges) <= request.cost, "more is pledged than it costs")
    _require(0 <= request.started <= view.game.clock, "it starts in the future")
    _check_terms(view, Terms(request.difficulty))
    _check_approach(view, request.approach)
    if request.stage in (Stage.CRAFTING, Stage.BOTCHED):
        passed = range(limits.BUILD_CHECKS.require(request.checks))
        _require(request.checks_passed in passed, "its checks don't add up")
    if request.roll:
        _check_roll(view, request.roll)
    else:
        _require(request.stage not in (Stage.BUILDING, Stage.BOTCHED), "its roll is missing")


def _check_terms(view: Viewpoint, terms: Terms) -> None:
    _vet(terms)
    _require(terms.manner in ("", *view.rules.checks.MANNERS), "its manner is unknown")
    if terms.difficulty is not None:
        view.rules.checks.read_difficulty(str(terms.difficulty))


def _check_roll(view: Viewpoint, roll: Roll) -> None:
    _require(roll.dice and roll.check.parts, "a roll has no dice or no score")
    _require(roll.trait in view.rules.checks.TRAITS, "a roll's trait is unknown")
    _require(all(1 <= die.face <= die.sides <= 100 for die in roll.dice), "a die is impossible")
    _vet(roll, roll.check, *roll.check.parts)


def _check_encounter(view: Viewpoint) -> None:
    encounter = view.encounter
    bearers = {*(who.id for who in view.living), *(foe.id for foe in encounter.foes)}
    _unique("group", (batch[0].batch for batch in arrivals.batches(encounter.reserves)))
    waiting = {foe.group for foe in encounter.reserves} - {None}
    _require(
        waiting.isdisjoint(foe.group for foe in encounter.foes), "a group has only half arrived"
    )
    for foe in (*encounter.foes, *encounter.reserves):
        with _at(quote(foe.name)):
            _vet(foe)
            _require(foe.group is not None or foe.part, "it has no group")
    for effect in encounter.effects:
        _require(effect.bearer in bearers, f"nobody bears the effect {quote(effect.name)}")
    for count in Counter(effect.bearer for effect in encounter.effects).values():
        limits.EFFECTS.require(count)
    _vet(encounter, *encounter.effects)
    limits.COMBATANTS.require(flow.headcount(view))
    if encounter.turns:
        _check_turns(view, encounter.turns)


def _check_turns(view: Viewpoint, turns: Turns) -> None:
    groups = {foe.group for foe in view.encounter.foes} - {None}
    living = {who.id for who in view.living}
    seated = [seat.id for seat in turns.seats]
    _unique("seat", seated)
    _vet(turns, *turns.seats)
    _require(turns.round_length in times.CHART, "the Round length is off the time chart")
    _require(groups <= set(seated), "an NPC has no place in the turn order")
    _require(_one_of(turns.current, seated), "it is the turn of somebody who isn't there")
    for seat in turns.seats:
        _require(seat.id in (groups if seat.npc else living), "a seat in the turn order is empty")


def _vet(*records: Any) -> None:
    for record in filter(None, records):
        record.vet()
        part = getattr(record, "part", None)
        _require(not part or part.stored(), "its part has only what is usual; leave that out")


def _unique(what: str, ids: Iterable[object]) -> None:
    for one, count in Counter(ids).most_common(1):
        _require(count == 1, f"more than one {what} has the id {quote(str(one))}")


def _one_of(chosen: int | None, options: list[int]) -> bool:
    return chosen in options if options else chosen is None


def _require(condition: object, problem: str) -> None:
    if not condition:
        raise Refusal(f"{problem}.")


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal.sentence}") from None
