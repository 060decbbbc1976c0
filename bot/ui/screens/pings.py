"""Who is notified of an event."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules.basics.text import above, mention, mention_role
from bot.rules.core import GMS, Event, Viewpoint
from bot.ui.drawing.messages import Message


def addressed(view: Viewpoint, event: Event) -> Message:
    pings = of(view, event)
    return replace(
        pings, parts=[" ".join([*map(str, pings.parts), above(event.text, event.small_print)])]
    )


def of(view: Viewpoint, event: Event) -> Message:
    """Mentions of whoever must act next, leaving out the one who has just acted."""
    users = [user for user in event.ping if user != GMS]
    roles: Sequence[int] = ()
    if GMS in event.ping and not view.is_gm:
        users, roles = [*users, *view.gms_on_call], view.setup.gm_roles
    users = [user for user in dict.fromkeys(users) if user != view.actor.id]
    mentions = [*map(mention, users), *map(mention_role, roles)]
    return Message(mentions, pings=users, role_pings=roles)
