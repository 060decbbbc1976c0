"""Initiative in Shit & Kit: whoever carries least goes first."""

from bot.rules.core.move import Move
from bot.rules.core.ruleset import Standing
from bot.rules.core.viewpoint import Viewpoint
from bot.rules.games.shit_and_kit import slots
from bot.rules.model import Character, Foe, Hit

ORDER = "Lowest Shit + Kit first, counted as each Round starts"
NPC_SCORE = "total of Shit + Kit"


def standing(move: Move, who: Character) -> Standing:
    total = slots.total(who.things)
    if hasty := go_first_item(who):
        return Standing((0, total), f"{total}, first by {hasty}")
    return Standing((1, total), str(total))


def go_first_item(who: Character) -> str | None:
    return next((one.name for one in who.things if one.goes_first and not one.broken), None)


def npc_standing(npc: Foe) -> Standing:
    return Standing((1, npc.score), str(npc.score))


def condition(view: Viewpoint, who: Character) -> list[str]:
    return ["hit"] if any(hit.character == who.id for hit in view.waiting(Hit)) else []


def turn_begins(move: Move, who: Character) -> None:
    """Nothing in this game is timed by turns."""


def round_ends(move: Move) -> None:
    """Nor by Rounds: the bot never kills on a timer."""


def turns_stop(move: Move) -> None:
    """So nothing is left hanging when the Rounds stop."""


def encounter_ends(move: Move) -> None:
    """Hits and broken things outlast an Encounter."""
