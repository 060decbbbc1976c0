"""A scene is a few steps, played on a fresh copy of a generated campaign."""

from collections.abc import Callable
from dataclasses import dataclass

from tests.bench.campaigns import GAMES, Author, player_id

SCENES = []


@dataclass(frozen=True)
class Scene:
    script: Callable
    game: str
    prepare: Callable | None = None  # A move of the GM's, made before the bot sees the copy.

    async def play(self, stage, size, meter):
        start = await stage.template(self.game, size)
        if self.prepare:
            prepared = Author(stage.store, stage.seed).apply(start.campaign, self.prepare)
            start = start.with_game_of(prepared.campaign)
        [table] = await stage.tables(start)
        table.meter = meter
        try:
            await self.script(table)
        except Exception as error:
            error.add_note(
                f"In {self.script.__name__}: {self.game}, {size.name}, seed {stage.seed}"
            )
            raise
        return table


def hero_of(move):
    """Ada's character, for a move that prepares a scene."""
    return move.anyone(move.player(player_id(0)).active)


def scene(*games, prepare=None):
    def register(script):
        SCENES.extend(Scene(script, game, prepare) for game in games or GAMES)
        return script

    return register
