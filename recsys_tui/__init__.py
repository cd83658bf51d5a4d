"""A personal movie picker: open a `Library`, rate films in a `Taste`, read its picks."""

from recsys_tui.library import Film, Library
from recsys_tui.taste import Taste

__all__ = ["Film", "Library", "Taste"]
