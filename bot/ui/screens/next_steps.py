"""Which function draws each next step that an event can come with."""

from collections.abc import Callable, Mapping

from bot.rules.core import Event, NextStep, Viewpoint
from bot.ui.drawing.messages import Message
from bot.ui.screens import campaign, characters, roll_panel, rolls, rulings, things, tracker
from bot.ui.screens.games import screens_of
from bot.ui.screens.kitbash import asking
from bot.ui.screens.kitbash import card as kitbash_card
from bot.ui.screens.table import home, lookup, npc_panel, prep, waiting_list

SCREENS: Mapping[NextStep, Callable[[Viewpoint, Event], Message]] = {
    NextStep.FIRST_CHARACTER: campaign.welcome_step,
    NextStep.AWARD: campaign.award_step,
    NextStep.GAMES_OWN: lambda view, event: screens_of(view).own_step(view, event),
    NextStep.EQUIP: characters.equip_step,
    NextStep.NEW_CHARACTER: characters.death_step,
    NextStep.LOOT: things.loot_step,
    NextStep.COMPLETE_ROLL: roll_panel.opening_step,
    NextStep.SECOND_THOUGHTS: rolls.roll_step,
    NextStep.KEEP: kitbash_card.keep_step,
    NextStep.RULING: rulings.ruling_step,
    NextStep.RIG_AGAIN: asking.rig_again_step,
    NextStep.OWN_PAGE: home.character_step,
    NextStep.NPC_PANEL: npc_panel.opening_step,
    NextStep.NPC_ROLL: rolls.npc_roll_step,
    NextStep.ENTRY: lookup.entry_step,
    NextStep.PREPARED: prep.scene_step,
    NextStep.PREPARED_LOOT: prep.loot_step,
    NextStep.SKIP: waiting_list.skip_step,
    NextStep.TURN: tracker.turn_step,
    NextStep.END_CHOICE: tracker.ending_step,
}
