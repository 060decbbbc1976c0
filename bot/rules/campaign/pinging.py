"""Which GMs are pinged."""

from bot.rules.basics.refusal import Refusal
from bot.rules.core import Move, Viewpoint


def can_go_quiet(view: Viewpoint) -> bool:
    """A role's ping can't leave out one of its members."""
    others = set(view.gms_on_call) - {view.actor.id}
    by_role = not view.actor.roles.isdisjoint(view.setup.gm_roles)
    return not by_role and bool(others or view.setup.gm_roles)


def set_own(move: Move, wanted: bool) -> None:
    move.require_gm("turn a GM's pings on or off")
    if not wanted and not can_go_quiet(move):
        raise Refusal(
            "You are pinged through a GM role, or no other GM is pinged at all. "
            "`/campaign gm` changes who the GMs are."
        )
    others = tuple(gm for gm in move.setup.quiet_gms if gm != move.actor.id)
    move.update_setup(quiet_gms=others if wanted else (*others, move.actor.id))
    move.confide(
        "You are pinged again." if wanted else "Your pings are off. `/table` has all that waits."
    )
