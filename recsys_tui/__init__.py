"""A personal movie picker: open a `Library`, rate films in a `Taste`, read its picks."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from recsys_tui.catalog import Film
    from recsys_tui.chat.api import Chat
    from recsys_tui.library import Library
    from recsys_tui.recommender import Taste

__all__ = ["Chat", "Film", "Library", "Taste"]
_HOMES = {"Chat": "chat.api", "Film": "catalog", "Library": "library", "Taste": "recommender"}


def __getattr__(name: str) -> object:
    """Load on first use, so that `--help` and shell completion do not wait for numpy."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
