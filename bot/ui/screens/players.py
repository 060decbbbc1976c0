"""Choosing a player to remove. One who has left the server can't be named in a command."""

from bot.rules.basics.text import listing, mention, story_points
from bot.rules.campaign import players
from bot.rules.core import Move, Viewpoint
from bot.ui.drawing.controls import menu, page
from bot.ui.drawing.messages import Menu, Message, Option, lines, page_turner, panel
from bot.ui.screens.navigation import TABLE

_PAGE = 15


def removal_panel(view: Viewpoint, at: int = 0) -> Message:
    view.require_gm("remove a player")
    pages = max(1, -(-len(view.game.players) // _PAGE))
    at = min(at, pages - 1)
    rows, options = [], []
    for number, player in list(enumerate(view.game.players, 1))[at * _PAGE : (at + 1) * _PAGE]:
        theirs = [who for who in view.living if who.player == player.id]
        rows.append(
            f"`{number}` {mention(player.id)} · {listing(theirs, room=150) or 'no character'}"
        )
        name = view.anyone(player.active).name if player.active else "No character"
        options.append(Option(f"{number}. {name}", player.id, story_points(player.points)))
    return panel(
        "Remove a player",
        "Their Story Points go and all their characters retire. `/undo` takes it back.",
        lines(*rows) or "Nobody plays here.",
        Menu("Remove…", _remove(), options),
        *page_turner(at, pages, _page),
        [TABLE],
    )


_page = page("players", removal_panel)


@menu("players.remove")
def _remove(move: Move, values: list[str]) -> None:
    players.remove(move, int(values[0]))
