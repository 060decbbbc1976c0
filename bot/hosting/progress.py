"""A progress line on the host's terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

import click

from bot.store.progress import Advance


@contextmanager
def progress_line(stage: str, steps: int | None) -> Iterator[Advance]:
    with click.progressbar(count(), length=steps, label=stage, file=sys.stderr) as bar:
        yield bar.update
        bar.finish()
        bar.render_progress()
