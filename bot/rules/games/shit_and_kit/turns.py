"""Initiative in Shit & Kit: whoever carries least goes first."""

from bot.rules.core import Move
from bot.rules.core.ruleset import Standing, TurnRules
from bot.rules.games.shit_and_kit import slots
from bot.rules.games.shit_and_kit.parts import SHIT, Item
from bot.rules.model import Character, Foe


def go_first_item(who: Character) -> str | None:
    hasty = (one for one in who.things if one.part and Item.of(one).goes_first and not one.broken)
    return next((one.name for one in hasty), None)


class LightestFirst(TurnRules):
    ORDER = f"Lowest {SHIT} + Kit first, counted as each Round starts"
    NPC_SCORE = f"total of {SHIT} + Kit"

    def standing(self, move: Move, who: Character) -> Standing:
        total = slots.total(who.things)
        if hasty := go_first_item(who):
            return Standing((0, total), f"{total}, first by {hasty}")
        return Standing((1, total), str(total))

    def npc_standing(self, npc: Foe) -> Standing:
        return Standing((1, npc.score), str(npc.score))
