"""Writes the pages of the manual that come from the code: `python -m tests.manual`."""

import asyncio
from pathlib import Path

from bot.client import Kitbash
from bot.rules.basics import limits, marks
from bot.rules.games import RULESETS
from bot.settings import Settings
from bot.ui.screens import rulebook

DOCS = Path(__file__).parent.parent / "docs"
SUBCOMMAND = 1

COMMANDS = """# Commands

<!-- Written by `python -m tests.manual`, from cogs/ and bot/rules/basics/limits.py. -->

Options in brackets are optional; Discord describes each as you type. An option that names something
suggests as you type, and also takes plain text in any letter case: an exact match wins, and then a
unique beginning. Where two different things share a name, suggestions number them (`torch #42`)
and say whose or where each is.

Players act for their own characters, and a GM for any, with the `character` option. Moves are
announced in the channel. Refusals, secrets, sheets and other panels are shown only to you.
"""
LIMITS = """
## Limits

Past one of these, the bot refuses and names it. What the dead drop, or a container spills, may take
the ground past its limit, and play goes on in a campaign that is too large to grow
([sizes](hosting.md#a-campaigns-size)).

| What | Limit |
| --- | --- |
"""
RULES = """# Rules

<!-- Written by `python -m tests.manual`, from bot/ui/screens/rulebook/. -->

These are the rules that the bot applies, in our own words. Anything marked **Our ruling** is a
choice that we made where the books are silent or disagree; the rest is theirs. The GM has the last
word, and can set numbers by hand or undo any move.

- **Open Adventure**, and its chapter on kitbashing, is by Marc Tassin and Mechanical Muse (CC0).
- **Shit & Kit** was published at francsblog.notion.site.
"""


def leaves(commands, path=""):
    """Each command that can be run, with its full name."""
    for command in (one for one in commands if "description" in one):  # not a right-click's
        name = f"{path} {command['name']}".strip()
        children = [one for one in command["options"] if one["type"] == SUBCOMMAND]
        yield from leaves(children, name) if children else [(name, command)]


async def registered_commands():
    bot = Kitbash(Settings("sqlite:///never-opened.db"))
    await bot.add_cogs()
    commands = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    for cog in list(bot.cogs):
        await bot.remove_cog(cog)
    return commands


def commands_page(commands):
    sections = {}
    for name, command in leaves(commands):
        group = f"/{name.split()[0]}" if " " in name else "Single commands"
        options = [
            one["name"] if one["required"] else f"[{one['name']}]" for one in command["options"]
        ]
        listed = " ".join(f"`{option}`" for option in options)
        sections.setdefault(group, []).append(
            f"| `/{name}` | {command['description']} | {listed} |\n"
        )
    header = "| Command | Does | Options |\n| --- | --- | --- |\n"
    tables = (f"\n## {group}\n\n{header}{''.join(sections[group])}" for group in sorted(sections))
    bounds = (
        f"| {limit.what} | {f'{limit.least:,} to ' if limit.least else ''}{limit.most:,} |\n"
        for limit in vars(limits).values()
        if isinstance(limit, limits.Limit)
    )
    return "".join([COMMANDS, *tables, LIMITS, *bounds])


def rules_page():
    books = {rulebook.COMMON: "In both games"} | {
        key: rules.title for key, rules in RULESETS.items()
    }
    parts = [RULES]
    for book, title in books.items():
        parts.append(f"\n## {title}\n")
        parts += [f"\n### {topic}\n\n{text}\n" for topic, text in rulebook.sections(book).items()]
    return marks.shown("".join(parts))


async def pages():
    return {
        DOCS / "commands.md": commands_page(await registered_commands()),
        DOCS / "rules.md": rules_page(),
    }


if __name__ == "__main__":
    for path, text in asyncio.run(pages()).items():
        path.write_text(text, encoding="utf-8")
