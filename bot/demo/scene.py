"""The opening scene, played through the real commands and printed as it goes."""

import re
import sys
from collections.abc import Awaitable, Mapping
from typing import Any

import click

from bot.demo.openings import OPENINGS
from bot.demo.people import Person, Reply, Shown, buttons_of, text_of

_STAND_INS = {"→": "->", "−": "-", "×": "x", "·": "|", "…": "...", "▶": ">", "│": "|", "┆": ":"}


class Narrator:
    def __init__(self, names: Mapping[int, str]) -> None:
        self._names = names

    async def run(self, who: Person, command: str, **options: Any) -> Reply:
        typed = "".join(f" {name}:{value}" for name, value in options.items())
        return await self._tell(who, f"types /{command}{typed}", who.run(command, **options))

    async def press(self, who: Person, shown: Shown, label: str) -> Reply:
        return await self._tell(who, f"presses [{label}]", who.press(shown, label))

    async def pack(self, who: Person, welcome: Reply, button: str, things: str) -> Reply:
        form = await who.press(welcome, button)
        deed = f"presses [{button}] and pastes a list"
        return await self._tell(who, deed, who.fill(form, {"Things": things}))

    async def _tell(self, who: Person, deed: str, answer: Awaitable[Reply]) -> Reply:
        reply = await answer
        click.secho(f"\n{who.member.name} {deed}", bold=True)
        for message in reply.messages:
            buttons = " ".join(f"[{label}]" for label in buttons_of(message))
            for line in filter(None, [*self._unmarked(text_of(message)).splitlines(), buttons]):
                click.echo(_printable(f"  {'┆' if message.ephemeral else '│'} {line}"))
        return reply

    def _unmarked(self, markdown: str) -> str:
        text = re.sub(r"<@(\d+)>", lambda mention: f"@{self._names[int(mention[1])]}", markdown)
        return re.sub(r"\\(.)|\*\*|`|^(?:###|-#) ", r"\1", text, flags=re.MULTILINE)


def _printable(line: str) -> str:
    """A symbol that the console lacks gets a stand-in, or is dropped if it only decorates."""

    def fitted(found: re.Match[str]) -> str:
        symbol, gap = found.groups()
        if symbol.encode(sys.stdout.encoding or "utf-8", "ignore"):
            return found[0]
        return _STAND_INS[symbol] + gap if symbol in _STAND_INS else ""

    return re.sub(r"([^ -~])( *)", fitted, line)


async def play(game: str, gwen: Person, ada: Person, bo: Person) -> None:
    opening = OPENINGS[game]
    tell = Narrator({one.member.id: one.member.name for one in (gwen, ada, bo)})
    await tell.run(gwen, "campaign start", name="The Drowned Tower", ruleset=game)
    for who, name, bag in ((ada, "Mira", opening.miras_bag), (bo, "Tobin", opening.tobins_bag)):
        welcome = await tell.run(who, "character create", name=name)
        await tell.pack(who, welcome, opening.bag_button, bag)

    hook = await tell.run(
        ada,
        "kitbash request",
        item="Grappling hook",
        materials="a bent dagger and some old belts",
        purpose="scaling the tower",
        consumes="dagger, old belts",
    )
    await tell.press(gwen, hook, "2 uses")
    await tell.press(gwen, hook, "Approve")
    await tell.press(ada, hook, "Roll")
    await tell.press(ada, hook, "Work until done")
    for reason, options in (
        ("climbing the wall", opening.climb),
        ("swinging to the window", opening.swing),
    ):
        await tell.run(ada, opening.roll_command, **options, using="Grappling hook", reason=reason)

    await tell.run(gwen, "initiative add", name="Eel", count=2, **opening.eels)
    first_turn = await tell.run(gwen, "initiative start")
    await tell.press(ada, first_turn, "End turn")
    await tell.run(gwen, "initiative end")
    await tell.run(bo, "kitbash request", item="Raft", materials="a door and four empty barrels")
