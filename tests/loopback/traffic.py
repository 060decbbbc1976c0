"""The record of the bot's HTTP calls, and the faults injected into them."""

import math
import time
from collections import Counter
from dataclasses import dataclass
from fnmatch import fnmatchcase


@dataclass(slots=True)
class Call:
    method: str
    path: str  # Without the API's prefix, as "/channels/1/messages".
    body: object = None
    status: int | None = None  # None until it is answered.

    def matches(self, method, path):
        return method in ("*", self.method) and fnmatchcase(self.path, path)


@dataclass
class Fault:
    method: str
    path: str
    times: float = math.inf
    delay: float = 0
    error: dict | None = None  # The arguments of an ApiError.
    after_effect: bool = False
    hits: int = 0

    def cancel(self):
        self.times = 0


class Traffic:
    def __init__(self):
        self.log = []
        self.counts = Counter()  # By route, as "POST /channels/{channel}/messages".
        self.faults = []
        self.in_flight = 0
        self.last_active = time.monotonic()

    def begin(self, call, route):
        self.log.append(call)
        self.counts[route] += 1
        self.in_flight += 1

    def end(self):
        self.in_flight -= 1
        self.last_active = time.monotonic()

    def take_fault(self, call):
        for fault in self.faults:
            if fault.hits < fault.times and call.matches(fault.method, fault.path):
                fault.hits += 1
                return fault
        return None
