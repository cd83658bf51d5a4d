"""A personal movie picker: open a `Library`, rate films in a `Taste`, read its picks."""

from recsys_tui.library import Film, Library

__all__ = ["Film", "Library"]
