"""Keeps one user's flood of commands and presses from crowding out other tables."""

import asyncio
import math
from collections import deque

from cachetools import LRUCache

from bot.rules.basics.refusal import Refusal
from bot.rules.basics.text import plural

_WINDOW_SECONDS = 10
_USERS_TRACKED = 5_000


class RateLimit:
    def __init__(self, most: int) -> None:
        self._most = most
        self._recent: LRUCache[int, deque[float]] = LRUCache(_USERS_TRACKED)

    def admit(self, user: int) -> None:
        if not self._most:
            return
        now = asyncio.get_running_loop().time()
        recent = self._recent.setdefault(user, deque(maxlen=self._most))
        if len(recent) == self._most and (wait := recent[0] + _WINDOW_SECONDS - now) > 0:
            raise Refusal(
                f"Slow down: the limit is {self._most} commands and presses in {_WINDOW_SECONDS} "
                f"seconds. Try again in {plural(math.ceil(wait), 'second')}."
            )
        recent.append(now)
