"""Messages and forms as plain values, so that they are cheap to make and to compare."""

import re
from collections.abc import Callable, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.basics.text import shorten

PLAIN_BUDGET: Final = 2000
LINK_ROOM: Final = 120
CARD_BUDGET: Final = 4000
MENU_OPTIONS: Final = 25
_ROW: Final = 5
PAGE_BUDGET: Final = 2600
"""Leaves a card room for its heading and notes, even if each of their characters is escaped."""


class Binding(Struct, frozen=True):
    """What a button, menu or form does: a control's name, and its arguments."""

    control: str
    arguments: tuple[object, ...] = ()


class Style(IntEnum):
    MAIN = 1
    PLAIN = 2
    GO = 3
    DANGER = 4


class Accent(IntEnum):
    """The stripe down a card's side. Its heading always says the same in words."""

    WAITING = 0xF0B232
    UNDER_WAY = 0x5865F2
    READY = 0x23A55A
    HARM = 0xDA373C
    QUIET = 0x80848E


class Button(Struct, frozen=True):
    label: str
    binding: Binding
    style: Style = Style.PLAIN
    emoji: str = ""


class Option(Struct, frozen=True):
    label: str
    value: object
    hint: str = ""
    chosen: bool = False


class Menu(Struct, frozen=True):
    placeholder: str
    binding: Binding
    options: Sequence[Option]
    several: bool = False


Row = Sequence[Button] | Menu
Block = str | Row


class Attachment(Struct, frozen=True):
    name: str
    content: bytes

    @classmethod
    def named(cls, title: str, ending: str, content: bytes) -> "Attachment":
        words = re.findall(r"[a-z0-9]+", title.lower()) or ["kitbash"]
        return cls("-".join(words) + ending, content)


class Message(Struct, frozen=True):
    """With an accent it is a card. Only a plain one may ping: a card's notification is blank."""

    parts: Sequence[Block]
    accent: Accent | None = None
    private: bool = False
    pings: Sequence[int] = ()
    role_pings: Sequence[int] = ()
    card: int = 0
    """The card that it is. A private one is a copy, to act on from a panel."""
    points_to: int = 0
    """A card, to which a link is added once it is known where that is."""
    pinned: bool = False
    picture: str = ""
    file: Attachment | None = None
    typed: Sequence[tuple[str, str]] = ()
    """What was typed into a refused form, by key, so that the form can open with it again."""

    def warning(self, sentence: str) -> "Message":
        """The same, below the reason why it is shown again."""
        return self.under(f"⚠️ {sentence}")

    def under(self, notice: str) -> "Message":
        return replace(self, parts=[notice, *self.parts])

    def with_row(self, *buttons: Button) -> "Message":
        return replace(self, parts=packed([*self.parts, buttons]))

    @property
    def length(self) -> int:
        return sum(len(part) + 1 for part in self.parts if isinstance(part, str))

    def linked(self, link: str) -> "Message":
        return replace(self, parts=[*self.parts, f"-# [Go to the card]({link})"], points_to=0)

    @property
    def bindings(self) -> list[Binding]:
        rows = [
            [row] if isinstance(row, Menu) else row
            for row in self.parts
            if not isinstance(row, str)
        ]
        return [control.binding for row in rows for control in row]


class Field(Struct, frozen=True):
    key: str
    """What its answer goes by. Unlike the label, it never changes."""
    label: str
    value: str = ""
    hint: str = ""
    example: str = ""
    longest: int = 100
    required: bool = True
    options: Sequence[Option] = ()
    several: bool = False
    draft: str | None = None
    """What was typed before a refusal, to open with in place of the value."""

    @property
    def standing(self) -> str:
        """Its answer if it is left alone."""
        return self.value or ",".join(str(one.value) for one in self.options if one.chosen)


class Form(Struct, frozen=True):
    title: str
    binding: Binding
    fields: Sequence[Field]


def private(*parts: Block) -> Message:
    return Message(parts, private=True)


