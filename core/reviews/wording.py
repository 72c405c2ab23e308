"""Pieces of the sentences that tell a user what was read."""

from collections.abc import Iterable


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def quote(value: str) -> str:
    """A value from the file, short and on one line."""
    line = " ".join(value.split())
    return f"“{line}”" if len(line) <= 60 else f"“{line[:59]}…”"


def quote_all(values: Iterable[str], at_most: int = 12) -> str:
    quoted = [quote(value) for value in values]
    rest = f" and {len(quoted) - at_most:,} more" if len(quoted) > at_most else ""
    return ", ".join(quoted[:at_most]) + rest
