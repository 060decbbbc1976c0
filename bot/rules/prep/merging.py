"""Adding a file's entries and encounters to the GM's own. Nothing that is there is replaced."""

from collections.abc import Mapping, Sequence
from itertools import chain, count
from typing import TypeVar

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import listing
from bot.rules.core import Move, names
from bot.rules.model import Library, Scene, Template
from bot.rules.prep import saving, scenes

N = TypeVar("N", Template, Scene)


def merge(move: Move, ruleset: str, library: Library) -> None:
    scenes.every(move)
    if ruleset != move.rules.key:
        raise Refusal(f"That file is for another game, and this campaign plays {move.rules.title}.")
    before, here = move.library, {one.id: one for one in move.rules.foes.book()}
    for template in library.templates:
        here[template.id] = _as_kept(move, template, move.library.templates)
        saving.keep(move, here[template.id])
    for scene in library.scenes:
        placings = tuple(
            replace(one, id=move.new_id(), template=_relinked(one.template, here))
            for one in scene.placings
        )
        lists = [scenes.read_list(move, lines) for lines in (scene.loot, scene.scraps)]
        whole = replace(scene, placings=placings, loot=lists[0], scraps=lists[1])
        scenes.keep(move, _as_kept(move, whole, move.library.scenes))
    added = [
        *move.library.templates[len(before.templates) :],
        *move.library.scenes[len(before.scenes) :],
    ]
    if not added:
        raise Refusal("You have all that is in that file already, so nothing was added.")
    move.confide(f"✅ Added: {listing(added)}. `/prep show` has them.")


def _relinked(template: Template, here: Mapping[int, Template]) -> Template:
    """An encounter follows the entry that it was made with, unless its copy had been changed."""
    entry = here.get(template.id)
    return entry if entry and _content(entry) == _content(template) else replace(template, id=0)


def _as_kept(move: Move, new: N, kept: Sequence[N]) -> N:
    """The twin that is there already, or else the new one under a name that is free."""
    taken = {names.fold(one.name): one for one in kept}
    stem = new.name[: limits.NAME.most - 6].rstrip()
    for name in chain([new.name], (f"{stem} ({number})" for number in count(2))):
        if (namesake := taken.get(names.fold(name))) is None:
            break
        if _content(namesake) == _content(new):
            return namesake
    return replace(new, id=move.new_id(), name=name)


def _content(record: Template | Scene) -> object:
    if isinstance(record, Scene):
        placed = [replace(one, id=0) for one in record.placings]
        return record.opening, record.loot, record.scraps, placed
    return replace(record, id=0, name="")
