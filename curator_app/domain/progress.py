"""How a long job reports to whoever started it."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with the stage, the units done, and their total (0 if unknown). It may raise ``Cancelled``."""


def no_progress(stage: str, done: int, total: int) -> None:
    """The callback for a job that nobody watches."""
