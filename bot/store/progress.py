"""How slow work on a whole database says where it has got to."""

from collections.abc import Callable
from contextlib import AbstractContextManager

Advance = Callable[[int], None]
Progress = Callable[[str, int | None], AbstractContextManager[Advance]]
"""Opens a stage, given its name and its number of steps, if that is known."""
