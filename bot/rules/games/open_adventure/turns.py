"""Turns in Open Adventure: by Reaction, rolled once an Encounter."""

from msgspec.structs import replace

from bot.rules.basics.text import plural
from bot.rules.core import Move, Topic, Viewpoint
from bot.rules.core.ruleset import Standing, TurnRules
from bot.rules.games.open_adventure import chart, sheets, wearing, wounds
from bot.rules.games.open_adventure.parts import Aspect, Death, Reactions
from bot.rules.model import Character


class ByReaction(TurnRules):
    ORDER = "Highest Reaction first, rolled once an Encounter"
    NPC_SCORE = "Reaction"
    FOE = "NPC or Challenge"

    def standing(self, move: Move, who: Character) -> Standing:
        rolled = Reactions.of(move.encounter).reactions
        if who.id not in rolled:
            rolled = rolled | {who.id: _react(move, who)}
            move.update_encounter(part=Reactions(rolled))
        return Standing.highest_first(rolled[who.id])

    def condition(self, view: Viewpoint, who: Character) -> list[str]:
        sheet = sheets.of(view, who)
        notes = [
            f"{aspect.title()} {sheets.points(sheet, aspect)}/{sheets.full_points(sheet, aspect)}"
            for aspect in Aspect
            if sheet.lost.get(aspect)
        ]
        if sheet.dying_rounds is not None:
            return [*notes, f"Dying ({plural(sheet.dying_rounds, 'Round')} left)"]
        return [*notes, *filter(None, [sheet.plight()])]

    def arrives(self, move: Move, who: Character) -> None:
        if (rounds := sheets.of(move, who).dying_rounds) is not None:
            wounds.count_down(move, who, rounds)

    def turn_begins(self, move: Move, who: Character) -> None:
        wounds.close_roll(move, who)

    def round_ends(self, move: Move) -> None:
        for who in move.living:
            if rounds := sheets.of(move, who).dying_rounds:
                wounds.count_down(move, who, rounds - 1)
        wearing.end_round(move)

    def time_passes(self, move: Move, seconds: int) -> None:
        wearing.pass_time(move, seconds)

    def turns_stop(self, move: Move) -> None:
        for who in move.living:
            if sheets.of(move, who).dying_rounds is not None:
                wounds.leave_to_gm(move, who)

    def encounter_ends(self, move: Move) -> None:
        for who in move.living:
            wounds.close_roll(move, who)
            wounds.wake(move, who)
            for peril in move.perils(who):
                move.put(replace(peril, part=Death(outlasted_encounter=True)))


def _react(move: Move, who: Character) -> int:
    score = sheets.reaction(sheets.of(move, who))
    if score < chart.LEAST_SCORE:
        return score
    dice = chart.throw(move, score)
    text = f"{who} rolls Reaction {score} on {chart.name_dice(score)}: {chart.show(dice)}"
    move.say(Topic.ROLLS, text, who)
    return chart.total(dice)
