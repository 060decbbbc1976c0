"""What was abandoned can't be kitbashed again in the same Adventure."""

import re

from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import bold
from bot.rules.core import Move, Topic, Viewpoint, names
from bot.rules.model import Named


def same_item(name: str, other: str) -> bool:
    return essence(name) == essence(other)


def require_unbanned(view: Viewpoint, name: str) -> None:
    for banned in view.game.bans:
        if same_item(name, banned):
            raise Refusal(
                f"{bold(banned)} was abandoned, so nobody can kitbash it again in this Adventure. "
                "Try something else, or ask a GM for `/kitbash unban`."
            )


def ban(move: Move, name: str) -> None:
    others = [banned for banned in move.game.bans if not same_item(name, banned)]
    move.update(bans=(*others, name))


def unban(move: Move, typed: str) -> None:
    move.require_gm("lift a ban")
    bans = move.game.bans
    name = next((banned for banned in bans if same_item(typed, banned)), typed)
    lifted = names.pick(
        [Named(*ban) for ban in enumerate(bans)], name, "There is no ban on anything"
    )
    move.update(bans=tuple(banned for banned in bans if banned != lifted.name))
    move.say(Topic.KITBASH, f"The GM lifts the ban on {lifted}.")


def essence(name: str) -> str:
    """A name without its letter case, spacing, punctuation or leading article."""
    folded = names.fold(name)
    return re.sub(r"[\W_]+", "", re.sub(r"^\W*(?:an?|the)\s+", "", folded)) or folded
