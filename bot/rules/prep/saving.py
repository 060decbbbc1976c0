"""A GM's own NPCs, obstacles and items."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import read_name, read_note
from bot.rules.core import Move, Viewpoint, names, templates
from bot.rules.core.foe_rules import Blank
from bot.rules.model import Placing, Sort, Template, replacing, without
from bot.rules.things import entries, gains


def blanks(view: Viewpoint, template: Template) -> Mapping[str, Blank]:
    """The fields of its form, besides its name and description."""
    if template.sort is not Sort.ITEM:
        return view.rules.foes.blanks(view, template)
    gear = view.rules.gear
    traits = ", ".join(gear.traits(template.thing)) if template.thing else ""
    hint = "With commas between, as in a list's brackets."
    return {"traits": Blank("Traits", traits, hint, gear.TRAITS_EXAMPLE)}


def draft(view: Viewpoint, sort: str, original: int) -> Template:
    """What a form opens with: a blank, or an entry to edit or copy."""
    view.require_gm("save an entry")
    if Sort(sort) not in view.rules.foes.SORTS:
        raise Refusal(f"{view.rules.title} has no such entries.")
    return templates.pick(view, original) if original else Template(0, "", Sort(sort))


def save(move: Move, start: Template, answers: Mapping[str, str], as_copy: bool) -> Template:
    name, note = read_name(answers["name"]), read_note(answers["description"])
    id = start.id if templates.is_saved(move, start) and not as_copy else move.new_id()
    saved = replace(start, id=id, name=name, note=note)
    if saved.sort is Sort.ITEM:
        design = {**entries.read_traits(move, answers["traits"]), "name": name, "note": note}
        saved = replace(saved, thing=move.rules.gear.design(move, design))
    else:
        saved = move.rules.foes.filled_in(move, saved, answers)
    keep(move, saved)
    shadows = any(names.fold(one.name) == names.fold(name) for one in move.rules.foes.book())
    move.confide(f"✅ {saved} is saved." + " When you type its name, you now get yours." * shadows)
    return saved


def keep(move: Move, saved: Template) -> None:
    """The prepared encounters that have it follow an edit."""
    others = without(move.library.templates, saved.id)
    if any(names.fold(one.name) == names.fold(saved.name) for one in others):
        raise Refusal(f"You have saved {saved} already. Give this one another name.")
    limits.TEMPLATES.require(len(others) + 1, "Delete one first, from `/lookup`.")

    def updated(placed: Placing) -> Placing:
        return replace(placed, template=saved) if placed.template.id == saved.id else placed

    move.update_library(
        templates=replacing(move.library.templates, saved),
        scenes=tuple(
            replace(scene, placings=tuple(map(updated, scene.placings)))
            for scene in move.library.scenes
        ),
    )


def delete(move: Move, entry: int) -> None:
    doomed = templates.pick(move, entry)
    move.update_library(templates=without(move.library.templates, entry))
    move.confide(f"✅ {doomed} is deleted.")


def put_on_ground(move: Move, entry: int) -> None:
    thing = templates.pick(move, entry, Sort.ITEM).thing
    assert thing
    gains.scatter(move, [thing])
