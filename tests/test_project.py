"""The manual agrees with the code, and the code with its architecture."""

import re
from pathlib import Path

from tests import manual

ROOT = Path(__file__).parent.parent


def read(*patterns):
    paths = [path for pattern in patterns for path in ROOT.glob(pattern)]
    assert paths
    return {path: path.read_text(encoding="utf-8") for path in paths}


async def test_the_written_pages_are_up_to_date():
    for path, text in (await manual.pages()).items():
        assert path.read_text(encoding="utf-8") == text, "run: python -m tests.manual"


async def test_every_command_that_a_message_or_page_names_exists():
    known = {name for name, _ in manual.leaves(await manual.registered_commands())}
    groups = {name.split()[0] for name in known if " " in name}
    for path, text in read("README.md", "docs/*.md", "bot/**/*.py", "bot/**/*.md").items():
        for first, second in re.findall(r"`/([a-z]+)(?: ([a-z-]+))?[`: ]", text):
            named = f"{first} {second}" if first in groups and second else first
            assert named in known | groups, path


def test_links_between_pages_lead_somewhere():
    for path, text in read("README.md", "docs/*.md").items():
        for target in re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)#"]+)', text):
            assert (path.parent / target).exists(), path


def test_nothing_shared_asks_which_game_is_being_played_or_speaks_of_one():
    """Commands and their option types declare every game's options, so they are not held to it."""
    exempt = {"format_1.py", "types.py", "limits.py"}  # the last lists every limit, for the manual
    a_games_own = re.compile(
        r"(?i:shit|open.adventure|\bkit\b|aspect|challenge|defense|armor|wound|dying|reaction"
        r"|sacrific|breath|specialization)|\bPool\b|\.pool\b|[A-Za-z]Sheet\b|\bHAS_"
        r"|(?:rules\.key|rules\.title|ruleset) (?:==|in )|isinstance\([\w.]*sheet"
    )
    shared = read("bot/rules/**/*.py", "bot/store/*.py", "bot/ui/**/*.py")
    for path, text in shared.items():
        if "games" not in path.relative_to(ROOT).parts and path.name not in exempt:
            assert not a_games_own.findall(text), path
