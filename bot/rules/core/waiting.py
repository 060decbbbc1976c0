"""What all cards that wait for a person have in common."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import TooLate
from bot.rules.basics.text import escape, listing, read_note
from bot.rules.core.events import Topic
from bot.rules.core.move import Move
from bot.rules.core.viewpoint import Viewpoint
from bot.rules.model import (
    GROUND,
    Approval,
    Call,
    Character,
    Foe,
    Game,
    Pending,
    Peril,
    Request,
    Stage,
    Thing,
    Turns,
    Wish,
)

Subject = Pending | Thing | Turns | Foe

UNPAID = (Stage.REQUESTED, Stage.OFFERED, Stage.CRAFTING)


def cards(game: Game) -> dict[int, Subject]:
    """Everything that has a public card now, by the card's id."""
    encounter = game.encounter
    subjects: list[Subject] = [*game.pending, *(thing for _, thing in kitbashes(game))]
    subjects += [foe for foe in encounter.foes if foe.has_card]
    if encounter.turns:
        subjects.append(encounter.turns)
    return {subject.id: subject for subject in subjects}


def kitbashes(game: Game) -> Iterator[tuple[int, Thing]]:
    """Each finished kitbash, with its holder."""
    yield from [(GROUND, thing) for thing in game.ground if thing.rigged]
    for character in game.characters:
        yield from [(character.id, thing) for thing in character.things if thing.rigged]


def open_request(move: Move, request: Request | Approval) -> None:
    user = move.anyone(request.character).player
    theirs = {character.id for character in move.living if character.player == user}
    count = sum(
        isinstance(other, Request | Approval) and other.character in theirs
        for other in move.game.pending
    )
    limits.REQUESTS.require(count + 1, "Withdraw one first; `/table` has them.")
    move.put(request)


def deny(move: Move, card: int, reason: str = "") -> None:
    move.require_gm("deny a request")
    request = unspent_request(move, card)
    character, why = move.anyone(request.character), read_note(reason)
    move.settle(request)
    move.say(
        _topic(request),
        f"The GM denies {character}'s {describe(request)}" + (f": {escape(why)}" if why else "."),
        character,
        card=card,
        ping=(character.player,),
    )


def withdraw(move: Move, card: int) -> None:
    request = unspent_request(move, card)
    character = move.controlled(request.character)
    is_own = character.player == move.actor.id
    deed = f"{character} withdraws the" if is_own else f"The GM withdraws {character}'s"
    move.settle(request)
    move.say(
        _topic(request),
        f"{deed} {describe(request)}. Nothing was spent.",
        character,
        card=card,
        ping=(character.player,),
    )


def cancel_all_for(move: Move, character: Character, why: str) -> None:
    for item in move.game.pending:
        if isinstance(item, Call):
            if character.id in (*item.waiting, *item.answered):
                _drop_from_call(move, item, character)
        elif item.character == character.id:
            move.settle(item)
            named = isinstance(item, Request | Approval)
            text = f"The {describe(item)} ends: {why}." if named else f"{why}."
            move.say(_topic(item) if named else None, text, character, card=item.id)


def describe(item: Pending) -> str:
    match item:
        case Request(stage=Stage.REQUESTED | Stage.OFFERED):
            return f"request to kitbash {item}"
        case Request():
            return f"work on {item}"
        case Approval(wish=Wish.ADD):
            return f"request for {listing(item.things, room=250)}"
        case Approval():
            return f"request to {item.wish} {item.things[0]}"
        case Call():
            return "called roll"
        case Peril():
            return item.part.NOUN


def unspent_request(view: Viewpoint, card: int) -> Request | Approval:
    """A request that can still be dropped for free."""
    for item in view.game.pending:
        if item.id != card:
            continue
        if isinstance(item, Approval) or (isinstance(item, Request) and item.stage in UNPAID):
            return item
    raise TooLate(card, "That is already settled.")


def _drop_from_call(move: Move, call: Call, character: Character) -> None:
    waiting = tuple(one for one in call.waiting if one != character.id)
    answered = tuple(one for one in call.answered if one != character.id)
    if waiting:
        move.put(replace(call, waiting=waiting, answered=answered))
    else:
        move.settle(call)
        move.say(None, "The called roll is over: nobody is left to make it.", card=call.id)


def _topic(item: Pending) -> Topic:
    return Topic.KITBASH if isinstance(item, Request) else Topic.ITEMS


def characters_of(item: Pending) -> tuple[int, ...]:
    """Those whom it is about, or still waits for."""
    return item.waiting if isinstance(item, Call) else (item.character,)
