"""A kitbash before its roll: the asking, the GM's terms, and the player's choices."""

from collections.abc import Sequence
from typing import Any, Final

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import (
    escape,
    mention,
    plural,
    read_name,
    read_note,
    story_points,
)
from bot.rules.core import GMS, Move, Ref, Topic, Viewpoint, names, points, times, waiting
from bot.rules.kitbash import bans, builds, recipes, timing
from bot.rules.model import Call, Character, Recipe, Request, Stage, Thing
from bot.rules.rolls import calls, rolling
from bot.rules.things import carrying

AIDS: Final = {"materials": "Right materials", "tools": "Decent tools", "workshop": "A workshop"}


def request(
    move: Move,
    item: str,
    materials: str,
    purpose: str | None = None,
    time: str | None = None,
    magical: bool = False,
    consumes: str | Sequence[int] | None = None,
    roll_when_approved: bool = False,
    character: Ref | None = None,
) -> None:
    who, rules = move.character(character), move.rules
    card, used_up = move.new_id(), _read_materials(move, who, consumes)
    asked = Request(
        card,
        read_name(item),
        who.id,
        read_note(materials) or recipes.as_materials(used_up),
        rules.checks.BUILD_APPROACH,
        rules.checks.BUILD_DIFFICULTY,
        timing.USUAL if time is None else times.read_step(time, timing.BASE_STEPS),
        stamp=card,
        purpose=read_note(purpose),
        magical=magical,
        consumes=tuple(thing.id for thing in used_up),
        roll_when_approved=roll_when_approved,
    )
    if not asked.materials:
        raise Refusal("Name the materials that it is made from, or pick things to use up.")
    _require_allowed(move, asked)
    waiting.open_request(move, recipes.on_old_terms(move, asked))
    move.say(
        Topic.KITBASH,
        f"{who} asks to kitbash {asked} from {escape(asked.materials)}.",
        who,
        card=card,
        ping=(GMS,),
    )


def awaiting_terms(view: Viewpoint, card: int) -> Request:
    view.require_gm("set a kitbash's terms")
    return builds.at_stage(view, card, Stage.REQUESTED)


def set_terms(move: Move, card: int, **terms: Any) -> None:
    asked = replace(awaiting_terms(move, card), **terms)
    asked.vet()
    move.adjust(asked)


def approve(move: Move, card: int, stamp: int | None = None) -> None:
    move.require_gm("approve a kitbash")
    asked = builds.at_stage(move, card, Stage.REQUESTED, stamp=stamp)
    _require_allowed(move, asked)
    who = move.anyone(asked.character)
    offer = replace(asked, stage=Stage.OFFERED, stamp=move.new_id())
    move.put(offer)
    rolls_now = (
        offer.roll_when_approved and offer.cost == 1 and move.allows(builds.roll, card, offer.stamp)
    )
    move.say(
        Topic.KITBASH,
        f"The GM approves {offer}: {describe_terms(move, offer)}.",
        who,
        card=card,
        ping=() if rolls_now else (who.player,),
    )
    if rolls_now:
        builds.roll(move, card, offer.stamp)


def reprice(move: Move, card: int, stamp: int) -> None:
    """Take an offer back to set new terms. What was pledged was for the old ones."""
    move.require_gm("reprice an offer")
    offer = builds.at_stage(move, card, Stage.OFFERED, stamp=stamp)
    who = move.anyone(offer.character)
    move.put(replace(offer, stage=Stage.REQUESTED, pledges=(), stamp=move.new_id()))
    text = f"The GM takes back the offer for {who}'s {offer}, to set new terms."
    move.say(
        Topic.KITBASH,
        text,
        who,
        card=card,
        ping=(who.player, *offer.pledges),
        small_print="Nothing was spent" + (", and the pledges lapse." if offer.pledges else "."),
    )


def stunt_instead(move: Move, card: int, stamp: int | None = None) -> None:
    move.require_gm("turn a kitbash into a Stunt")
    asked = builds.at_stage(move, card, Stage.REQUESTED, stamp=stamp)
    who = move.anyone(asked.character)
    move.settle(asked)
    move.say(
        Topic.KITBASH,
        f"{who}'s {asked} is a Stunt instead: one check, no Story Points and no item.",
        who,
        card=card,
    )
    terms = replace(timing.terms_of(asked), time_steps=0, manner=move.rules.checks.IMPROVISING)
    calls.open_call(move, [who], Call(0, (), terms, reason=asked.name))


