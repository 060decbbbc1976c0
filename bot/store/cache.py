"""A mapping that forgets what was used longest ago, once it weighs too much."""

from collections import OrderedDict
from typing import Generic, TypeVar

V = TypeVar("V")


class Cache(Generic[V]):
    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._weight = 0
        self._entries: OrderedDict[int, tuple[V, int]] = OrderedDict()

    def get(self, key: int) -> V | None:
        if key not in self._entries:
            return None
        self._entries.move_to_end(key)
        return self._entries[key][0]

    def put(self, key: int, value: V, weight: int = 1) -> V:
        self.forget(key)
        self._entries[key] = (value, weight)
        self._weight += weight
        while self._weight > self._capacity and len(self._entries) > 1:
            self.forget(next(iter(self._entries)))
        return value

    def forget(self, key: int) -> None:
        if entry := self._entries.pop(key, None):
            self._weight -= entry[1]
