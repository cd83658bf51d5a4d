"""Write what has arrived into the profile, and correct it afterwards."""

from recsys_tui.catalog import Film
from recsys_tui.exchange.matching import ImportedFilm
from recsys_tui.exchange.report import Report
from recsys_tui.profile import Change, Entry, MatchedProfile
from recsys_tui.text import split_year


def merge(
    imported_films: list[ImportedFilm], matches: MatchedProfile, change: Change, report: Report
) -> None:
    entries = matches.profile.entries
    for imported in imported_films:
        film, theirs = imported.film, imported.entry()
        for key in imported.renames:
            old = entries[key]._replace(title=theirs.title, year=theirs.year, origin=theirs.origin)
            theirs = _updated(old, theirs).also_known_as(theirs)
            change.remove(key)
        if imported.key is None:
            # The library's ids make it quick to find again. A looser match is left open, for a
            # larger library to better.
            change.put(theirs.about(film) if film and film.year == theirs.year else theirs)
            report.updated += bool(imported.renames)
            report.added += not imported.renames
            continue

        mine = matches.matched[film.row] if film else entries[imported.key]
        entry = _updated(mine, theirs)
        report.kept += bool(theirs.stars and theirs.stars != entry.stars)
        report.updated += entry != mine
        if not imported.rows[0].settled:
            entry = entry.also_known_as(theirs)
        if entry != mine:
            change.put(entry, imported.key)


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


def _updated(mine: Entry, theirs: Entry) -> Entry:
    """It stays about the same film, and of two opinions the newer stands."""
    newer = (theirs.date or "") > (mine.date or "") or not (theirs.date or mine.date)
    rerated = bool(theirs.stars) and (newer or not mine.stars)
    watchlist = mine.watchlist
    if theirs.watchlist:
        watchlist = watchlist or newer or not (mine.seen or mine.declined)
    elif theirs.seen and not mine.seen and (newer or not theirs.date):
        watchlist = False
    kept = mine.with_viewings(*theirs.viewings).with_lists(*theirs.lists).with_note(theirs.note)
    return kept._replace(
        stars=theirs.stars if rerated else mine.stars,
        date=theirs.date if rerated or (newer and not mine.stars) else mine.date,
        seen=mine.seen or theirs.seen,
        liked=mine.liked or (theirs.liked and (newer or mine.stars in (None, theirs.stars))),
        watchlist=watchlist,
        declined=mine.declined or (theirs.declined and newer),
        path=mine.path or theirs.path,
    )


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
