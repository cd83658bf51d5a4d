"""Put right which film an entry is about."""

from recsys_tui.catalog import Film
from recsys_tui.profile import Entry, MatchedProfile
from recsys_tui.text import split_year


def rematch(matches: MatchedProfile, key: int, film: Film | None) -> None:
    """Say which film an entry is about or, with None, that it is none in this library."""
    label = f"the match to {film}" if film else "the rejected match"
    with matches.profile.changing(label) as change:
        entries = matches.profile.entries
        if key not in entries:
            return
        moved = _as_written(entries[key], matches)
        if film is None:
            change.put(moved, key)
        else:
            there = [matches.entry(film)] if matches.key(film) not in (None, key) else []
            change.remove(key)
            matches.put(change, film, Entry.combined([moved, *there]))


def _as_written(entry: Entry, matches: MatchedProfile) -> Entry:
    """An entry as its file named it, with nothing left that ties it to a film of this library."""
    film, rejected = matches.catalog.film, matches.candidates(entry._replace(matchable=True))
    entry = entry._replace(
        movielens=None if film(movielens=entry.movielens) else entry.movielens,
        imdb=None if film(imdb=entry.imdb) else entry.imdb,
        tmdb=None if film(tmdb=entry.tmdb) else entry.tmdb,
    )
    title, year = split_year(entry.origin) if entry.origin else (entry.title, entry.year)
    key = rejected[0].key if rejected else None
    return entry._replace(title=title, year=year, matchable=False, film_key=key)
