"""A fake of Discord on 127.0.0.1, for testing and timing a real bot process.

async with FakeDiscord() as fake, BotProcess.kitbash(fake) as bot:
    gm = fake.add_user("Gwen", fake.add_guild().general)
    answer = await gm.slash("campaign start", name="Rust Belt")
    await bot.restart()
"""

from .driver import User
from .interactions import Answer, Callback, NoAnswer
from .launcher import BotExited, BotProcess
from .messages import Message
from .server import FakeDiscord
from .world import File

__all__ = [
    "Answer",
    "BotExited",
    "BotProcess",
    "Callback",
    "FakeDiscord",
    "File",
    "Message",
    "NoAnswer",
    "User",
]
