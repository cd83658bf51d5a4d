"""Matches that take a liberty with a title or a year, which the person should get to see."""

import re

from recsys_tui.catalog import Film
from recsys_tui.catalog.normalize import title_key, with_article_first
from recsys_tui.catalog.title_index import Fit
from recsys_tui.profile import Entry, MatchedProfile
from recsys_tui.text import split_year

_TWO_TITLES = re.compile(r"(.+?) (?:\((?:a\.?k\.?a\.? )?(.+)\)|/ (.+))")


def known_title(entry: Entry, original: str | None, matches: MatchedProfile) -> Entry:
    """The entry under whichever of its titles the library knows, as in `To Live (Ikiru)`."""
    titles = [original, entry.title]
    # Without a year, `Fargo (TV series)` would become the film.
    if entry.year and (found := _TWO_TITLES.fullmatch(entry.title)):
        titles += [found[2] or found[3], found[3] and found[1]]
    entries = (entry._replace(title=title) for title in titles if title)
    return next((each for each in entries if matches.candidates(each)), entry)


def is_loose(
    entry: Entry, film: Film, matches: MatchedProfile, original: str | None = None
) -> bool:
    """Whether the film is not plainly the one that an imported entry's file named."""
    if not entry.origin or (not entry.film_key and matches.by_id(entry)):
        return False
    title, year = split_year(entry.origin)
    if year and year != film.year:
        return True
    if not year and sum(m.fit <= Fit.ALIAS for m in matches.catalog.titles.named(title)) > 1:
        return True
    if title == film.title:
        return False
    written = {title_key(with_article_first(each)) for each in (title, original) if each}
    return title_key(film.title) not in written


def unconfirmed(matches: MatchedProfile) -> list[tuple[Entry, Film]]:
    """A loose match is left untied to its film until the person says something of it."""
    pairs = ((e, matches.catalog[row]) for row, e in matches.matched.items() if not e.film_key)
    return [(entry, film) for entry, film in pairs if is_loose(entry, film, matches, entry.title)]
