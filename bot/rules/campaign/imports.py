"""Bringing a saved campaign or character into play."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import bold, listing, mention, plural
from bot.rules.campaign import characters, consistency
from bot.rules.core import EVERYONE, GMS, Move, Ref, Topic, Viewpoint
from bot.rules.model import NO_LIBRARY, Character, Game, Library, Record, Status, Thing
from bot.rules.model.parts import Sheet
from bot.rules.things import gains
from bot.rules.turns import seating


class SavedCharacter(Record, frozen=True):
    """A character apart from any campaign or player."""

    name: str
    sheet: Sheet
    things: tuple[Thing, ...] = ()
    note: str = ""
    crafts_magic: bool = False
    dead: bool = False
    portrait: str = ""


class PastLine(Record, frozen=True):
    """An event or, if it has a `what`, a receipt. Cards and their buttons stay behind."""

    topic: Topic
    text: str
    small_print: str = ""
    audience: int = EVERYONE
    character: Annotated[int, Meta(ge=1, le=2**53)] | None = None
    people: Annotated[tuple[int, ...], Meta(max_length=1000)] = ()
    what: str | None = None
    amount: Annotated[int, Meta(ge=-(2**53), le=2**53)] | None = None


class PastMove(Record, frozen=True):
    at: Annotated[int, Meta(ge=0, le=2**33)]
    lines: Annotated[tuple[PastLine, ...], Meta(min_length=1)]
    by: int = 0
    undone: bool = False


@dataclass(frozen=True)
class Resumption:
    """The first move of an imported campaign. The store writes its `log` in front of that move."""

    game: Game
    next_id: int
    log: Sequence[PastMove]
    people: Collection[int]
    """Everyone in the log, so that erasing one of them finds this campaign."""
    library: Library = NO_LIBRARY

    def __call__(self, move: Move) -> None:
        resume_campaign(move, self.game, self.next_id)
        move.campaign = replace(move.campaign, library=self.library)
        newcomers = set(self.people) - {EVERYONE, GMS, *move.setup.people}
        move.update_setup(people=(*move.setup.people, *sorted(newcomers)))
        if self.log:
            move.say(Topic.IMPORT, "The log up to here is as the imported file told it.")


def saved_character(view: Viewpoint, ref: Ref | None) -> SavedCharacter:
    """Kitbashes stay behind: they don't outlast an Encounter, let alone a campaign."""
    who = view.controlled(ref)
    things = tuple(thing for thing in who.things if not thing.rigged)
    return SavedCharacter(
        who.name,
        who.sheet,
        things,
        who.note,
        who.crafts_magic,
        who.status is Status.DEAD,
        who.portrait,
    )


def resume_campaign(move: Move, game: Game, next_id: int) -> None:
    move.campaign = replace(move.campaign, game=game, next_id=next_id)
    move.takes_step = False
    move.say(
        Topic.IMPORT,
        f"{bold(move.setup.name)} carries on here, a game of {move.rules.title} with "
        f"{plural(len(game.characters), 'character')}, run by {listing(move.gm_mentions)}.",
    )


def add_character(move: Move, ruleset: str, saved: SavedCharacter, user: int | None = None) -> None:
    if ruleset != move.rules.key:
        raise Refusal(
            f"That character is of another game, and this campaign plays {move.rules.title}. "
            "Make one for it with `/character create`."
        )
    consistency.check_character(
        move,
        Character(
            1, saved.name, 1, saved.sheet, saved.things, note=saved.note, portrait=saved.portrait
        ),
    )
    if any(thing.rigged for thing in saved.things):
        raise Refusal("That file holds a kitbash, which can't leave its Encounter. Remove it.")
    if favour := saved.sheet.favour():
        move.require_gm(f"import a character {favour}")
    who = characters.enlist(move, saved.name, user, saved.sheet)
    who = move.change(
        who,
        note=saved.note,
        portrait=saved.portrait,
        crafts_magic=saved.crafts_magic and move.is_gm,
    )
    unmarked = (
        " Only a GM can say that they craft magic." if saved.crafts_magic > who.crafts_magic else ""
    )
    if saved.dead:
        text = f"{who} joins the roster dead, as in the file. A GM can `/character revive` them."
        move.say(Topic.CHARACTERS, text, who)
        characters.leave_play(move, who, Status.DEAD)
        return
    move.say(
        Topic.CHARACTERS, f"{who} joins the party, played by {mention(who.player)}.{unmarked}", who
    )
    if saved.things:
        gains.acquire(move, who, saved.things, any_purse=False)
    move.rules.turns.arrives(move, who)
    seating.admit(move, who)
