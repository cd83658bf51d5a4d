"""Write what has arrived into the profile."""

import os
from collections.abc import Mapping
from typing import Any

from recsys_tui.exchange.matching import ImportedFilm, KnownEntries
from recsys_tui.exchange.memory import Memory, digested
from recsys_tui.exchange.report import Report
from recsys_tui.exchange.rows import Source, drained
from recsys_tui.profile import Change, Entry, MatchedProfile
from recsys_tui.profile.entry import NOTES_APART

FIRST_REWATCH = "A rewatch with no earlier viewing on record is kept as a plain viewing"
EARLIER_RATING = "A film has one rating, so an earlier one is left out"
_MARKS = ("seen", "liked", "watchlist", "declined")


def merge(
    imported_films: list[ImportedFilm],
    sources: Mapping[Source, bool],
    matches: MatchedProfile,
    change: Change,
    report: Report,
) -> None:
    """A three-way merge with what the sources said last time: only what they changed arrives.

    It empties `imported_films`.
    """
    entries, memory = matches.profile.entries, Memory(matches.profile.imported, sources, change)
    spellings = {name.casefold(): name for name in matches.profile.list_names}
    named = {each.key for each in imported_films}
    for imported in drained(imported_films):
        film, theirs, key = imported.film, imported.entry(), imported.key
        if theirs.lists:
            lists = tuple(spellings.setdefault(name.casefold(), name) for name in theirs.lists)
            theirs = theirs if lists == theirs.lists else theirs._replace(lists=lists)
        _count(imported, theirs, report)
        mine = None if key is None else matches.matched[film.row] if film else entries[key]
        for renamed in imported.renames:
            old = entries[renamed]._replace(
                title=theirs.title, year=theirs.year, origin=theirs.origin
            )
            mine = mine.merged(old) if mine else old
            change.remove(renamed)
        before, revocable = memory.recall(imported, mine)
        if mine is None:
            entry = theirs if before.is_blank else _news(theirs, before)
        else:
            entry = _updated(_retracted(mine, revocable, theirs), _news(theirs, before))
            report.kept += bool(theirs.stars and entry.stars and theirs.stars != entry.stars)
            report.updated += entry != mine or bool(imported.renames)
            if not imported.rows[0].settled:
                entry = entry.also_known_as(theirs)

        if key is not None:
            change.put(entry, key)
        elif entry.is_blank:
            report.removed_here.append(str(film or entry))
        else:
            # The library's ids make it quick to find again. A looser match is left open, for a
            # larger library to better and for the person to review.
            is_sure = (
                film and film.year == entry.year and imported.rows[0].name not in report.liberties
            )
            change.put(entry.about(film) if film and is_sure else entry)
            report.added += mine is None
    _follow_removals(memory, named, matches, change, report)


def _follow_removals(
    memory: Memory,
    named: set[int | None],
    matches: MatchedProfile,
    change: Change,
    report: Report,
) -> None:
    """A rating stays, as a file may hold just part of a history, and it is the costliest loss."""
    if not (dropped := list(memory.dropped())):
        return
    known = KnownEntries(matches)
    for name, said in dropped:
        if not (key := known.named(name)) or key in named:
            continue
        if not (mine := change.edits.get(key, matches.profile.entries[key])):
            continue
        listed = Entry("", liked=said.liked, watchlist=said.watchlist, lists=said.lists)
        if (entry := _retracted(mine, listed, Entry(""))) != mine:
            change.put(entry, key)
            report.taken_off.append(str(mine))
        elif said.seen and mine.seen and str(mine) not in report.no_longer_there[-1:]:
            report.no_longer_there.append(str(mine))


def _count(imported: ImportedFilm, theirs: Entry, report: Report) -> None:
    report.viewings += len(theirs.viewings)
    report.notes += bool(theirs.note)
    report.lists |= dict.fromkeys(theirs.lists)
    for row in imported.rows:
        if row.is_rewatch and row.entry.viewings[:1] == theirs.viewings[:1]:
            report.remark(FIRST_REWATCH, row.place)
        if row.entry.stars and row.entry.stars != theirs.stars:
            report.remark(EARLIER_RATING, row.place)


def _news(theirs: Entry, before: Entry) -> Entry:
    """What the sources say that they did not say before."""
    if before.is_blank:
        return theirs
    marks: dict[str, Any] = {
        mark: getattr(theirs, mark) and not getattr(before, mark) for mark in _MARKS
    }
    news = theirs._replace(
        stars=None if theirs.stars == before.stars else theirs.stars,
        note="" if _parts(digested(theirs.note)) == _parts(before.note) else theirs.note,
        **marks,
    )
    news = news.without_viewings(*before.viewings).without_lists(*before.lists)
    return news._replace(seen=news.seen or bool(news.stars or news.viewings or news.liked))


def _retracted(mine: Entry, before: Entry, theirs: Entry) -> Entry:
    """Less what the sources have taken back, unless the person has changed it since."""
    if before.is_blank:
        return mine
    marks: dict[str, Any] = {
        mark: False for mark in _MARKS if getattr(before, mark) and not getattr(theirs, mark)
    }
    entry = mine._replace(**marks).without_viewings(*set(before.viewings) - set(theirs.viewings))
    entry = entry.without_lists(*(name for name in before.lists if not theirs.is_on(name)))
    if mine.stars == before.stars != theirs.stars:
        entry = entry._replace(stars=None)
    if gone := _parts(before.note) - _parts(digested(theirs.note)):
        kept = (part for part in mine.note.split(NOTES_APART) if digested(part) not in gone)
        entry = entry._replace(note=NOTES_APART.join(kept))
    is_seen = entry.seen or (mine.seen and bool(entry.stars or entry.viewings or entry.liked))
    return entry._replace(seen=is_seen)


def _parts(note: str) -> set[str]:
    return set(note.split(NOTES_APART)) - {""}


def _updated(mine: Entry, theirs: Entry) -> Entry:
    """It stays about the same film, and of two opinions the newer stands."""
    if theirs.is_blank:
        return mine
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
        path=mine.path if not theirs.path or _is_there(mine.path) else theirs.path,
    )


def _is_there(path: str) -> bool:
    return bool(path) and os.path.exists(path)  # noqa: PTH110 (pathlib's raises for a bad name)
