"""The GM calls for a roll, and each character answers."""

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import because, listing, read_note
from bot.rules.core import EVERYONE, GMS, Given, Move, Ref, Topic, Viewpoint
from bot.rules.model import Approach, Call, Character, Roll, Terms
from bot.rules.rolls import checks


def call(
    move: Move,
    difficulty: str,
    given: Given,
    character: Ref | None = None,
    modifier: int = 0,
    reason: str | None = None,
    blind: bool = False,
) -> None:
    move.require_gm("call for a roll")
    rules = move.rules.checks
    able = [who for who in move.party if not who.sheet.plight()] or move.party
    asked = able if character is None else [move.character(character)]
    if not asked:
        raise Refusal("There is nobody to roll yet. Players join with `/character create`.")
    terms = Terms(rules.read_difficulty(difficulty), modifier=modifier)
    draft = rules.read_call(move, Call(0, (), terms, reason=read_note(reason), blind=blind), given)
    if move.is_hidden(draft.terms.against):
        # A public reply would show the command as typed, with the hidden name in it.
        move.say(None, "The table isn't told what the roll is against.", audience=GMS)
    open_call(move, asked, draft)


def open_call(move: Move, asked: list[Character], draft: Call) -> None:
    draft.terms.vet()
    limits.CALLS.require(len(move.waiting(Call)) + 1, "Close one first; `/table` has them.")
    opened = replace(draft, id=move.new_id(), waiting=tuple(one.id for one in asked))
    move.put(opened)
    move.say(
        Topic.ROLLS,
        f"The GM calls for {describe(move, opened)}.",
        *(asked if len(asked) == 1 else ()),
        card=opened.id,
        ping=tuple(one.player for one in asked),
    )


def kind_of(view: Viewpoint, called: Call) -> str:
    return f"a {'blind ' * called.blind}{checks.manner_of(view, called.terms) or 'roll'}"


def terms_of(view: Viewpoint, called: Call) -> str:
    rules, terms = view.rules.checks, called.terms
    parts = [
        rules.TRAITS.get(called.trait),
        rules.name_difficulty(terms.difficulty or 0),
        *(rules.name_modifier(n) for n in (terms.all_benefits, -terms.all_drawbacks) if n),
    ]
    return ", ".join(filter(None, parts))


def describe(view: Viewpoint, called: Call) -> str:
    return f"{kind_of(view, called)}{because(called.reason)}: {terms_of(view, called)}"


def next_to_answer(view: Viewpoint, called: Call) -> Character:
    waiting = [view.anyone(one) for one in called.waiting]
    own = [one for one in waiting if one.player == view.actor.id]
    if not own and not view.is_gm:
        raise Refusal(f"That roll isn't waiting for you, only for {listing(waiting)}.")
    return (own or waiting)[0]


def answer(move: Move, called: Call, who: Character, approach: Approach) -> None:
    if who.id not in called.waiting:
        raise Refusal(f"{who} has answered that call already.")
    audience = GMS if called.blind else EVERYONE
    checks.make(move, who, approach, called.terms, called.reason, audience, called=True)
    _mark_answered(move, called.id, [who])


def waive(move: Move, card: int) -> None:
    """Just do it: no dice, and no wear on any kitbash."""
    move.require_gm("skip a called roll")
    called, rules = move.pending(Call, card), move.rules.checks
    excused = []
    for who in [move.anyone(one) for one in called.waiting]:
        traits = [called.trait] if called.trait else rules.TRAITS
        tries = {one: rules.size_up(move, who, Approach(one), called.terms) for one in traits}
        trait = max(tries, key=lambda one: tries[one].score)
        if rules.waive(tries[trait]) is not None and move.allows(rules.before_roll, who):
            rules.before_roll(move, who)
            excused.append(who)
            move.say(Topic.ROLLS, f"{who} just does it{because(called.reason)}.", who)
            roll = Roll(move.new_id(), trait, called.terms, tries[trait], ())
            rules.after_roll(move, who, roll)
    if not excused:
        raise Refusal(
            "Nobody left can just do it: their score is short, or they can't act. "
            "Let them **Roll**, or **Close** the call."
        )
    _mark_answered(move, card, excused)


def close(move: Move, card: int) -> None:
    move.require_gm("close a called roll")
    called = move.pending(Call, card)
    move.settle(called)
    move.say(Topic.ROLLS, f"The GM closes the call for {describe(move, called)}.", card=card)


def _mark_answered(move: Move, card: int, characters: list[Character]) -> None:
    ids = [one.id for one in characters]
    for called in move.waiting(Call):
        if called.id != card:
            continue
        if waiting := tuple(one for one in called.waiting if one not in ids):
            move.put(replace(called, waiting=waiting, answered=(*called.answered, *ids)))
        else:
            move.settle(called)
            text = f"The GM called for {describe(move, called)}."
            move.say(None, f"{text} Everyone has answered.", card=card)
