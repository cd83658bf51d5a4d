"""Write what has arrived into the profile, and correct it afterwards."""

from recsys_tui.exchange.cells import dated_title
from recsys_tui.exchange.matching import Arrival
from recsys_tui.exchange.report import Report
from recsys_tui.library import Film
from recsys_tui.profile import Change, Diary, Entry


def merge(arrivals: list[Arrival], diary: Diary, change: Change, report: Report) -> None:
    entries = diary.profile.entries
    for arrival in arrivals:
        film, theirs = arrival.film, arrival.entry()
        for key in arrival.renames:
            old = entries[key]._replace(title=theirs.title, year=theirs.year, origin=theirs.origin)
            theirs = _updated(old, theirs).also_known_as(theirs)
            change.remove(key)
        if arrival.key is None:
            # The library's ids make it quick to find again. A looser match is left open, for a
            # larger library to better.
            change.put(theirs.about(film) if film and film.year == theirs.year else theirs)
            report.updated += bool(arrival.renames)
            report.added += not arrival.renames
            continue

        mine = diary.matched[film.row] if film else entries[arrival.key]
        entry = _updated(mine, theirs)
        report.kept += bool(theirs.stars and theirs.stars != entry.stars)
        report.updated += entry != mine
        if not arrival.rows[0].settled:
            entry = entry.also_known_as(theirs)
        if entry != mine and film and len(diary.keys(film)) > 1:
            diary.put(change, film, entry)
        elif entry != mine:
            change.put(entry, arrival.key)


def rematch(diary: Diary, keys: list[int], film: Film | None) -> None:
    """Say which film some entries are about or, with None, that they are none in this library."""
    label = f"the match to {film}" if film else "the rejected match"
    with diary.profile.changing(label) as change:
        entries = diary.profile.entries
        moved = {key: _as_written(entries[key], diary) for key in keys if key in entries}
        if film is None:
            for key, entry in moved.items():
                change.put(entry, key)
        elif moved:
            there = [entries[key] for key in diary.keys(film) if key not in moved]
            for key in moved:
                change.remove(key)
            diary.put(change, film, Entry.combined([*moved.values(), *there]))


def _updated(mine: Entry, theirs: Entry) -> Entry:
    """It stays about the same film, and of two opinions the newer stands."""
    newer = (theirs.date or "") > (mine.date or "") or not (theirs.date or mine.date)
    rerated = bool(theirs.stars) and (newer or not mine.stars)
    watchlist = mine.watchlist
    if theirs.watchlist:
        watchlist = watchlist or newer or not (mine.seen or mine.declined)
    elif theirs.seen and not mine.seen and (newer or not theirs.date):
        watchlist = False
    return mine._replace(
        stars=theirs.stars if rerated else mine.stars,
        date=theirs.date if rerated or (newer and not mine.stars) else mine.date,
        seen=mine.seen or theirs.seen,
        liked=mine.liked or (theirs.liked and (newer or mine.stars in (None, theirs.stars))),
        watchlist=watchlist,
        declined=mine.declined or (theirs.declined and newer),
        watched=max(mine.watched or "", theirs.watched or "") or None,
    )


def _as_written(entry: Entry, diary: Diary) -> Entry:
    """An entry as its file named it, with nothing left that ties it to a film of this library."""
    film = diary.library.film
    entry = entry._replace(
        movielens=None if film(movielens=entry.movielens) else entry.movielens,
        imdb=None if film(imdb=entry.imdb) else entry.imdb,
        tmdb=None if film(tmdb=entry.tmdb) else entry.tmdb,
    )
    title, year = dated_title(entry.origin) if entry.origin else (entry.title, entry.year)
    return entry._replace(title=title, year=year, matchable=False, film_key=None)
