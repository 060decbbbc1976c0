"""The GM adds an NPC, a group or an obstacle, from an entry or from a command's options."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal, TooLate
from bot.rules.basics.text import quote, read_name
from bot.rules.core import GMS, Given, Move, Topic, Viewpoint, names, templates
from bot.rules.model import ON_CALL, Foe, Placing, Sort, Template, without
from bot.rules.turns import arrivals, flow, seating


def add(
    move: Move,
    name: str,
    score: int | None = None,
    count: int = 1,
    hidden: bool = False,
    given: Given | None = None,
    arrives: int = 1,
) -> None:
    move.require_gm("add an NPC")
    place(move, placing(move, described(move, name, score, given or {}), count, hidden, arrives))


def described(view: Viewpoint, name: str, score: int | None, given: Given) -> Template:
    """The entry of that name as the options change it, or else just what they say."""
    entry = templates.called(view, name, Sort.NPC, Sort.OBSTACLE)
    blank = Template(0, "", Sort.OBSTACLE if score is None else Sort.NPC)
    template = view.rules.foes.overridden(view, entry or blank, given)
    if not entry and score is None and not (template.part and template.part.outlasts_turns()):
        known = (one.name for one in templates.known(view, Sort.NPC, Sort.OBSTACLE))
        raise Refusal(
            f"There is no entry called {quote(name)}, so give its `score`. "
            f"{names.nearest(name, known, '')}".strip()
        )
    if score is not None:
        template = replace(template, score=limits.AMOUNT.require(score))
    # What was changed is the GM's own, and doesn't follow later edits to the entry.
    return (
        entry
        if template == entry
        else replace(template, id=0, name=template.name or read_name(name))
    )


def placing(move: Move, template: Template, count: int, hidden: bool, arrives: int) -> Placing:
    if count < 1:
        raise Refusal("Give a `count` of 1 or more.")
    placed = Placing(move.new_id(), template, count, hidden, arrives)
    placed.vet()
    return placed


def place(move: Move, placed: Placing, prepared: bool = False) -> None:
    """NPCs share one turn, and can wait for the turns to start."""
    flow.require_room(move, placed.count)
    if prepared and placed.hidden and placed.template.sort is Sort.NPC and placed.arrives == 1:
        placed = replace(placed, hidden=False, arrives=ON_CALL)  # a turn would give it away
    entry, turns = placed.template, move.encounter.turns
    group = move.new_id() if entry.sort is Sort.NPC else None
    model = Foe(0, entry.name, group, entry.name if group else "", entry.score, placed.hidden)
    model = replace(model, note=entry.note, part=entry.part, prepared=prepared)
    copies = [replace(model, id=move.new_id(), arrives=placed.arrives) for _ in range(placed.count)]
    for batch in arrivals.batches(copies):
        if placed.arrives <= (turns.round if turns else 1):
            _enter(move, batch, "is on the scene" if prepared else "will join when turns start")
        else:
            move.update_encounter(reserves=(*move.encounter.reserves, *batch))
            text = f"{arrivals.counted(batch)} {arrivals.due(batch[0])}."
            move.say(Topic.TURNS, text, audience=GMS)


def in_reserve(view: Viewpoint, batch: int) -> list[Foe]:
    view.require_gm("command the reinforcements")
    if members := [foe for foe in view.encounter.reserves if batch in (foe.group, foe.id)]:
        return members
    raise TooLate(0, "That has arrived since, or is out of the Encounter.")


def hasten(move: Move, batch: int) -> None:
    _enter(move, in_reserve(move, batch), "will join when turns start")


def call_off(move: Move, batch: int) -> None:
    members = in_reserve(move, batch)
    move.update_encounter(reserves=without(move.encounter.reserves, *(foe.id for foe in members)))
    move.say(Topic.TURNS, f"{arrivals.counted(members)} won't arrive after all.", audience=GMS)


def _enter(move: Move, batch: Sequence[Foe], before_turns: str) -> None:
    members = arrivals.bring_in(move, batch)
    if (group := members[0].group) is None:
        arrivals.tell(move, members, "stands in the way")
    elif move.encounter.turns is None:
        arrivals.tell(move, members, before_turns)
    else:
        arrivals.tell(move, members, f"joins the turns{seating.insert(move, group)}")
        seating.wake(move)
