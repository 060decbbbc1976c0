"""Game sessions, the clock, and the ends of Encounters and Adventures."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules.basics.refusal import Refusal, TooLate
from bot.rules.basics.text import listing, plural, story_points
from bot.rules.core import GMS, Move, NextStep, Topic, Viewpoint, names, points, waiting
from bot.rules.core.times import name_span, read_span
from bot.rules.kitbash import builds
from bot.rules.model import Call, Encounter, Foe, Named, without
from bot.rules.prep import scenes
from bot.rules.things import rigged
from bot.rules.turns import effects, flow, order


def start_session(move: Move) -> None:
    move.require_gm("start a game session")
    for player in move.game.players:
        points.add(move, player.id, 1)
    move.update(session=move.game.session + 1)
    move.say(
        Topic.SESSIONS, f"Session {move.game.session} begins. Every player gains 1 Story Point."
    )


def pass_time(move: Move, typed: str) -> None:
    move.require_gm("pass time")
    seconds = read_span(typed)
    move.say(Topic.STORY, f"Time passes: {name_span(seconds)}.")
    builds.advance_clock(move, seconds)


def end_turns(move: Move) -> None:
    """Ends the Encounter with its turns, unless something in it could outlast them."""
    move.require_gm("end the turns")
    turns = flow.require_turns(move)
    if outlasting(move):
        move.prompt(NextStep.END_CHOICE, turns.id)
    else:
        end_encounter(move)


def outlasting(view: Viewpoint) -> list[Named]:
    """What the end of the turns would leave, and the end of the Encounter would not."""
    kitbashes = [thing for _, thing in waiting.kitbashes(view.game)]
    borne = [effect for who in view.living for effect in effects.borne_by(view, who.id)]
    foes = [foe for foe in view.foes if foe.outlasts_turns and foe not in _lingering(view)]
    return [*kitbashes, *foes, *view.encounter.reserves, *borne]


def choose_ending(move: Move, tracker: int, scene_goes_on: bool, listed: int | None = None) -> None:
    move.require_gm("end the turns")
    flow.require_turns(move, tracker)
    if scene_goes_on:
        leaving = [foe for foe in move.encounter.foes if not foe.outlasts_turns]
        flow.stop(move, "The scene goes on.")
        _see_off(move, leaving, "the turns")
    elif listed in (None, names.fingerprint(outlasting(move))):
        end_encounter(move)
    else:
        raise TooLate(0, "What would end with it has changed, so nothing was ended.")


def end_encounter(move: Move) -> None:
    move.require_gm("end the Encounter")
    ended, lingering = move.game.encounters_ended + 1, _lingering(move)
    was = replace(move.encounter, foes=without(move.encounter.foes, *(foe.id for foe in lingering)))
    if move.encounter.turns:
        flow.stop(move)
    move.say(Topic.STORY, f"Encounter {ended} of this Adventure is over.")
    move.rules.turns.encounter_ends(move)
    for foe in lingering:
        order.tell(move, [foe], f"{foe} isn't over: it goes on into the next Encounter.")
    for foe in was.foes:
        if foe.has_card:
            move.say(None, f"{foe} ended with the Encounter.", card=foe.id)
    left = [foe for foe in was.foes if foe.hidden or foe.outlasts_turns]
    _see_off(move, [*left, *was.reserves], "the Encounter")
    for scene in scenes.with_loot_due(move, was.scenes):
        text = f"The loot of {scene} hasn't been handed out."
        move.say(None, text, audience=GMS, next_step=NextStep.PREPARED_LOOT, subject=scene.id)
    for who in move.living:
        if borne := effects.borne_by(move, who.id):
            order.tell(move, [who], f"That ends {listing(borne)} on {who}.")
    for call in move.waiting(Call):
        move.settle(call)
        move.say(None, "The called roll ended with the Encounter.", card=call.id)
    rigged.end_encounter(move)
    move.update(encounter=Encounter(foes=lingering), encounters_ended=ended, openings=())


def _lingering(view: Viewpoint) -> tuple[Foe, ...]:
    return tuple(foe for foe in view.encounter.foes if view.target(foe.victim))


def _see_off(move: Move, foes: Sequence[Foe], ended: str) -> None:
    if seen := [foe for foe in foes if not (foe.hidden or foe.arrives)]:
        move.say(Topic.TURNS, f"Gone with {ended}: {listing(seen)}.")
    scenes.shelve(move, [foe for foe in foes if foe.hidden or foe.arrives])


def has_adventure(view: Viewpoint) -> bool:
    game = view.game
    return bool(not game.adventure_ended or _is_open(view) or game.encounters_ended or game.bans)


def _is_open(view: Viewpoint) -> bool:
    return view.encounter != Encounter(foes=_lingering(view)) or any(waiting.kitbashes(view.game))


def end_adventure(move: Move) -> None:
    move.require_gm("end the Adventure")
    if not has_adventure(move):
        raise Refusal(
            "The Adventure has ended, and no Encounter has been played since. "
            "`/story end-encounter` counts one, and `/points award` gives points at any time."
        )
    if _is_open(move) or not move.game.encounters_ended:
        end_encounter(move)
    count = move.game.encounters_ended
    suggested = 10 if count <= 5 else 20 if count <= 10 else 30
    lifted = " Every kitbash ban is lifted." if move.game.bans else ""
    move.update(encounters_ended=0, bans=(), award_due=suggested, adventure_ended=move.new_id())
    move.say(
        Topic.STORY,
        f"The Adventure ends after {plural(count, 'Encounter')}.{lifted} Suggested award: "
        f"{story_points(suggested)}{' or more' if count > 10 else ''} for each player.",
        next_step=NextStep.AWARD,
    )


def give_suggested_award(move: Move, amount: int, ending: int = 0) -> None:
    move.require_gm("award Story Points")
    if (move.game.award_due, move.game.adventure_ended) != (amount, ending):
        raise Refusal(
            "That award has been given, or is no longer on offer. "
            "`/points award` gives any other amount."
        )
    move.update(award_due=0)
    points.award(move, amount)
