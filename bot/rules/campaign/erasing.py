"""Taking a person out of a campaign, at their own request, and nothing of anybody else's."""

from collections.abc import Collection

from msgspec.structs import replace

from bot.rules.basics import marks
from bot.rules.basics.text import listing, mention
from bot.rules.campaign import characters, players
from bot.rules.core import Move, Topic, waiting
from bot.rules.model import Character, Thing

_STAND_IN = "*somebody*"


def erase(move: Move, user: int) -> None:
    cards, had_gms = waiting.cards(move.game), bool(move.gm_mentions)
    theirs = {who.id: who for who in move.game.characters if who.player == user}
    left = [thing for who in theirs.values() for thing in _leave_behind(move, who)]
    players.unseat(move, user)
    for who in theirs.values():
        characters.forget(move, move.anyone(who.id))
    for who in move.game.characters:
        if who.last_roll and who.last_roll.audience == user:  # a secret roll made as their GM
            move.change(who, last_roll=None)
    _forget_habits(move)
    setup = move.setup
    move.update_setup(
        quiet_gms=tuple(other for other in setup.quiet_gms if other != user),
        gms=tuple(other for other in setup.gms if other != user),
        people=tuple(other for other in setup.people if other != user),
        panels=tuple(
            one for one in setup.panels if one.user != user and one.character not in theirs
        ),
    )
    # Earlier states hold what was just erased, so undo stops here.
    move.campaign = replace(move.campaign, step=None)
    move.takes_step = False
    # Their leaving can end a Round, and what that brings about is still the table's to hear.
    others = [
        replace(event, text=anonymous(event.text, user, theirs))
        for event in move.events
        if event.character not in theirs
    ]
    move.events.clear()
    _tell_the_table(move, left, orphaned=had_gms and not move.gm_mentions)
    move.events += others
    told = {event.card for event in others}
    for card in cards.keys() - waiting.cards(move.game).keys() - told:
        move.say(None, "Erased at its player's request.", card=card)


def anonymous(text: str, user: int, their_characters: Collection[int]) -> str:
    return marks.without(text, their_characters, _STAND_IN).replace(mention(user), _STAND_IN)


def _leave_behind(move: Move, who: Character) -> list[Thing]:
    """Only what they brought in goes with them. Coins can't be told apart, so all stay."""
    staying = {one.id for one in who.things if one.coins or one.added_by != who.id}
    left = [
        thing if thing.inside in staying else replace(thing, inside=None)
        for thing in who.things
        if thing.id in staying
    ]
    move.update(ground=(*move.game.ground, *left))
    move.change(who, things=())
    return left


def _forget_habits(move: Move) -> None:
    """Those of a character who was deleted earlier may be theirs too."""
    game, others = move.game, {who.id for who in move.game.characters}
    move.update(
        recipes=tuple(one for one in game.recipes if one.character in others),
        openings=tuple(one for one in game.openings if one.character in others),
    )
    kept = tuple(one for one in move.library.favourites if one.character in others)
    move.update_library(favourites=kept)


def _tell_the_table(move: Move, left: list[Thing], orphaned: bool) -> None:
    move.say(
        Topic.CAMPAIGN,
        "Somebody's data was erased at their request. No earlier move can be undone.",
    )
    if left:
        move.say(Topic.ITEMS, f"Left on the ground, for `/item ground`: {listing(left)}.")
    if orphaned:
        move.say(
            Topic.CAMPAIGN,
            "This campaign has no GM now. "
            "Somebody with **Manage Server** can name one with `/campaign gm`.",
        )
