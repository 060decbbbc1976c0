"""A character's life: made, edited, retired, dead, revived."""

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import because, listing, mention, read_link, read_name, read_note
from bot.rules.core import Move, NextStep, Ref, Topic, Viewpoint, names, points, waiting
from bot.rules.kitbash import builds
from bot.rules.model import Character, Status, replacing, without
from bot.rules.model.parts import Sheet
from bot.rules.things import carrying
from bot.rules.turns import effects, seating


def enlist(move: Move, name: str, user: int | None = None, sheet: Sheet | None = None) -> Character:
    """A new character, who becomes their player's active one."""
    if user not in (None, move.actor.id):
        move.require_gm("make a character for another player")
    limits.CHARACTERS.require(
        len(move.game.characters) + 1, "`/character delete` removes a dead or retired one."
    )
    character = Character(
        move.new_id(), read_name(name), user or move.actor.id, sheet or move.rules.new_sheet()
    )
    move.update(characters=(*move.game.characters, character))
    _activate(move, character.player, character.id)
    return character


def create(move: Move, name: str, user: int | None = None) -> None:
    earlier = [who for who in move.party if who.player == (user or move.actor.id)]
    character = enlist(move, name, user)
    aside = f" {earlier[0]} waits in reserve." if earlier else ""
    move.say(
        Topic.CHARACTERS,
        f"{character} joins the party, played by {mention(character.player)}.{aside}",
        character,
        next_step=NextStep.EQUIP,
        subject=character.id,
    )
    seating.admit(move, character)


def replaceable(view: Viewpoint, dead: int) -> Character:
    who = view.controlled(dead)
    if who.alive:
        raise Refusal(f"{who} is alive again. `/character create` makes a second character.")
    if any(other.player == who.player and other.id > dead for other in view.living):
        raise Refusal("That player has a new character already. `/character create` makes another.")
    return who


def switch(move: Move, ref: Ref) -> None:
    own = [character for character in move.living if character.player == move.actor.id]
    character = names.pick(own, ref, "You have no living character")
    _activate(move, character.player, character.id)
    move.say(Topic.CHARACTERS, f"{mention(character.player)} now plays {character}.", character)


def edit(
    move: Move,
    ref: Ref | None,
    name: str | None = None,
    note: str | None = None,
    crafts_magic: bool | None = None,
    user: int | None = None,
    portrait: str | None = None,
) -> None:
    before = move.controlled(ref)
    changes = []
    if name is not None and read_name(name) != before.name:
        changes.append(f"is now called {move.change(before, name=read_name(name))}")
    if note is not None and read_note(note) != before.note:
        move.change(before, note=read_note(note))
        changes.append("has new notes" if read_note(note) else "has no notes now")
    if portrait is not None and (link := read_link(portrait)) != before.portrait:
        move.change(before, portrait=link)
        changes.append("has a new portrait" if link else "has no portrait now")
    if crafts_magic is not None:
        move.require_gm("say who can craft magic")
        move.change(before, crafts_magic=crafts_magic)
        changes.append("can craft magic" if crafts_magic else "can't craft magic")
    if user not in (None, before.player):
        move.require_gm("hand a character to another player")
        handed = tuple(replace(thing, added_by=0) for thing in before.things)
        move.change(before, player=user, things=handed)
        _choose_active(move, before.player)
        _choose_active(move, user)
        changes.append(f"is now played by {mention(user)}")
    if not changes:
        raise no_change(before)
    after = move.anyone(before.id)
    both = (before.player, after.player) if before.player != after.player else ()
    move.say(Topic.CHARACTERS, f"{before} {listing(changes)}.", after, before, ping=both)


def no_change(who: Character) -> Refusal:
    return Refusal(f"That leaves {who} as they were. Change something first.")


def retire(move: Move, ref: Ref | None) -> None:
    character = move.character(ref)
    move.require_settled(character)
    if build := builds.build_of(move, character):
        builds.abandon(move, build.id)
    move.say(
        Topic.CHARACTERS,
        f"{character} retires with all they carry. A GM can `/character revive` them.",
        character,
    )
    leave_play(move, character, Status.RETIRED)


def kill(move: Move, ref: Ref, reason: str | None = None) -> None:
    move.require_gm("kill a character outright")
    die(move, move.character(ref), read_note(reason))


def die(move: Move, character: Character, reason: str = "") -> None:
    things = move.things(character.id)
    move.update(ground=(*move.game.ground, *things))
    move.change(character, things=(), dropped_at_death=tuple(thing.id for thing in things))
    move.say(
        Topic.DEATHS,
        f"💀 {character} dies{because(reason)}.",
        character,
        small_print="What they carried lies on the ground." if things else "",
        next_step=NextStep.NEW_CHARACTER,
        subject=character.id,
    )
    leave_play(move, character, Status.DEAD)


def revive(move: Move, ref: Ref) -> None:
    move.require_gm("revive a character")
    gone = [character for character in move.game.characters if not character.alive]
    character = names.pick(gone, ref, "There is no dead or retired character")
    move.change(
        character, status=Status.ALIVE, sheet=character.sheet.revived(), dropped_at_death=()
    )
    _choose_active(move, character.player)

    dropped = set(character.dropped_at_death)
    theirs = [thing for thing in move.game.ground if thing.id in dropped]
    taken = carrying.gather(move, character, theirs)
    regained = f", and takes back {listing(taken)}" if taken else ""
    move.say(Topic.CHARACTERS, f"{character} is back{regained}.", character)
    if character.id in (member.id for member in move.party):
        seating.admit(move, character)


def delete(move: Move, ref: Ref) -> None:
    gone = [one for one in move.game.characters if not one.alive and move.controls(one)]
    character = names.pick(gone, ref, "You have no dead or retired character")
    forget(move, character)
    move.say(Topic.CHARACTERS, f"{character} is struck from the roster.", character)


def leave_play(move: Move, character: Character, status: Status) -> None:
    move.change(character, status=status, last_roll=None, last_deed=None)
    _choose_active(move, character.player)
    waiting.cancel_all_for(move, character, f"{character} is {status}")
    effects.clear(move, character.id)
    seating.unseat(move, character.id)


def forget(move: Move, character: Character) -> None:
    for thing in character.things:
        if thing.rigged:
            move.say(None, f"{thing} left with {character}.", character, card=thing.id)
    move.update(
        characters=without(move.game.characters, character.id),
        spared=tuple(kept for kept in move.game.spared if kept.holder != character.id),
    )


def _activate(move: Move, user: int, character: int | None) -> None:
    player = replace(points.seat_player(move, user), active=character)
    move.update(players=replacing(move.game.players, player))


def _choose_active(move: Move, user: int) -> None:
    """Keep a player's active character if it is still theirs and alive, or else take another."""
    own = [character.id for character in move.living if character.player == user]
    if points.seat_player(move, user).active not in own:
        _activate(move, user, own[-1] if own else None)