def choose_materials(move: Move, card: int, things: Sequence[int]) -> None:
    asked = builds.at_stage(move, card, Stage.REQUESTED)
    who = move.character(asked.character)
    used_up = _read_materials(move, who, things)
    before = [thing for thing in builds.scraps(move, who) if thing.id in asked.consumes]
    if used_up and asked.materials == recipes.as_materials(before):
        asked = replace(asked, materials=recipes.as_materials(used_up))
    move.adjust(replace(asked, consumes=tuple(thing.id for thing in used_up)))


def choose_time(move: Move, card: int, step: int) -> None:
    offer = builds.at_stage(move, card, Stage.OFFERED)
    move.character(offer.character)
    move.adjust(replace(offer, base_step=step))


def change_approach(move: Move, card: int, **change: Any) -> None:
    offer = builds.at_stage(move, card, Stage.OFFERED, Stage.CRAFTING)
    approach = rolling.rethink(move, move.character(offer.character), offer.approach, **change)
    move.adjust(replace(offer, approach=approach))


def chip_in(move: Move, card: int, pledged_so_far: int, stamp: int | None = None) -> None:
    """Promise one point. Nothing is paid until the roll."""
    offer, user = builds.at_stage(move, card, Stage.OFFERED, stamp=stamp), move.actor.id
    who = move.anyone(offer.character)
    if user == who.player:
        raise Refusal("You pay whatever the others don't. **Chip in** is for them; press **Roll**.")
    if len(offer.pledges) >= offer.cost:
        raise Refusal(f"The whole cost is already pledged. {who} only has to press **Roll**.")
    if len(offer.pledges) != pledged_so_far:
        raise Refusal(
            "The pledges have just changed. Look at the card, and press again to add one."
        )
    points.require_points(move, user, offer.pledges.count(user) + 1, "Ask another player to help.")
    move.adjust(replace(offer, pledges=(*offer.pledges, user)))


def take_back_pledge(move: Move, card: int, stamp: int | None = None) -> None:
    """Your own pledge, or for the builder, everyone's."""
    offer = builds.at_stage(move, card, Stage.OFFERED, stamp=stamp)
    kept = tuple(user for user in offer.pledges if user != move.actor.id)
    if kept == offer.pledges:
        if not kept or not move.controls(move.anyone(offer.character)):
            raise Refusal("You have pledged nothing here. **Chip in** promises a point.")
        kept, pledgers = (), tuple(dict.fromkeys(offer.pledges))
        text = f"{mention(move.actor.id)} turns down the pledges for {offer}. Nothing was paid."
        move.say(Topic.KITBASH, text, move.anyone(offer.character), card=card, ping=pledgers)
    move.adjust(replace(offer, pledges=kept))


def describe_terms(view: Viewpoint, asked: Request | Recipe) -> str:
    difficulty = view.rules.checks.name_difficulty(asked.difficulty)
    return f"{story_points(asked.cost)}, {plural(asked.uses, 'use')}, {difficulty}"


def _read_materials(
    view: Viewpoint, who: Character, given: str | Sequence[int] | None
) -> Sequence[Thing]:
    """A name means a thing that is carried, before one on the ground."""
    scraps = builds.scraps(view, who)
    refs: Sequence[Ref] = given or ()
    if isinstance(given, str):
        refs = [given] if names.matching(scraps, given) else [*filter(str.strip, given.split(","))]
    limits.MATERIALS.require(len(refs), "Name fewer.")
    things = carrying.several(scraps, refs, f"{who} has nothing within reach", set(who.things))
    if any(thing.coins for thing in things):  # a purse's contents change as coins come and go
        raise Refusal("Name coins in `materials`, and part with them by `/coins spend`.")
    return things


def _require_allowed(view: Viewpoint, asked: Request) -> None:
    bans.require_unbanned(view, asked.name)
    who = view.anyone(asked.character)
    if asked.magical and not who.crafts_magic:
        raise Refusal(
            f"{who} can't craft magic. A GM can allow it with `/character edit crafts_magic:True`."
        )
