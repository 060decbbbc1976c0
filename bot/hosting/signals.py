"""Work that a request to stop must not cut short."""

import os
import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

_STOPS = [one for one in signal.Signals if one.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@contextmanager
def held(notice: str) -> Iterator[list[int]]:
    """Meanwhile Ctrl-C, `kill` and a closed terminal only print the notice and join the list."""
    asked: list[int] = []

    def note(number: int, _frame: object) -> None:
        asked.append(number)
        with suppress(OSError):  # the terminal may be gone
            os.write(2, f"\n{notice}\n".encode())  # `print` may be what was interrupted

    with ExitStack() as handlers:
        with suppress(ValueError):  # only the main thread gets signals
            for number in _STOPS:
                handlers.callback(signal.signal, number, signal.signal(number, note))
        yield asked
