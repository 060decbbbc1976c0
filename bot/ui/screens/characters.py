"""Character sheets, the roster, and the forms that make and rename a character."""

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import above, escape, listing, mention, story_points
from bot.rules.campaign import characters, quick_start
from bot.rules.core import Event, Move, Ref, Viewpoint
from bot.rules.model import Character
from bot.rules.turns import effects
from bot.ui.drawing.controls import button, form, page
from bot.ui.drawing.messages import (
    Button,
    Field,
    Form,
    Message,
    Style,
    in_rows,
    packed,
    paged,
    panel,
)
from bot.ui.screens import thing_page, things
from bot.ui.screens.games import screens_of
from bot.ui.screens.navigation import TABLE, to_character, to_table


def _new_form(view: Viewpoint, dead: int) -> Form:
    if dead:
        characters.replaceable(view, dead)
    return Form(
        "New character", new_character(dead), [Field("name", "Name", longest=limits.NAME.most)]
    )


@form("character.new", _new_form, then=to_table)
def new_character(move: Move, answers: dict[str, str], dead: int) -> None:
    player = characters.replaceable(move, dead).player if dead else None
    characters.create(move, answers["name"], player)


def _notes_form(view: Viewpoint, character: int) -> Form:
    who = view.controlled(character)
    fields = [
        Field("name", "Name", who.name, longest=limits.NAME.most),
        Field(
            "notes",
            "Notes",
            who.note,
            "Anyone at the table can read them.",
            longest=limits.NOTE.most,
            required=False,
        ),
        Field(
            "portrait",
            "Portrait",
            who.portrait,
            "A link to a picture.",
            "https://…",
            limits.LINK.most,
            required=False,
        ),
    ]
    return Form("Name and notes", _edit_notes(character), fields)


@form("character.notes", _notes_form, then=lambda view, character: sheet(view, character))
def _edit_notes(move: Move, answers: dict[str, str], character: int) -> None:
    characters.edit(
        move, character, answers["name"], answers.get("notes", ""), portrait=answers.get("portrait")
    )


_quick_start = button("character.quick", quick_start.roll, replaces=True, then=to_character)


def quick_start_button(view: Viewpoint, who: Character) -> list[Button]:
    label, style = ("Reroll", Style.PLAIN) if who.pack else ("Quick start", Style.GO)
    offered = quick_start.is_on_offer(view, who)
    return [Button(label, _quick_start(who.id, who.pack), style, "🎲")] if offered else []


def equip_step(view: Viewpoint, event: Event) -> Message:
    game, who = screens_of(view), view.anyone(event.subject)
    by_hand = [] if who.pack else game.sheet_buttons(view, who)
    buttons = [*quick_start_button(view, who), *by_hand, TABLE]
    return Message([above(event.text, "" if who.pack else game.welcome), *in_rows(buttons)])


def death_step(view: Viewpoint, event: Event) -> Message:
    again = Button("New character", new_character(event.subject), Style.MAIN)
    return Message([event.text, [again, *things.loot_button(view)]])


def status_of(view: Viewpoint, who: Character) -> str:
    status = [
        mention(who.player),
        story_points(view.points_of(who.player)),
        screens_of(view).sheet_summary(view, who),
        *(["crafts magic"] if who.crafts_magic else []),
        *(view.rules.turns.condition(view, who) if who.alive else [who.status.value]),
        *filter(None, [listing(effects.described(view, who.id), room=300)]),
    ]
    return " · ".join(status)


def sheet(view: Viewpoint, character: Ref | None = None, at: int = 0) -> Message:
    who = view.controlled(None) if character is None else view.anyone(character)
    game = screens_of(view)
    rows = [*game.sheet_lines(view, who), *([f"\n{escape(who.note)}"] if who.note else [])]
    parts = paged(rows, at, lambda to: sheet_page(who.id, to))
    if view.controls(who) and who.alive:
        parts += [
            thing_page.things_menu(view, who),
            *game.under_sheet(view, who),
            [*thing_page.ready_buttons(view, who), *quick_start_button(view, who)],
            [*game.sheet_buttons(view, who), Button("Name and notes", _edit_notes(who.id))],
        ]
    way_back = [TABLE] if view.actor.id else []
    drawn = panel(escape(who.name), status_of(view, who), *packed([*parts, way_back]))
    return replace(drawn, picture=who.portrait)


def members_sheet(view: Viewpoint, user: int) -> Message:
    player = view.player(user)
    if player is None or player.active is None:
        raise Refusal(f"{mention(user)} has no character in this campaign.")
    return sheet(view, player.active)


def shared_sheet(view: Viewpoint, character: Ref | None) -> Message:
    return replace(sheet(view.public(), character or view.controlled(None).id), private=False)


sheet_page = page("sheet", sheet)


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
    return panel("Characters", "", *paged(rows or nobody, at, _roster_page), [TABLE])


_roster_page = page("roster", roster)


def story_point_list(view: Viewpoint, at: int = 0) -> Message:
    rows = [f"{mention(one.id)} {story_points(one.points)}" for one in view.game.players]
    nobody = ["Nobody plays here yet. Points come with a first `/character create`."]
    return panel("Story Points", "", *paged(rows or nobody, at, _points_page), [TABLE])


_points_page = page("points", story_point_list)
