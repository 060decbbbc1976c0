"""Buttons, menus and forms, declared by name. A screen draws one, and the router runs it.

Posted messages hold these names, so none of them ever changes.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

from bot.rules.core import Move, Viewpoint
from bot.ui.drawing.messages import Binding, Form, Message

P = ParamSpec("P")
Page = TypeVar("Page", bound=Callable[..., Message])
Rule = Callable[Concatenate[Move, P], object]
MenuRule = Callable[Concatenate[Move, list[str], P], object]
FormRule = Callable[Concatenate[Move, dict[str, str], P], object]
Screen = Callable[Concatenate[Viewpoint, P], Message | Form]


class Picks(NamedTuple):
    """What the pressed message's menus have chosen, by the menu's name, and the one just used."""

    chosen: Mapping[str, list[str]]
    changed: str = ""

    def word(self, menu: "Control[...]", otherwise: str = "") -> str:
        return next(iter(self.chosen.get(menu.name, ())), otherwise)

    def number(self, menu: "Control[...]", otherwise: int = 0) -> int:
        return int(self.word(menu) or otherwise)


@dataclass
class Control(Generic[P]):
    """Call it with its arguments to bind it. With no rule or screen, an errand answers it."""

    name: str
    rule: Callable[..., object] | None = None
    screen: Callable[..., Message | Form] | None = None
    amends: bool = False
    """Its first argument is a roll, whose message it is on and brings up to date."""
    replaces: bool = False
    """What its move says takes the place of the public message that it is on."""
    rewinds: bool = False
    """The rule needs `Move.earlier`."""
    reads_menus: bool = False
    """Its first argument is the `Picks`. A private panel keeps its half-made choices there."""
    then: Callable[..., Message] | None = None
    """What its private panel shows after the move, given the control's arguments."""
    fresh: Callable[..., Message] | None = None
    """Likewise, the private panel to offer if the rule says that it is too late."""

    def __post_init__(self) -> None:
        assert self.name not in CONTROLS, self.name
        CONTROLS[self.name] = self

    def shows(self, screen: Page) -> Page:
        """Name the screen of a page that was declared ahead of it."""
        self.screen = screen
        return screen

    def draw(self, view: Viewpoint, *arguments: object) -> Message:
        assert self.screen
        drawn = self.screen(view, *arguments)
        assert isinstance(drawn, Message)
        return drawn

    def __call__(self, *arguments: P.args, **unsupported: P.kwargs) -> Binding:
        assert not unsupported
        return Binding(self.name, arguments)


CONTROLS: dict[str, Control[...]] = {}


def button(name: str, rule: Rule[P], **traits: Any) -> Control[P]:
    """A button that makes a move."""
    return Control(name, rule, **traits)


def page(name: str, screen: Screen[P]) -> Control[P]:
    """A button that only shows something."""
    return Control(name, screen=screen)


def menu(name: str, **traits: Any) -> Callable[[MenuRule[P]], Control[P]]:
    """A menu that makes a move with the values picked."""
    return lambda rule: Control(name, rule, **traits)


def form(name: str, screen: Screen[P], **traits: Any) -> Callable[[FormRule[P]], Control[P]]:
    """A button that opens a form, and the move that its answers make."""
    return lambda rule: Control(name, rule, screen, **traits)


def picker(name: str, screen: Screen[Concatenate[Picks, P]]) -> Control[P]:
    """A menu that only redraws its private panel."""
    return Control(name, screen=screen, reads_menus=True)


def opener(name: str, screen: Callable[..., Message | Form]) -> Control[...]:
    """A menu of ids that opens the picked one's page. Its last argument is the menu's number."""

    def opened(view: Viewpoint, picks: Picks, *arguments: object) -> Message | Form:
        return screen(view, *arguments[:-1], int(picks.chosen[name][0]))

    return Control(name, screen=opened, reads_menus=True)


def ids_in(answer: str) -> list[int]:
    """What a form's menu of several was left with."""
    return [int(one) for one in answer.split(",") if one]
