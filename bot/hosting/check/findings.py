"""What a check has found, and the table that shows it."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple


class Verdict(StrEnum):
    PASSED = "ok"
    NOTE = "note"  # the bot works all the same
    FAILED = "FAILED"
    SKIPPED = "skipped"


class Finding(NamedTuple):
    subject: str
    verdict: Verdict
    detail: str = ""


def judged(
    subject: str, is_fine: object, remedy: str, otherwise: Verdict = Verdict.FAILED
) -> Finding:
    return Finding(subject, Verdict.PASSED) if is_fine else Finding(subject, otherwise, remedy)


def table(findings: Sequence[Finding]) -> str:
    rows = [("Check", "Result", "Details"), *findings]
    width = max(len(row[0]) for row in rows)
    return "\n".join(f"{one:{width}}  {two:7}  {three}".rstrip() for one, two, three in rows)
