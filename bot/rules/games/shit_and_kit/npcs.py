"""An NPC attacks by rolling under its total, on a die that the GM picks. A success is a hit."""

from collections.abc import Mapping, Sequence

from bot.rules.basics.text import percent
from bot.rules.core import Given, Move, Viewpoint
from bot.rules.core.foe_rules import Act, FoeRules
from bot.rules.games.shit_and_kit import harm
from bot.rules.games.shit_and_kit.parts import Pool
from bot.rules.model import Addend, Character, Check, Foe, Terms
from bot.rules.rolls import checks
from bot.rules.turns import npc_rolls

_DICE = (4, 6, 8, 10, 12)


class Totals(FoeRules):
    def hit_options(self, target: Character | Foe) -> Mapping[str, Given]:
        lives = {"It only loses 1 from its total": {"nonlethal": True}}
        return lives if isinstance(target, Foe) else {}

    def acts(self, view: Viewpoint, npc: Foe) -> Sequence[Act]:
        chance = view.rules.checks.chance
        return [Act(f"d{die}", f"{percent(chance(_check(npc, die), 0))} to hit") for die in _DICE]

    def act(self, move: Move, npc: Foe, index: int, targets: Sequence[Character | Foe]) -> None:
        target = npc_rolls.require_target(targets)
        roll = checks.throw(move, _check(npc, _DICE[index]), Pool.KIT, Terms())
        npc_rolls.report(move, npc, roll, "attacks", target)
        if checks.outcome(move, roll).success:
            harm.hit(move, target, {}, "" if npc.hidden else npc.name)


def _check(npc: Foe, die: int) -> Check:
    return Check((Addend("Total", npc.score),), die, die)
