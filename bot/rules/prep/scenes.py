"""Prepared encounters: making them, running them, and keeping what was never revealed."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal, TooLate
from bot.rules.basics.text import bold, escape, read_name, read_note
from bot.rules.core import (
    GMS,
    Given,
    Move,
    NextStep,
    Ref,
    Topic,
    Viewpoint,
    names,
    templates,
)
from bot.rules.model import Foe, Placing, Scene, Sort, Template, Thing, replacing, without
from bot.rules.things import gains, paste
from bot.rules.turns import adding, arrivals, flow

LEFTOVERS = "Never revealed"


def every(view: Viewpoint) -> tuple[Scene, ...]:
    view.require_gm("see or change what is prepared")
    return view.library.scenes


def pick(view: Viewpoint, ref: Ref) -> Scene:
    return names.pick(every(view), ref, "There is no prepared encounter")


def add(
    move: Move,
    encounter: str,
    name: str,
    count: int = 1,
    hidden: bool = False,
    arrives: int = 1,
    score: int | None = None,
    given: Given | None = None,
) -> None:
    """A name that no encounter has begins a new one. A saved item joins its loot."""
    scene = _called(move, encounter) or Scene(move.new_id(), read_name(encounter))
    entry = templates.called(move, name)
    if entry and entry.thing:
        add_loot(move, scene, entry.name, count)
    else:
        template = adding.described(move, name, score, given or {})
        include(move, scene, adding.placing(move, template, count, hidden, arrives))
    move.prompt(NextStep.PREPARED, scene.id)


def add_loot(move: Move, scene: Scene, item: str, count: int) -> None:
    line = f"{count}x " * (count != 1) + f'"{item}"'
    keep(move, replace(scene, loot=read_list(move, [*scene.loot, line])))


def include(move: Move, scene: Scene, placed: Placing) -> None:
    keep(move, replace(scene, placings=replacing(scene.placings, placed)))


def exclude(move: Move, encounter: int, placing: int) -> None:
    scene = pick(move, encounter)
    if all(one.id != placing for one in scene.placings):
        raise TooLate(0, "That was taken out already.")
    keep(move, replace(scene, placings=without(scene.placings, placing)))


def write(move: Move, encounter: int, name: str, opening: str, loot: str, scraps: str) -> None:
    """Set all that is words. With no `encounter`, this is a new one."""
    every(move)
    scene = pick(move, encounter) if encounter else Scene(move.new_id(), "")
    if (namesake := _called(move, name)) and namesake.id != scene.id:
        raise Refusal(f"{namesake} is prepared already. Give this one another name.")
    scene = replace(scene, name=read_name(name), opening=read_note(opening, limits.OPENING))
    lists = [read_list(move, typed.splitlines()) for typed in (loot, scraps)]
    keep(move, replace(scene, loot=lists[0], scraps=lists[1]))
    move.prompt(NextStep.PREPARED, scene.id)


def delete(move: Move, encounter: int) -> None:
    doomed = pick(move, encounter)
    move.update_library(scenes=without(move.library.scenes, encounter))
    move.confide(f"✅ {doomed} is deleted.")


def start(move: Move, ref: Ref) -> None:
    scene = pick(move, ref)
    if scene.id in move.encounter.scenes:
        raise Refusal(f"{scene} is under way. End this Encounter, and then it can be run again.")
    if not (scene.placings or scene.opening or scene.scraps or scene.loot):
        raise Refusal(f"{scene} is empty. `/prep show` opens it, to add something.")
    # A public reply would show the command as typed, with the encounter's name in it.
    move.say(Topic.STORY, f"{scene} begins.", audience=GMS)
    move.update_encounter(scenes=(*move.encounter.scenes, scene.id), begun=True)
    if scene.opening:
        move.say(Topic.STORY, f"📖 {escape(scene.opening)}")
    for placed in scene.placings:
        adding.place(move, placed, prepared=True)
    if scene.scraps:
        gains.scatter(move, things_on(move, scene.scraps), "Lying about")
    others = (one.id for one in every(move) if one.id in move.game.loot_due and one != scene)
    move.update(loot_due=(*others, scene.id))
    if scene.placings and not move.encounter.turns:
        flow.start(move)


def with_loot_due(view: Viewpoint, among: Collection[int]) -> list[Scene]:
    due = {*view.game.loot_due}.intersection(among) if view.is_gm else set()
    return [one for one in view.library.scenes if one.id in due and one.loot]


def hand_out_loot(move: Move, encounter: int) -> None:
    scene = pick(move, encounter)
    if not with_loot_due(move, [scene.id]):
        raise TooLate(0, "That loot has been handed out already, or its encounter was undone.")
    move.update(loot_due=tuple(one for one in move.game.loot_due if one != scene.id))
    gains.scatter(move, things_on(move, scene.loot))


def things_on(view: Viewpoint, lines: Sequence[str]) -> list[Thing]:
    return paste.read_list(view, "\n".join(lines), limits.GROUND) if lines else []


def shelve(move: Move, unrevealed: Sequence[Foe]) -> None:
    """Tell the GMs who left unseen, and keep any that no prepared encounter has."""
    for batch in arrivals.batches(unrevealed):
        first = batch[0]
        fate = (
            "It is still prepared" if first.prepared else f"**Prep** keeps it, in {bold(LEFTOVERS)}"
        )
        if not first.prepared:
            sort, name = (
                (Sort.NPC, first.group_name) if first.group else (Sort.OBSTACLE, first.name)
            )
            template = Template(0, name, sort, first.note, first.score, first.part)
            placed = Placing(first.id, template, len(batch), first.hidden, first.arrives or 1)
            shelf = _called(move, LEFTOVERS) or Scene(move.new_id(), LEFTOVERS)
            if move.allows(include, shelf, placed):
                include(move, shelf, placed)
            else:
                fate = "**Prep** is too full to keep it; `/undo` brings it back"
        move.say(Topic.TURNS, f"Never revealed: {arrivals.counted(batch)}. {fate}.", audience=GMS)


def _called(view: Viewpoint, typed: str) -> Scene | None:
    """By its whole name: the start of one may be the name of another."""
    return names.whole(every(view), typed)


def keep(move: Move, scene: Scene) -> None:
    limits.PLACINGS.require(len(scene.placings), "Take one out first.")
    limits.COMBATANTS.require(sum(one.count for one in scene.placings), "Take some out first.")
    scenes = replacing(move.library.scenes, scene)
    limits.SCENES.require(len(scenes), "Delete one first, from `/prep show`.")
    move.update_library(scenes=scenes)


def read_list(view: Viewpoint, typed: Sequence[str]) -> tuple[str, ...]:
    lines = tuple(filter(None, map(read_note, typed)))
    limits.PREPARED_THINGS.require(len(lines), "Shorten the list.")
    limits.LIST.require(len("\n".join(lines)), "Shorten it.")
    things_on(view, lines)
    return lines
