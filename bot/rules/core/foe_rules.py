"""What a game says of its NPCs and obstacles: their stat blocks, and what they can do."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.rules.basics import limits
from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import read_number
from bot.rules.core.move import Move
from bot.rules.core.options import Given, Options
from bot.rules.core.viewpoint import Viewpoint
from bot.rules.model import Character, Foe, Sort, Template

_USUAL_SCORE = 4


class Blank(NamedTuple):
    """One field of the form for a stat block."""

    label: str
    value: str
    hint: str = ""
    example: str = ""
    longest: int = limits.NOTE.most
    choices: Sequence[str] = ()


class Act(NamedTuple):
    """One of an NPC's actions."""

    label: str
    detail: str = ""


class FoeRules:
    """As it stands: an NPC is a score and a note, and the GM says what it does."""

    SORTS: Mapping[Sort, str] = {Sort.NPC: "NPC", Sort.ITEM: "item"}
    """The sorts of entry that the game has, and its word for each."""
    HIT_AMOUNTS: Sequence[int] = ()
    """What the GM is offered, if a hit takes an `amount`."""

    def hit_options(self, target: Character | Foe) -> Mapping[str, Given]:
        """The game's other options to a hit on this target, by their labels."""
        return {}

    def book(self) -> Sequence[Template]:
        return ()

    def overridden(self, view: Viewpoint, template: Template, given: Given) -> Template:
        """The template as the game's own options to a command change it."""
        Options.read(view, given)
        return template

    def blanks(self, view: Viewpoint, template: Template) -> Mapping[str, Blank]:
        """At most three, by key. Left as they are, they must fill in the same template."""
        scores = [str(score) for score in sorted({*range(1, 21), template.score} - {0})]
        label = view.rules.turns.NPC_SCORE
        usual = str(template.score or _USUAL_SCORE)
        return {"score": Blank(label[0].upper() + label[1:], usual, choices=scores)}

    def filled_in(
        self, view: Viewpoint, template: Template, answers: Mapping[str, str]
    ) -> Template:
        return replace(template, score=read_number(answers["score"], limits.AMOUNT))

    def stat_block(self, view: Viewpoint, one: Foe | Template) -> list[str]:
        """Lines for the GM's eyes."""
        return [f"Its {view.rules.turns.NPC_SCORE} is **{one.score}**."]

    def reminders(self, one: Foe | Template) -> list[str]:
        """The part of its stat block to keep in mind on its turn."""
        return []

    def is_veiled(self, view: Viewpoint, foe: Foe) -> bool:
        """Whether its gauges are kept from the players."""
        return False

    def round_length(self, foe: Foe) -> int:
        """In seconds, if it has one of its own."""
        return 0

    def acts(self, view: Viewpoint, npc: Foe) -> Sequence[Act]:
        return ()

    def prey(self, view: Viewpoint) -> list[Character | Foe]:
        """What an NPC can aim at, the likeliest first."""
        party = {who.id for who in view.company}
        return [*sorted(view.living, key=lambda who: (who.id not in party, who.sheet.plight()))]

    def act(self, move: Move, npc: Foe, index: int, targets: Sequence[Character | Foe]) -> None:
        """Make one of its `acts`. One that has a single target takes the first."""
        raise Refusal(f"In {move.rules.title} the GM says what an NPC does.")
