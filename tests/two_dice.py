"""A third game, which shared code has never heard of: 2d6 + Grit, with a partial success."""

from itertools import product

from msgspec.structs import replace

from bot.rules.basics.text import because, percent
from bot.rules.core.events import Topic
from bot.rules.core.options import Options
from bot.rules.core.ruleset import CheckRules, Ruleset, Standing, TurnRules
from bot.rules.model import Addend, Approach, Check, Foe, Outcome, Record
from bot.rules.model.parts import Gauge, Sheet
from bot.rules.rolls import checks
from bot.rules.turns import foes
from bot.ui.screens.game_screens import GameScreens

FULL_SUCCESS = 3


class GritSheet(Record, Sheet, frozen=True):
    grit: int = 2

    def gauges(self):
        return {"Grit": Gauge(self.grit)}


class Blow(Options, frozen=True):
    amount: int = 1


class TwoDice(CheckRules):
    TRAITS = {"grit": "Grit"}  # noqa: RUF012
    USUAL_TRAIT = "grit"
    DIFFICULTIES = (7, 9)
    USUAL_DIFFICULTY = BUILD_DIFFICULTY = 7
    BUILD_APPROACH = Approach("grit")

    def size_up(self, view, who, approach, terms):
        used = [Addend(t.name, t.bonus, t.id) for t in checks.things_used(view, who, approach)]
        luck = Addend("modifier", terms.all_benefits - terms.all_drawbacks + terms.time_steps)
        parts = (Addend("Grit", who.sheet.grit), *used, *[luck] * bool(luck.amount))
        return Check(parts, terms.difficulty, terms.difficulty)

    def throw(self, move, check):
        return move.roll(6), move.roll(6)

    def judge(self, check, dice):
        return Outcome(dice[0].face + dice[1].face + check.score - check.difficulty)

    def chance(self, check, margin):
        totals = map(sum, product(range(1, 7), repeat=2))
        return sum(total + check.score - check.difficulty >= margin for total in totals) / 36

    def describe_check(self, check):
        return f"2d6 + {checks.describe_score(check)} against {check.difficulty}"

    def describe_odds(self, check):
        full = self.chance(check, FULL_SUCCESS)
        return f"{percent(full)} yes, {percent(self.chance(check, 0) - full)} yes, but"

    def verdict(self, outcome):
        return "Yes" if outcome.margin >= FULL_SUCCESS else "Yes, but" if outcome.success else "No"


class ByGrit(TurnRules):
    ORDER = "Most Grit first"

    def standing(self, move, who):
        return Standing.highest_first(who.sheet.grit)


def hit(move, who, given, reason):
    amount = Blow.read(move, given).amount
    if isinstance(who, Foe):
        foes.defeat(move, who, f"{who} goes down{because(reason)}.")
    else:
        move.change(who, sheet=replace(who.sheet, grit=who.sheet.grit - amount))
        move.say(Topic.HARM, f"{who} is hit{because(reason)}.", who)


RULESET = Ruleset("two-dice", "Two Dice", [GritSheet], GritSheet, hit, TwoDice(), ByGrit())
SCREENS = GameScreens(
    "All you have is Grit.",
    sheet_summary=lambda view, who: f"Grit {who.sheet.grit}",
    sheet_lines=lambda view, who: [thing.name for thing in who.things],
    sheet_buttons=lambda view, who: [],
)
