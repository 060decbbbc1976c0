"""What a generated campaign has saved: entries, prepared encounters, recipes and favourites."""

from dataclasses import dataclass
from itertools import cycle, islice

from bot.rules.basics import limits
from bot.rules.kitbash import recipes
from bot.rules.model import Panel, Request, Sort, Terms
from bot.rules.prep import saving, scenes
from bot.rules.rolls import habits

ACTIONS = {
    Sort.NPC: "Bite: score 5, attacks body, effect 2\nHowl: score 4, against spirit - they flee",
    Sort.OBSTACLE: "Climb: difficulty 6, strength\nFind a path: difficulty 9, deduction",
}
GROUPS_IN_AN_ENCOUNTER = 3


@dataclass(frozen=True)
class Size:
    entries: int
    encounters: int
    recipes: int
    favourites: int  # of each character


MODEST = Size(9, 3, 3, 2)
FULL = Size(limits.TEMPLATES.most, limits.SCENES.most, limits.RECIPES.most, limits.FAVOURITES.most)


def stock(move, size, name):
    """`name` makes up a new one each time."""
    sorts = islice(cycle(move.rules.foes.SORTS), size.entries)
    saved = [_save_entry(move, sort, name) for sort in sorts]
    cast = cycle(one for one in saved if not one.thing)
    for _ in range(size.encounters):
        _prepare_encounter(move, islice(cast, GROUPS_IN_AN_ENCOUNTER), name)
    for who in islice(cycle(move.party), size.recipes):
        difficulty, approach = move.rules.checks.DIFFICULTIES[1], move.rules.checks.BUILD_APPROACH
        built = Request(move.new_id(), name(), who.id, name(), approach, difficulty, base_step=3)
        recipes.remember(move, built, ())
    for who in move.living:
        panel = Panel(0, who.player, who.id, move.rules.checks.usual_approach(who), _easy(move))
        for _ in range(size.favourites):
            habits.keep_favourites(move, panel, name(), ())


def _easy(move):
    return Terms(move.rules.checks.DIFFICULTIES[0])


def _prose(name, count):
    return " ".join(name() for _ in range(count)).capitalize() + "."


def _save_entry(move, sort, name):
    draft = saving.draft(move, sort, 0)
    answers = {key: blank.value for key, blank in saving.blanks(move, draft).items()}
    answers |= {"name": name().title(), "description": _prose(name, 5)}
    if "actions" in answers:
        answers |= {"actions": ACTIONS[sort], "notes": f"Round 2: {_prose(name, 4)}"}
    return saving.save(move, draft, answers, as_copy=True)


def _prepare_encounter(move, cast, name):
    title, loot, scraps = name().title(), f"40 gold\n{name()}", f"2x {name()}"
    scenes.write(move, 0, title, _prose(name, 12), loot, scraps)
    for arrives, entry in enumerate(cast, start=1):
        scenes.add(move, title, entry.name, 2 if entry.sort is Sort.NPC else 1, arrives=arrives)
