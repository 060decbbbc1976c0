"""The opening scene, played through the real commands and printed as it goes."""

import re
from collections.abc import Awaitable, Mapping
from typing import Any

import click

from bot.demo.people import Person, Reply, Shown, buttons_of, text_of

DICE = (4, 2, 7)
"""What the scene's dice show, so that it tells the same story each time. After it they are fair."""

MIRAS_BAG = "Kit:\n3x dagger\nold belts\n120 gold\nShit:\nbook of knots"
TOBINS_BAG = "Kit:\nlantern\nhatchet\ntwine\nwaterskin\nShit:\nsleep (spell, 2 pages)"


class Narrator:
    def __init__(self, names: Mapping[int, str]) -> None:
        self._names = names

    async def run(self, who: Person, command: str, **options: Any) -> Reply:
        typed = "".join(f" {name}:{value}" for name, value in options.items())
        return await self._tell(who, f"types /{command}{typed}", who.run(command, **options))

    async def press(self, who: Person, shown: Shown, label: str) -> Reply:
        return await self._tell(who, f"presses [{label}]", who.press(shown, label))

    async def pack(self, who: Person, welcome: Reply, things: str) -> Reply:
        form = await who.press(welcome, "Pack your bag")
        deed = "presses [Pack your bag] and pastes a list"
        return await self._tell(who, deed, who.fill(form, {"Things": things}))

    async def _tell(self, who: Person, deed: str, answer: Awaitable[Reply]) -> Reply:
        reply = await answer
        click.secho(f"\n{who.member.name} {deed}", bold=True)
        for message in reply.messages:
            buttons = " ".join(f"[{label}]" for label in buttons_of(message))
            for line in filter(None, [*self._unmarked(text_of(message)).splitlines(), buttons]):
                click.echo(f"  {'┆' if message.ephemeral else '│'} {line}")
        return reply

    def _unmarked(self, markdown: str) -> str:
        text = re.sub(r"<@(\d+)>", lambda mention: f"@{self._names[int(mention[1])]}", markdown)
        return re.sub(r"\\(.)|\*\*|`|^(?:###|-#) ", r"\1", text, flags=re.MULTILINE)


async def play(gwen: Person, ada: Person, bo: Person) -> None:
    tell = Narrator({one.member.id: one.member.name for one in (gwen, ada, bo)})
    await tell.run(gwen, "campaign start", name="The Drowned Tower")
    await tell.pack(ada, await tell.run(ada, "character create", name="Mira"), MIRAS_BAG)
    await tell.pack(bo, await tell.run(bo, "character create", name="Tobin"), TOBINS_BAG)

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
    await tell.run(ada, "roll", die="d6", using="Grappling hook", reason="climbing the wall")
    await tell.run(ada, "roll", die="d10", using="Grappling hook", reason="swinging to the window")

    await tell.run(gwen, "initiative add", name="Eel", score=5, count=2)
    first_turn = await tell.run(gwen, "initiative start")
    await tell.press(ada, first_turn, "End turn")
    await tell.run(gwen, "initiative end")
    await tell.run(bo, "kitbash request", item="Raft", materials="a door and four empty barrels")
