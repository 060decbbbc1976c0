"""Turns in Open Adventure: by Reaction, rolled once an Encounter."""

from bot.rules.basics.text import plural
from bot.rules.core.events import Topic
from bot.rules.core.move import Move
from bot.rules.core.ruleset import Standing
from bot.rules.core.viewpoint import Viewpoint
from bot.rules.games.open_adventure import challenges, chart, sheets, wounds
from bot.rules.model import Aspect, Character, Foe

ORDER = "Highest Reaction first, rolled once an Encounter"
NPC_SCORE = "Reaction"


def standing(move: Move, who: Character) -> Standing:
    if who.id not in move.encounter.reactions:
        move.update_encounter(reactions=move.encounter.reactions | {who.id: _react(move, who)})
    return _by_reaction(move.encounter.reactions[who.id])


def npc_standing(npc: Foe) -> Standing:
    return _by_reaction(npc.score)


def condition(view: Viewpoint, who: Character) -> list[str]:
    sheet = sheets.of(view, who)
    notes = [
        f"{aspect.title()} {sheets.points(sheet, aspect)}/{sheets.full_points(sheet, aspect)}"
        for aspect in Aspect
        if sheet.lost.get(aspect)
    ]
    if sheet.dying_rounds is not None:
        return [*notes, f"Dying ({plural(sheet.dying_rounds, 'Round')} left)"]
    if sheet.unconscious:
        return [*notes, "unconscious"]
    return [*notes, "Incapacitated"] if sheets.emptied(sheet) else notes


def turn_begins(move: Move, who: Character) -> None:
    wounds.close_roll(move, who)


def round_ends(move: Move) -> None:
    for who in move.living:
        if rounds := sheets.of(move, who).dying_rounds:
            wounds.count_down(move, who, rounds - 1)
    challenges.end_round(move)


def turns_stop(move: Move) -> None:
    for who in move.living:
        if sheets.of(move, who).dying_rounds is not None:
            wounds.leave_to_gm(move, who)


def encounter_ends(move: Move) -> None:
    for who in move.living:
        wounds.close_roll(move, who)
        if sheets.of(move, who).unconscious:
            sheets.change(move, who, unconscious=False)
            move.say(Topic.HARM, f"{who} comes round.", who)


def _by_reaction(reaction: int) -> Standing:
    return Standing((0, -reaction), str(reaction))


def _react(move: Move, who: Character) -> int:
    score = sheets.reaction(sheets.of(move, who))
    if score < chart.LEAST_SCORE:
        return score
    dice = chart.throw(move, score)
    text = f"{who} rolls Reaction {score} on {chart.name_dice(score)}: {chart.show(dice)}"
    move.say(Topic.ROLLS, text, who)
    return chart.total(dice)
