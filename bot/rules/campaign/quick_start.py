"""From a name to a character who is ready to play, by the game's own tables."""

from msgspec.structs import replace

from bot.rules.basics.refusal import Refusal, TooLate
from bot.rules.basics.text import mention
from bot.rules.core import Move, NextStep, Topic, Viewpoint, names
from bot.rules.model import Character
from bot.rules.things import carrying


def is_on_offer(view: Viewpoint, who: Character) -> bool:
    """To a new character, and again until a fight starts or what it gave is changed."""
    has_fought = view.encounter.turns and view.encounter.turns.id > who.id  # ids grow with time
    untouched = who.pack == _mark(who) and not has_fought if who.pack else not who.things
    is_new = who.alive and not (who.last_roll or who.last_deed or view.perils(who))
    return bool(view.rules.outfit and is_new and untouched)


def roll(move: Move, character: int, pack: int) -> None:
    """`pack` is the one that the message showed, which this replaces."""
    who = move.character(character)
    if who.pack != pack:
        raise TooLate(0, f"{who}'s pack has changed since then, so nothing was rolled.")
    if not move.rules.outfit or not is_on_offer(move, who):
        raise Refusal(f"{who} is already under way, so it is too late for Quick start.")
    outfit = move.rules.outfit(move, who)
    move.change(who, sheet=outfit.sheet, things=())
    own = who.id if who.player == move.actor.id else 0
    for thing in carrying.with_new_ids(move, outfit.things):
        carrying.receive(move, who, (replace(thing, added_by=own),), any_purse=False)
    who = move.change(who, pack=_mark(move.anyone(who.id)))
    calling = f" as {outfit.calling}" if outfit.calling else ""
    move.say(
        Topic.CHARACTERS,
        f"{who}, played by {mention(who.player)}, sets out{calling} with "
        f"{move.rules.gear.list_gains(who.things)}.",
        who,
        next_step=NextStep.EQUIP,
        subject=who.id,
    )


def _mark(who: Character) -> int:
    return names.digest(who.sheet, *((thing.id, thing.name, thing.broken) for thing in who.things))
