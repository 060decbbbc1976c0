"""Finding an entry, of the GM's own or of the book. All of them are for GMs alone."""

from bot.rules.core import names
from bot.rules.core.names import Ref
from bot.rules.core.viewpoint import Viewpoint
from bot.rules.model import Sort, Template, Thing


def known(view: Viewpoint, *sorts: Sort) -> list[Template]:
    """The GM's own first, so that one of those stands in for its namesake in the book."""
    every = [*view.library.templates, *view.rules.foes.book()] if view.is_gm else []
    return [one for one in every if not sorts or one.sort in sorts]


def is_saved(view: Viewpoint, template: Template) -> bool:
    return any(one.id == template.id for one in view.library.templates)


def pick(view: Viewpoint, ref: Ref, *sorts: Sort) -> Template:
    view.require_gm("look up stat blocks")
    if isinstance(ref, str) and (found := called(view, ref, *sorts)):
        return found
    return names.pick(known(view, *sorts), ref, "There is no entry")


def called(view: Viewpoint, typed: str, *sorts: Sort) -> Template | None:
    """By its whole name, or its plural: anything else may be the name of something new."""
    candidates = known(view, *sorts)
    if found := names.whole(names.matching(candidates, typed), typed):
        return found
    return next(
        (one for one in candidates if names.fold(f"{one.name}s") == names.fold(typed)), None
    )


def item_called(view: Viewpoint, name: str) -> Thing | None:
    saved = view.library.templates if view.is_gm else ()
    wanted = names.fold(name)
    return next((one.thing for one in saved if one.thing and names.fold(one.name) == wanted), None)
