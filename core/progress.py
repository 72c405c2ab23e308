"""How long work reports on itself."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with (what is being done, units done, units in all). The total is 0 when unknown."""


def silent(step: str, done: int, total: int) -> None:
    """The progress callback of callers who do not watch."""
