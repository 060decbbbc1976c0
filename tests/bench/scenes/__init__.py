"""Scripts that between them use every command, control and autocomplete."""

import asyncio

from tests.bench.campaigns import GAMES, USUAL
from tests.bench.scenes import (  # noqa: F401
    acting,
    belongings,
    campaign,
    entries,
    fights,
    foes,
    gm_tools,
    home,
    kitbash,
    lists,
    prep,
    rolls,
    things,
)
from tests.bench.scenes.script import SCENES


async def rehearse(stage, meter):
    """Play every scene on usual campaigns, and give those that the meter took part in."""
    for game in GAMES:
        await stage.template(game, USUAL)
    turn = asyncio.Semaphore(8)  # with many more, a busy machine makes the bot defer its replies

    async def play(scene):
        async with turn:
            return await scene.play(stage, USUAL, meter)

    tables = await asyncio.gather(*map(play, SCENES), return_exceptions=True)
    if failures := [one for one in tables if isinstance(one, Exception)]:
        raise ExceptionGroup("Scenes failed", failures)
    return [scene for scene, table in zip(SCENES, tables, strict=True) if table in meter.tables]
