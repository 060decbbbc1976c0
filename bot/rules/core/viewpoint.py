"""A campaign as one person sees it, and what they are allowed to do there."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from msgspec import Struct

from bot.rules.basics.refusal import NotAllowed, Refusal, TooLate
from bot.rules.basics.text import listing, mention, mention_role
from bot.rules.core import names
from bot.rules.core.events import EVERYONE
from bot.rules.core.names import Ref
from bot.rules.model import (
    GROUND,
    Campaign,
    Character,
    Encounter,
    Foe,
    Game,
    Library,
    Named,
    Pending,
    Peril,
    Player,
    Setup,
    Status,
    Thing,
)
from bot.rules.model.parts import PerilPart

if TYPE_CHECKING:
    from bot.rules.core.ruleset import Ruleset

W = TypeVar("W", bound=Pending)


class Actor(Struct, frozen=True):
    id: int
    channel: int = 0
    roles: frozenset[int] = frozenset()
    manages_server: bool = False
    parent: int = 0  # of `channel`, if that is a thread


NOBODY = Actor(0)
"""Sees only what the whole table may. Public cards are drawn for it, and the bot acts as it."""


class Viewpoint:
    def __init__(self, campaign: Campaign, actor: Actor, rules: Ruleset) -> None:
        self.campaign = campaign
        self.actor = actor
        self.rules = rules

    @property
    def game(self) -> Game:
        return self.campaign.game

    @property
    def setup(self) -> Setup:
        return self.campaign.setup

    @property
    def encounter(self) -> Encounter:
        return self.campaign.game.encounter

    @property
    def library(self) -> Library:
        return self.campaign.library

    def public(self) -> Viewpoint:
        return Viewpoint(self.campaign, NOBODY, self.rules)

    # Permission

    @property
    def is_gm(self) -> bool:
        table = self.setup
        return self.actor.id in table.gms or not self.actor.roles.isdisjoint(table.gm_roles)

    @property
    def gm_mentions(self) -> list[str]:
        return [*map(mention, self.setup.gms), *map(mention_role, self.setup.gm_roles)]

    @property
    def gms_on_call(self) -> list[int]:
        """Those who take pings. If that would leave nobody, all of them do."""
        setup = self.setup
        on_call = [gm for gm in setup.gms if gm not in setup.quiet_gms]
        return on_call if on_call or setup.gm_roles else list(setup.gms)

    @property
    def is_keeper(self) -> bool:
        """A server's managers can always take a campaign over, so none is ever orphaned."""
        return self.is_gm or self.actor.manages_server

    def require_gm(self, deed: str) -> None:
        if self.is_gm:
            return
        if gms := listing(self.gm_mentions, "or"):
            raise NotAllowed(f"Only a GM can {deed}. Ask {gms}.")
        raise NotAllowed(
            f"Only a GM can {deed}, and this campaign has none. "
            "Somebody with **Manage Server** can name one with `/campaign gm`."
        )

    def namesakes_owner(self, named: Named) -> str:
        """Whose character it is, if another has the same name."""
        taken = [who.name for who in self.game.characters]
        return whose(named) if taken.count(named.name) > 1 else ""

    def controls(self, character: Character) -> bool:
        return character.player == self.actor.id or self.is_gm

    def require_control(self, character: Character) -> None:
        if not self.controls(character):
            raise NotAllowed(
                f"{character} is {mention(character.player)}'s character. "
                "Only that player or a GM can do that; ask one of them."
            )

    def may_hear(self, audience: int) -> bool:
        return audience in (EVERYONE, self.actor.id) or self.is_gm

    # Looking things up

    @property
    def living(self) -> list[Character]:
        return [character for character in self.game.characters if character.alive]

    @property
    def party(self) -> list[Character]:
        """Each player's active character."""
        active = {player.active for player in self.game.players}
        return [character for character in self.living if character.id in active]

    @property
    def company(self) -> list[Character]:
        """The party, and any other character who is in the turn order."""
        turns = self.encounter.turns
        present = {
            *(one.active for one in self.game.players),
            *(s.id for s in (turns.seats if turns else ())),
        }
        return [character for character in self.living if character.id in present]

    @property
    def foes(self) -> tuple[Foe, ...]:
        """The NPCs and obstacles that this viewer may know of."""
        foes = self.encounter.foes
        return foes if self.is_gm else tuple(foe for foe in foes if not foe.hidden)

    @property
    def targets(self) -> list[Character | Foe]:
        return [*self.living, *self.foes]

    def target(self, id: int | None) -> Character | Foe | None:
        return next((one for one in self.targets if one.id == id), None) if id else None

    def is_hidden(self, foe: int | None) -> bool:
        return any(one.hidden and one.id == foe for one in self.encounter.foes)

    def sees_gauges(self, foe: Foe) -> bool:
        return self.is_gm or not (foe.hidden or self.rules.foes.is_veiled(self, foe))

    def has_turn(self, seat: int | None) -> bool:
        return bool(seat and self.encounter.turns and self.encounter.turns.current == seat)

    def is_out_of_turn(self, seat: int | None) -> bool:
        turns = self.encounter.turns
        return bool(turns and turns.current != seat and any(one.id == seat for one in turns.seats))

    def player(self, user: int) -> Player | None:
        return next((player for player in self.game.players if player.id == user), None)

    def points_of(self, user: int) -> int:
        player = self.player(user)
        return player.points if player else 0

    def active_character(self) -> Character | None:
        player = self.player(self.actor.id)
        return self.anyone(player.active) if player and player.active else None

    def anyone(
        self, ref: Ref, prefer: Callable[[Character], bool] = lambda one: one.alive
    ) -> Character:
        if isinstance(ref, int):
            for character in self.game.characters:
                if character.id == ref:
                    return character
        return names.pick(self.game.characters, ref, "There is no character", prefer, whose)

    def controlled(self, ref: Ref | None) -> Character:
        """The character that the actor acts for, living or not: by default their active one."""
        if ref is not None:
            character = self.anyone(ref, prefer=lambda one: one.alive and self.controls(one))
            self.require_control(character)
            return character
        if active := self.active_character():
            return active
        if self.is_gm and self.living:
            raise Refusal("You have no character of your own. Use a command's `character` option.")
        raise Refusal(
            "You have no character here. Make one at `/table`, or with `/character create`."
        )

    def character(self, ref: Ref | None) -> Character:
        return require_alive(self.controlled(ref))

    def things(self, holder: int) -> tuple[Thing, ...]:
        return self.game.ground if holder == GROUND else self.anyone(holder).things

    def waiting(self, kind: type[W]) -> list[W]:
        return [item for item in self.game.pending if isinstance(item, kind)]

    def pending(self, kind: type[W], card: int) -> W:
        for item in self.game.pending:
            if item.id == card and isinstance(item, kind):
                return item
        raise TooLate(card, "That is already settled.")

    def peril(self, kind: type[PerilPart], card: int) -> Peril:
        if isinstance((peril := self.pending(Peril, card)).part, kind):
            return peril
        raise TooLate(card, "That is already settled.")

    def perils(self, who: Character) -> list[Peril]:
        return [peril for peril in self.waiting(Peril) if peril.character == who.id]

    def require_settled(self, who: Character) -> None:
        for peril in self.perils(who):
            if peril.part.CHOICE:
                raise Refusal(
                    f"{who} has a {peril.part.NOUN} to settle first: {peril.part.CHOICE}. "
                    "`/table` has the card."
                )


def require_alive(character: Character) -> Character:
    if character.status is not Status.ALIVE:
        raise Refusal(
            f"{character} is {character.status}. "
            "Use `/character create` for a new one, or ask a GM for `/character revive`."
        )
    return character


def whose(named: Named) -> str:
    """What tells two characters of one name apart."""
    return f"{mention(named.player)}'s" if isinstance(named, Character) else ""
