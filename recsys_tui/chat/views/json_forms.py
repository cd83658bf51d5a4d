"""Picks and ratings as the documented JSON."""

from collections.abc import Iterable
from typing import Any

from recsys_tui.catalog import Film
from recsys_tui.profile import Entry
from recsys_tui.recommender import Pick

_FILM_FIELDS = (
    *("title", "year", "movielens", "imdb", "genres", "runtime", "directors", "premise"),
    *("language", "countries", "studios", "awards", "certificate", "age", "warnings"),
)
_ENTRY_FIELDS = (
    *("title", "year", "movielens", "imdb", "stars", "date"),
    *("seen", "liked", "watchlist", "declined"),
)


def pick_json(pick: Pick) -> dict[str, Any]:
    parts = [{"kind": part.kind, "label": part.label, "value": part.value} for part in pick.parts]
    ranking = {"score": pick.score, "stars": pick.stars, "parts": parts, "reason": pick.reason}
    return {name: getattr(pick.film, name) for name in _FILM_FIELDS} | ranking


def ratings_json(entries: Iterable[tuple[Entry, Film | None]]) -> list[dict[str, Any]]:
    """Oldest first."""
    return [
        {name: getattr(entry, name) for name in _ENTRY_FIELDS}
        | {"viewings": list(entry.viewings), "note": entry.note, "lists": list(entry.lists)}
        | {"path": entry.path or None, "matched": bool(film)}
        for entry, film in sorted(entries, key=lambda item: item[0].date or "")
    ]
