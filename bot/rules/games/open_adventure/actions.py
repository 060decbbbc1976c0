"""An Action Check as it is typed: a character's, or one that the GM rolls for an NPC."""

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import because, read_note
from bot.rules.core import Move, Ref, Topic
from bot.rules.games.open_adventure import kinds, results
from bot.rules.games.open_adventure.parts import STUNT, Attack
from bot.rules.model import Addend, Character, Check, Terms
from bot.rules.rolls import checks, rolling


class CheckOptions(Struct, frozen=True):
    mo: bool = False
    familiar: bool = False
    benefits: int = 0
    drawbacks: int = 0
    stunt: bool = False
    targets: int = 1
    effect: int = 0
    type: str | None = None
    score: int | None = None
    against: str | None = None


def check(
    move: Move, intent: rolling.Intent, action: CheckOptions, character: Ref | None = None
) -> None:
    rolling.require_command(move, intent)
    if action.targets < 1 or (action.targets > 1 and not action.stunt):
        raise Refusal(
            "`targets` counts a Stunt's targets or outcomes. Set `stunt`, and give 2 or more."
        )
    if action.score is not None and character is not None:
        raise Refusal("`score` rolls for an NPC. Leave out either it or `character`.")
    # With several targets a Stunt takes a Drawback for each, the first included.
    drawbacks = limits.DRAWBACKS.require(action.drawbacks) + action.targets * (action.targets > 1)
    aspect, kind = kinds.read_type(action.type)
    terms = Terms(
        benefits=action.benefits,
        drawbacks=drawbacks,
        manner=STUNT if action.stunt else "",
        against=results.read_target(move, action.against),
        part=Attack(aspect, action.effect, kind).stored(),
    )
    claimed = {"mo": action.mo, "specialization": intent.detail, "familiar": action.familiar}
    intent = replace(intent, terms=terms, edges=tuple(edge for edge in claimed if claimed[edge]))
    if action.score is None and character is None and move.is_gm and not move.active_character():
        raise Refusal("Say who rolls: a `character`, or for an NPC, its `score`.")
    if action.score is None:
        rolling.roll(move, intent, character)
    else:
        _npc_check(move, intent, action.score)


def _npc_check(move: Move, intent: rolling.Intent, score: int) -> None:
    """The GM rolls for an NPC by giving its score."""
    move.require_gm("roll with a `score`, which is for an NPC")
    terms, rules = rolling.read_terms(move, intent), move.rules.checks
    if terms.difficulty is None and terms.against is None:
        raise Refusal("Say what the NPC rolls against: give `against` or `difficulty`.")
    if terms.manner or any(intent.using) or intent.edges:
        raise Refusal("An NPC has only its `score`. Leave out Stunts, gear, MO and Specialization.")
    trait = rules.read_trait(intent.trait or "strength")
    base = results.base_difficulty(move, terms, trait)
    benefits = [Addend("Benefits", terms.benefits)] if terms.benefits else []
    check = Check(
        (Addend("Score", limits.SCORE.require(score)), *benefits), base + terms.drawbacks, base
    )
    audience = rolling.audience(move, intent.secret or move.is_hidden(terms.against))
    roll = replace(checks.throw(move, check, trait, terms), audience=audience)
    target = results.target_of(move, terms)
    aim = f" against {target}" if target else ""
    move.say(
        Topic.ROLLS,
        f"🎲 The GM rolls{aim}{because(read_note(intent.reason))}: {checks.verdict(move, roll)}",
        *([target] if isinstance(target, Character) else []),
        audience=audience,
        small_print=checks.arithmetic(move, roll),
    )
    if (outcome := checks.outcome(move, roll)).success:
        results.apply_effect(move, roll, outcome.margin + Attack.of(terms).effect)
