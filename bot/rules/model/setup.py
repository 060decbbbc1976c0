from bot.rules.model.base import Record
from bot.rules.model.checks import Panel


class Setup(Record, frozen=True):
    """Who plays where. Undo never rewinds it."""

    name: str
    ruleset: str
    server: int
    channels: tuple[int, ...]
    gms: tuple[int, ...]
    gm_roles: tuple[int, ...] = ()
    quiet_gms: tuple[int, ...] = ()  # who have turned their own pings off
    last_channel: int = 0
    people: tuple[int, ...] = ()  # everyone of whom anything was ever stored
    panels: tuple[Panel, ...] = ()
    nudges: dict[int, int] = {}  # noqa: RUF012 (msgspec copies the default)
    warnings: tuple[str, ...] = ()
