"""An entry of the book or of the GM's own: its page, and the form that makes one."""

from collections.abc import Sequence
from functools import partial

from bot.rules.basics import limits
from bot.rules.basics.text import escape, shorten
from bot.rules.core import Move, NextStep, Viewpoint, templates
from bot.rules.model import Foe, Sort, Template
from bot.rules.prep import saving
from bot.ui.drawing.controls import form, page
from bot.ui.drawing.messages import (
    Binding,
    Button,
    Field,
    Form,
    Message,
    Option,
    lines,
    paged,
    paginate,
    panel,
)
from bot.ui.screens.navigation import TABLE, back, entry_page

_GLANCE_BUDGET = 380
_WHOLE_BUDGET = 680


def options(view: Viewpoint, sort: Sort) -> list[Option]:
    """The GM's own come first, the latest of them on top."""
    known = templates.known(view, sort)
    own = [one for one in reversed(known) if templates.is_saved(view, one)]
    book = sorted(
        (one for one in known if not templates.is_saved(view, one)), key=lambda one: one.name
    )
    return [
        *(
            Option(one.name, one.id, " · ".join(filter(None, ["Yours", shorten(one.note, 50)])))
            for one in own
        ),
        *(Option(one.name, one.id) for one in book),
    ]


def form_for(view: Viewpoint, draft: Template, binding: Binding) -> Form:
    fields = [
        Field(
            key,
            blank.label,
            "" if blank.choices else blank.value,
            blank.hint,
            blank.example,
            blank.longest,
            required=bool(blank.choices),
            options=[Option(one, one, chosen=one == blank.value) for one in blank.choices],
        )
        for key, blank in saving.blanks(view, draft).items()
    ]
    seen = "For your eyes." if draft.sort is Sort.NPC else "The players see it."
    return Form(
        draft.name or f"A new {view.rules.foes.SORTS[draft.sort]}",
        binding,
        [
            Field("name", "Name", draft.name, longest=limits.NAME.most),
            *fields,
            Field(
                "description",
                "Description",
                draft.note,
                seen,
                longest=limits.NOTE.most,
                required=False,
            ),
        ],
    )


def _saving_form(view: Viewpoint, sort: str, original: int, as_copy: bool) -> Form:
    return form_for(view, saving.draft(view, sort, original), save(sort, original, as_copy))


@form("entry.save", _saving_form)
def save(move: Move, answers: dict[str, str], sort: str, original: int, as_copy: bool) -> None:
    saved = saving.save(move, saving.draft(move, sort, original), answers, as_copy)
    move.prompt(NextStep.ENTRY, saved.id)


def stat_lines(view: Viewpoint, one: Template | Foe) -> list[str]:
    thing = one.thing if isinstance(one, Template) else None
    rows = (
        [", ".join(view.rules.gear.traits(thing))]
        if thing
        else view.rules.foes.stat_block(view, one)
    )
    return [row for row in (escape(one.note), *rows) if row]


def at_a_glance(
    view: Viewpoint, one: Template | Foe, rows: Sequence[str] = ()
) -> tuple[str, list[Button]]:
    """What leaves a phone room for the controls, and a button if there is more."""
    first, *rest = paginate(rows or stat_lines(view, one), _GLANCE_BUDGET)
    return lines(*first), [Button("Read all", _whole(one.id, 0))] if rest else []


def _whole_block(view: Viewpoint, id: int, at: int) -> Message:
    view.require_gm("see a stat block")
    foe = next((one for one in (*view.foes, *view.encounter.reserves) if one.id == id), None)
    one = foe or templates.pick(view, id)
    way_back = TABLE if foe else back(entry_page(id))
    turned = paged(stat_lines(view, one), at, partial(_whole, id), _WHOLE_BUDGET)
    return panel(escape(one.name), "", *turned).with_row(way_back)


_whole = page("entry.whole", _whole_block)
