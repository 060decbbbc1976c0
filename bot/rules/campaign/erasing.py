"""Taking a person out of a campaign, at their own request."""

from msgspec.structs import replace

from bot.rules.campaign import characters
from bot.rules.core import waiting
from bot.rules.core.events import NextStep, Topic
from bot.rules.core.move import Move
from bot.rules.model import Request, Status, without


def erase(move: Move, user: int) -> None:
    cards = waiting.cards(move.game)
    for who in [who for who in move.game.characters if who.player == user]:
        characters.leave_play(move, who, Status.RETIRED)
        characters.forget(move, who)
    for request in move.waiting(Request):
        if user in request.pledges:
            pledges = tuple(other for other in request.pledges if other != user)
            move.put(replace(request, pledges=pledges, stamp=move.new_id()))
    for who in move.game.characters:
        if who.last_roll and who.last_roll.audience == user:  # a secret roll made as their GM
            move.change(who, last_roll=None)
    move.update(players=without(move.game.players, user))

    table = move.setup
    move.update_setup(
        gms=tuple(other for other in table.gms if other != user),
        people=tuple(other for other in table.people if other != user),
        panels=tuple(panel for panel in table.panels if panel.user != user),
    )
    # Earlier states hold what was just erased, so undo stops here.
    move.campaign = replace(move.campaign, step=None)
    move.takes_step = False

    turn_passed = any(event.next_step is NextStep.TURN for event in move.events)
    move.events.clear()  # they name the characters
    move.say(Topic.CAMPAIGN, "Somebody's data was erased at their request.")
    if turn_passed and move.encounter.turns and move.encounter.turns.current:
        move.say(None, "", next_step=NextStep.TURN)
    for card in cards.keys() - waiting.cards(move.game).keys():
        move.say(None, "Erased at its player's request.", card=card)
