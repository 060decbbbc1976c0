"""Which function draws each next step that an event can come with."""

from collections.abc import Callable, Mapping

from bot.rules.core import Event, NextStep, Viewpoint
from bot.ui.drawing.messages import Message
from bot.ui.screens import campaign, characters, kitbash, roll_panel, rolls, things, tracker
from bot.ui.screens.games import screens_of

SCREENS: Mapping[NextStep, Callable[[Viewpoint, Event], Message]] = {
    NextStep.FIRST_CHARACTER: campaign.welcome_step,
    NextStep.AWARD: campaign.award_step,
    NextStep.GAMES_OWN: lambda view, event: screens_of(view).own_step(view, event),
    NextStep.EQUIP: characters.equip_step,
    NextStep.NEW_CHARACTER: characters.death_step,
    NextStep.LOOT: things.loot_step,
    NextStep.COMPLETE_ROLL: roll_panel.opening_step,
    NextStep.SECOND_THOUGHTS: rolls.roll_step,
    NextStep.KEEP: kitbash.keep_step,
    NextStep.TURN: tracker.turn_step,
    NextStep.END_CHOICE: tracker.ending_step,
}
