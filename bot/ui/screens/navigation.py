"""The pages that others lead back to. They are declared here, and drawn where they belong."""

from bot.rules.core import Viewpoint
from bot.ui.drawing.controls import Control
from bot.ui.drawing.messages import Binding, Button, Message

table = Control[[]]("table")
character_page = Control[[int]]("table.character")
fight_page = Control[...]("table.fight")
scene_page = Control[...]("prep.scene")
entry_page = Control[...]("entry")
prep_page = Control[[]]("prep")

TABLE = Button("Table", table())


def back(to: Binding) -> Button:
    return Button("Back", to)


def to_table(view: Viewpoint, *_: object) -> Message:
    return table.draw(view)


def to_character(view: Viewpoint, character: int, *_: object) -> Message:
    return character_page.draw(view, character)


def to_fight(view: Viewpoint, *_: object) -> Message:
    return fight_page.draw(view)


def to_prep(view: Viewpoint, *_: object) -> Message:
    return prep_page.draw(view)
