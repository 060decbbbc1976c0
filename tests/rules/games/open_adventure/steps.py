"""Short ways to make and read checks. Unless told otherwise, they are Mira's."""

from bot.rules.games.open_adventure import actions, results, sheets
from bot.rules.games.open_adventure.actions import CheckOptions
from bot.rules.games.open_adventure.parts import Aspect, Challenge
from bot.rules.rolls.rolling import Intent
from tests.rules.sandbox import ADA


def check(box, attribute, difficulty, *dice, actor=ADA, against=None, using=None, **action):
    specialization = action.pop("specialization", "")
    intent = Intent("check", attribute, difficulty, (using,), detail=specialization)
    return box.do(actor, actions.check, intent, CheckOptions(against=against, **action), dice=dice)


def refused_check(box, attribute, difficulty, actor=ADA, against=None, **action):
    intent = Intent("check", attribute, difficulty)
    return box.refused(actor, actions.check, intent, CheckOptions(against=against, **action))


def sheet(box, name="Mira"):
    return box.who(name).sheet


def body(box):
    return sheets.points(sheet(box), Aspect.BODY)


def boost(box, actor=ADA):
    roll = box.who("Mira").last_roll
    return box.do(actor, results.boost, roll.id, roll.points)


def foe_points(box):
    return [Challenge.of(foe).points for foe in box.game.encounter.foes]