def card(accent: Accent, title: str, status: str, *parts: Block) -> Message:
    """Every card opens alike: a title, and a line of small print on where things stand."""
    heading = f"### {title}\n-# {status}" if status else f"### {title}"
    return Message((heading, *parts), accent)


def panel(title: str, status: str, *parts: Block) -> Message:
    """A card for one person's eyes."""
    return Message(card(Accent.QUIET, title, status, *parts).parts, Accent.QUIET, private=True)


def choice(label: str, binding: Binding, chosen: bool) -> Button:
    """One of a row of alternatives. The tick keeps the choice from resting on colour alone."""
    return Button(label, binding, Style.MAIN, "✅") if chosen else Button(label, binding)


def in_rows(buttons: Sequence[Button]) -> list[Block]:
    """As few as they need, and evenly, so that no button is left on a row by itself."""
    count = -(-len(buttons) // _ROW)
    ends = [-(-len(buttons) * row // count) for row in range(1, count + 1)]
    return [buttons[start:end] for start, end in pairwise([0, *ends])]


def packed(blocks: Sequence[Block]) -> list[Block]:
    """With neighbouring buttons in as few rows as they need, and each button only once."""
    found: list[Block] = []
    seen: set[Binding] = set()
    for block in blocks:
        if isinstance(block, str | Menu):
            found += [block] if (block.options if isinstance(block, Menu) else block) else []
            continue
        buttons = [button for button in block if button.binding not in seen]
        seen.update(button.binding for button in buttons)
        if found and not isinstance(last := found[-1], str | Menu):
            buttons[:0] = last
            found.pop()
        found += in_rows(buttons)
    return found


def first_and_chosen(options: Sequence[Option], count: int) -> list[Option]:
    return [one for place, one in enumerate(options) if place < count or one.chosen]


def stacked(
    placeholder: str, bind: Callable[[int], Binding], options: Sequence[Option]
) -> list[Menu]:
    """As many menus as the options need. `bind` is given each one's number."""
    starts = range(0, len(options), MENU_OPTIONS)
    chunks = [options[start : start + MENU_OPTIONS] for start in starts]
    return [
        Menu(
            placeholder + f" ({start + 1}–{start + len(some)})" * bool(chunks[1:]),
            bind(number),
            some,
        )
        for number, (start, some) in enumerate(zip(starts, chunks, strict=True))
    ]


def bar(share: float) -> str:
    """Ten blocks, of which at least one is filled."""
    return ("█" * max(1, round(share * 10))).ljust(10, "░")


def lines(*texts: str | None) -> str:
    return "\n".join(filter(None, texts))


def fit(texts: Sequence[str], budget: int, rest: str = "") -> str:
    """As many lines as there is room for, and then a count of the others."""
    first, *others = paginate(texts, budget - 80)
    left_out = sum(map(len, others))
    return lines(*first, f"-# …and {left_out:,} more{rest}" if left_out else None)


def paginate(texts: Sequence[str], budget: int = PAGE_BUDGET) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    room = budget
    for text in texts:
        if len(text) >= room and pages[-1]:
            pages.append([])
            room = budget
        pages[-1].append(shorten(text, budget - 1))
        room -= len(text) + 1
    return pages


def paged(
    texts: Sequence[str], page: int, turn_to: Callable[[int], Binding], budget: int = PAGE_BUDGET
) -> list[Block]:
    pages = paginate(texts, budget)
    page = min(page, len(pages) - 1)
    return [lines(*pages[page]), *page_turner(page, len(pages), turn_to)]


def page_turner(page: int, count: int, turn_to: Callable[[int], Binding]) -> list[Block]:
    if count <= 1:
        return []
    steps = (("Previous", page - 1), ("Next", page + 1))
    buttons = [Button(label, turn_to(to)) for label, to in steps if 0 <= to < count]
    return [f"-# Page {page + 1} of {count}", buttons]
