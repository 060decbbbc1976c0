"""Character sheets, the roster, and the forms that make and rename a character."""

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.text import escape, listing, mention, story_points
from bot.rules.campaign import characters
from bot.rules.core import Event, Move, Ref, Viewpoint
from bot.rules.turns import effects
from bot.ui.drawing.controls import form, page
from bot.ui.drawing.messages import Button, Field, Form, Message, Style, paged, panel
from bot.ui.screens import things
from bot.ui.screens.games import screens_of


def _new_form(view: Viewpoint, dead: int) -> Form:
    if dead:
        characters.replaceable(view, dead)
    return Form(
        "New character", new_character(dead), [Field("name", "Name", longest=limits.NAME.most)]
    )


@form("character.new", _new_form)
def new_character(move: Move, answers: dict[str, str], dead: int) -> None:
    player = characters.replaceable(move, dead).player if dead else None
    characters.create(move, answers["name"], player)


def _notes_form(view: Viewpoint, character: int) -> Form:
    who = view.controlled(character)
    fields = [
        Field("name", "Name", who.name, longest=limits.NAME.most),
        Field("notes", "Notes", who.note, longest=limits.NOTE.most, required=False),
    ]
    return Form("Name and notes", _edit_notes(character), fields)


@form("character.notes", _notes_form)
def _edit_notes(move: Move, answers: dict[str, str], character: int) -> None:
    characters.edit(move, character, answers["name"], answers.get("notes", ""))


def equip_step(view: Viewpoint, event: Event) -> Message:
    game = screens_of(view)
    buttons = game.sheet_buttons(view, view.anyone(event.subject))
    return Message([f"{event.text}\n-# {game.welcome}", buttons])


def death_step(view: Viewpoint, event: Event) -> Message:
    again = Button("New character", new_character(event.subject), Style.MAIN)
    return Message([event.text, [again, *things.loot_button(view)]])


def sheet(view: Viewpoint, character: Ref | None = None, at: int = 0) -> Message:
    who = view.controlled(None) if character is None else view.anyone(character)
    game = screens_of(view)
    status = [
        mention(who.player),
        story_points(view.points_of(who.player)),
        game.sheet_summary(view, who),
        *(["crafts magic"] if who.crafts_magic else []),
        *(view.rules.turns.condition(view, who) if who.alive else [who.status.value]),
        *filter(None, [listing(effects.described(view, who.id), room=300)]),
    ]
    rows = [*game.sheet_lines(view, who), *([f"\n{escape(who.note)}"] if who.note else [])]
    buttons = [*game.sheet_buttons(view, who), Button("Name and notes", _edit_notes(who.id))]
    editable = view.controls(who) and who.alive
    return panel(
        escape(who.name),
        " · ".join(status),
        *paged(rows, at, lambda to: _sheet_page(who.id, to)),
        *([buttons, *game.under_sheet(view, who)] if editable else []),
    )


def shared_sheet(view: Viewpoint, character: Ref | None) -> Message:
    return replace(sheet(view.public(), character or view.controlled(None).id), private=False)


_sheet_page = page("sheet", sheet)


def roster(view: Viewpoint, at: int = 0) -> Message:
    active = {who.id for who in view.party}
    rows = [
        f"{who} · {mention(who.player)} · "
        + (screens_of(view).sheet_summary(view, who) if who.alive else who.status.value)
        + "".join(f" · {note}" for note in view.rules.turns.condition(view, who) if who.alive)
        + (" · in reserve" if who.alive and who.id not in active else "")
        for who in sorted(view.game.characters, key=lambda who: not who.alive)
    ]
    nobody = ["Nobody yet. Make one with `/character create`."]
    return panel("Characters", "", *paged(rows or nobody, at, _roster_page))


_roster_page = page("roster", roster)


def story_point_list(view: Viewpoint, at: int = 0) -> Message:
    rows = [f"{mention(one.id)} {story_points(one.points)}" for one in view.game.players]
    nobody = ["Nobody plays here yet. Points come with a first `/character create`."]
    return panel("Story Points", "", *paged(rows or nobody, at, _points_page))


_points_page = page("points", story_point_list)
