"""Story Points. They belong to players, not to characters."""

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import because, escape, mention, read_note, story_points
from bot.rules.core.events import Topic
from bot.rules.core.move import Move
from bot.rules.core.viewpoint import Viewpoint
from bot.rules.model import Player, replacing


def seat_player(move: Move, user: int) -> Player:
    """The user as a player. Only the first time do they get their starting points."""
    if player := move.player(user):
        return player
    limits.PLAYERS.require(
        len(move.game.players) + 1, "A GM frees a seat with `/campaign remove-player`."
    )
    player = Player(user, move.game.house.starting_points)
    move.update(players=(*move.game.players, player))
    return player


def add(move: Move, user: int, amount: int) -> None:
    player = seat_player(move, user)
    player = replace(player, points=max(0, player.points + amount))
    move.update(players=replacing(move.game.players, player))


def require_points(view: Viewpoint, user: int, amount: int, advice: str) -> None:
    if user == view.actor.id and not view.player(user):
        raise Refusal("You have no Story Points here yet. They come with `/character create`.")
    held = view.points_of(user)
    if held < amount:
        who = "you have" if user == view.actor.id else f"{mention(user)} has"
        raise Refusal(f"That takes {story_points(amount)}, and {who} {held}. {advice}")


def pay(move: Move, user: int, amount: int, advice: str = "A GM can `/points award` more.") -> None:
    require_points(move, user, amount, advice)
    add(move, user, -amount)


def award(move: Move, amount: int, user: int | None = None, reason: str | None = None) -> None:
    move.require_gm("award Story Points")
    if limits.AWARD.require(amount) == 0:
        raise Refusal("An award of 0 changes nothing. Give a positive or negative `amount`.")
    users = [user] if user else [player.id for player in move.game.players]
    if not users:
        raise Refusal("Nobody plays here yet. Name a `player`, or wait for `/character create`.")
    if amount < 0 and not any(map(move.points_of, users)):
        raise Refusal("There are no Story Points there to take. See `/points show`.")
    for one in users:
        add(move, one, amount)
    deed = f"awards {story_points(amount)}" if amount > 0 else "takes Story Points away"
    move.say(Topic.AWARDS, f"The GM {deed}{because(read_note(reason))}.")


def spend(move: Move, amount: int, reason: str | None = None, user: int | None = None) -> None:
    if user not in (None, move.actor.id):
        move.require_gm("spend another player's Story Points")
    if limits.AWARD.require(amount) < 1:
        raise Refusal("Spend at least 1 Story Point. Only `/points award` adds them.")
    payer, purpose = user or move.actor.id, read_note(reason)
    pay(move, payer, amount)
    spent = f"{mention(payer)} spends {story_points(amount)}"
    if payer != move.actor.id:
        spent = f"The GM spends {story_points(amount)} of {mention(payer)}'s"
    move.say(Topic.SPENT, f"{spent}: {escape(purpose)}" if purpose else f"{spent}.")
