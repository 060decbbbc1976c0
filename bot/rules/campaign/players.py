"""Players who have left the table."""

from msgspec.structs import replace

from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import listing, mention, story_points
from bot.rules.campaign import characters
from bot.rules.core import Move, Topic
from bot.rules.model import Request, Status, without


def remove(move: Move, user: int) -> None:
    move.require_gm("remove a player")
    player = move.player(user)
    if player is None:
        raise Refusal(f"{mention(user)} doesn't play here. `/points show` lists who does.")
    theirs = [who for who in move.living if who.player == user]
    retiring = f" Retired with all they carry: {listing(theirs)}." if theirs else ""
    move.say(
        Topic.CHARACTERS,
        f"The GM removes {mention(user)} from the players, with their "
        f"{story_points(player.points)}.{retiring}",
        *theirs,
    )
    unseat(move, user)


def unseat(move: Move, user: int) -> None:
    turns = move.encounter.turns
    theirs = [who for who in move.living if who.player == user]
    # Whoever has the turn goes last, or it could pass to another of theirs.
    for who in sorted(theirs, key=lambda who: bool(turns and turns.current == who.id)):
        characters.leave_play(move, who, Status.RETIRED)
    for request in move.waiting(Request):
        if user in request.pledges:
            pledges = tuple(other for other in request.pledges if other != user)
            move.put(replace(request, pledges=pledges, stamp=move.new_id()))
    move.update(players=without(move.game.players, user))
