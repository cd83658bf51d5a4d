"""How slow work reports on itself."""

from collections.abc import Callable

Progress = Callable[[str, float | None], None]
"""Told the stage, and how much of it is done if that is known. It may raise, to cancel."""


def quietly(stage: str, fraction: float | None) -> None:
    """Progress that nobody is watching."""
