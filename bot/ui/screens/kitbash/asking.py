"""The form that asks for a kitbash, for the first time or again."""

from collections.abc import Collection

from bot.rules.basics import limits
from bot.rules.basics.text import listing, shorten
from bot.rules.core import Event, Move, Viewpoint
from bot.rules.kitbash import bans, builds, recipes, requests
from bot.rules.model import Character
from bot.ui.drawing.controls import form, ids_in, opener
from bot.ui.drawing.messages import MENU_OPTIONS, Button, Field, Form, Menu, Message, Option
from bot.ui.screens import pickers
from bot.ui.screens.navigation import to_character


def scrap_options(view: Viewpoint, who: Character, chosen: Collection[int] = ()) -> list[Option]:
    """What lies about comes first, and then what they would miss least."""
    carried = reversed(pickers.likeliest_first(view, who, who.things))
    ground = pickers.thing_options(
        [t for t in view.game.ground if not t.coins], lambda _: "on the ground", chosen
    )
    own = pickers.thing_options(
        [t for t in carried if not t.coins], pickers.describer(view, who.things), chosen
    )
    listed = [*ground[: max(MENU_OPTIONS - len(own), MENU_OPTIONS // 2)], *own][:MENU_OPTIONS]
    unlisted = [one for one in (*ground, *own) if one.chosen and one not in listed]
    return [*unlisted, *sorted(listed, key=lambda one: bool(unlisted) and not one.chosen)][
        :MENU_OPTIONS
    ]


def _form(view: Viewpoint, character: int, recipe: int) -> Form:
    who = view.character(character or None)
    old = next((one for one in view.game.recipes if recipes.key_of(one) == recipe), None)
    if old:
        bans.require_unbanned(view, old.name)
    item, materials, purpose = (old.name, old.materials, old.purpose) if old else ("", "", "")
    picked = recipes.same_scraps(old, builds.scraps(view, who)) if old else []
    scraps, most = scrap_options(view, who, picked), limits.NOTE.most
    fields = [
        Field("item", "Item", item, "What do you rig?", "Grappling hook", limits.NAME.most),
        Field(
            "materials",
            "Materials",
            materials,
            f"Last time it used up {shorten(listing(old.used_up), 70)}."
            if old and old.used_up
            else "From what?",
            "Bent daggers and a belt",
            most,
            not scraps,
        ),
        Field(
            "use_up",
            "Use up",
            hint="These are gone once the work starts.",
            required=False,
            options=scraps,
            several=True,
        ),
        Field("purpose", "For", purpose, example="Scaling the tower", longest=most, required=False),
        Field("magical", "Magic", required=False, options=[Option("It is magical", "yes")]),
    ]
    lacking = {"use_up": not scraps, "magical": not who.crafts_magic}
    shown = [field for field in fields if not lacking.get(field.key)]
    return Form(f"{who.name} kitbashes", ask(who.id, recipe), shown)


@form("kb.ask", _form, then=to_character)
def ask(move: Move, answers: dict[str, str], character: int, recipe: int) -> None:
    requests.request(
        move,
        answers["item"],
        answers["materials"],
        answers["purpose"],
        magical=bool(answers.get("magical")),
        consumes=ids_in(answers.get("use_up", "")),
        character=character,
    )


def rig_again(view: Viewpoint, kitbash: int) -> list[Button]:
    """For whoever presses it, once that kitbash is gone."""
    if all(one.id != kitbash for one in view.game.recipes):
        return []
    again = [one for one in recipes.repeatable(view) if one.id == kitbash]
    return [Button("Rig it again", ask(0, recipes.key_of(one)), emoji="🔧") for one in again]


def rig_again_step(view: Viewpoint, event: Event) -> Message:
    return Message([event.text, rig_again(view, event.subject)])


def recipe_menu(view: Viewpoint) -> Menu:
    options = [
        Option(one.name, recipes.key_of(one), requests.describe_terms(view, one))
        for one in recipes.repeatable(view)
    ]
    return Menu("Rig something again…", _again(0, 0), options if view.active_character() else [])


_again = opener("kb.again", _form)
