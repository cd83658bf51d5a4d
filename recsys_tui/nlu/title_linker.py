"""Work out which film some words mean, how surely, and at what cost to the reading."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from recsys_tui.catalog import Film
from recsys_tui.catalog.normalize import title_key, with_article_first, words
from recsys_tui.catalog.search import series
from recsys_tui.catalog.title_index import Fit, Match, clear_winner, of_year, surest
from recsys_tui.library import Library
from recsys_tui.nlu.intent import Mention
from recsys_tui.nlu.numbers import FIRST_YEAR, LAST_YEAR
from recsys_tui.nlu.trust import (
    FAMOUS,
    UNHEARD_OF,
    is_slip,
    is_telling_part,
    namesake_meant,
)
from recsys_tui.profile import Entry

# What each way of finding a film adds to a reading's cost. The cheapest reading wins.
OBSCURE, DATED, SHORTENED, INEXACT, GUESSED, UNLISTED, UNLISTED_WORD = 1, 0.2, 0.4, 3, 6, 8, 1
WORDY, NICKNAME = 1, 1.5
LONG_TITLE = 10
MOST_CHOICES = 8
MOST_GUESSES = 60
"""Inexact look-ups allowed for one message, as each costs about a millisecond."""

_YEAR = re.compile(
    r"(?P<title>.+?)[\s,(\[]+(?:from |of |the )?(?P<year>\d{4})[)\]]?(?: one| version)?"
    r"|(?:the )?(?P<early_year>\d{4}) (?:version of )?(?P<late_title>.+)",
    re.IGNORECASE,
)
_EDITION = re.compile(
    r"(?:the )?(?:(?P<old>original|old|first)|new|newest|latest) (?P<title>.+)"
    r"|(?:the )?(?P<first>.+?)(?: part)? (?:1|one)|(?:the )?(?P<remade>.+) \(?remake\)?",
    re.IGNORECASE,
)
_HINTED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<title>.+?)[\s,(]+(?:the one )?(?:the|by|with) (?P<hint>.+?)(?: one| version)?\)?",
        r"(?P<title>.+) \((?P<hint>.+)\)",
        r"(?P<hint>\S+(?: \S+)?)['’]s (?P<title>.+)",
        r"the (?P<hint>\S+) (?P<title>.+)",
        r"the (?P<hint>\S+ \S+) (?P<title>.+)",
    )
]


class Link(NamedTuple):
    mention: Mention
    cost: float


class TitleLinker:
    def __init__(self, library: Library, everyday: Collection[str]) -> None:
        self._library, self._titles, self._everyday = library, library.titles, everyday
        self._guesses_left = MOST_GUESSES

    def find(self, typed: str, *, guess: bool) -> Link:
        text = typed.strip(" ,;\"“”'‘’:=-–—")
        found = self._exact(text) or (guess and self._described(text)) or self._inexact(text, guess)
        # "Next" and "Love" are films, but are more often just words.
        said = words(text)
        everyday = len(said) < 4 and all(word in self._everyday or len(word) < 2 for word in said)
        if everyday and found.cost >= SHORTENED:
            return Link(replace(found.mention, wordy=True), found.cost + WORDY)
        return found

    def _described(self, text: str) -> Link | None:
        """A title with something that singles it out: `Oldboy, the Korean one`, `the new Dune`."""
        if edition := _EDITION.fullmatch(text):
            matches = self._named(edition["title"] or edition["first"] or edition["remade"])
            if known := [match for match in surest(matches) if match.fame >= FAMOUS / 5]:
                choose = min if edition["old"] or edition["first"] else max
                winner = choose(known, key=lambda match: match.year)
                # "The new one" may well be newer than the library.
                sure = choose is min or len(known) > 1
                return self._among(text, [winner], winner if sure else None, INEXACT)
        for form in _HINTED:
            if hinted := form.fullmatch(text):
                hint = {*words(hinted["hint"])}
                fitting = [m for m in self._named(hinted["title"]) if hint <= self._facts(m)]
                if len(fitting) == 1:
                    return self._among(text, fitting, fitting[0], INEXACT)
        if text.endswith(("'s", "’s")) and (found := self._exact(text[:-2])):  # "Elf's alright"
            return found._replace(cost=found.cost + INEXACT)
        return None

    def _facts(self, match: Match) -> set[str]:
        film = self._library[match.row]
        return {
            *words(
                " ".join(
                    [
                        *film.directors,
                        *film.leads,
                        *film.genres,
                        film.language or "",
                        f"{(film.year or 0) % 100:02}",
                    ]
                )
            )
        }

    def _exact(self, text: str) -> Link | None:
        title, year = _dated(text)
        if matches := self._named(text):
            if eclipsing := self._eclipsing(text, matches[0]):
                return self._among(text, [*eclipsing, *matches], None, OBSCURE)
            winner = namesake_meant(self._library, text, matches)
            return self._among(text, matches, winner, NICKNAME * self._is_nickname(matches[0]))
        if year and (matches := of_year(self._named(title), year)):
            winner = namesake_meant(self._library, title, matches)
            # Blue (1993) is a film's very title and year, however famous Three Colors: Blue is.
            outranked = winner and winner.fit > min(match.fit for match in matches)
            return self._among(text, matches, None if outranked else winner, DATED)
        if (number := series(self._library, text)) is not None:  # "Harry Potter" is which one?
            return Link(Mention(text, self._instalments(text, number)), OBSCURE + SHORTENED)
        return None

    def _instalments(self, name: str, number: int) -> tuple[Film, ...]:
        library = self._library
        films = [library[row] for row in np.flatnonzero(library.series == number).tolist()]
        films.sort(key=lambda f: (title_key(name) not in title_key(f.title), -library.fame[f.row]))
        return tuple(sorted(films[:MOST_CHOICES], key=lambda film: film.year or 0))

    def _eclipsing(self, title: str, match: Match) -> list[Match]:
        """A famous film that an obscure title may be a misspelling of: Inglorious Bastards."""
        if match.fame >= FAMOUS / 4 or len(match.key) < 8 or match.key[-1].isdigit():
            return []
        return [near for near in self._titles.resembling(title)[:1] if near.fame >= 2 * FAMOUS]

    def _is_nickname(self, match: Match) -> bool:
        """Alien Resurrection is known as "Alien 4", but that is far more often a rating."""
        last = match.key[-1]
        return last.isdigit() and last not in title_key(self._library[match.row].title)

    def _inexact(self, text: str, guess: bool) -> Link:
        title, year = _dated(text)
        unlisted = Entry(title, year)
        if guess and self._guesses_left and words(title):
            self._guesses_left -= 1
            parts, slips = self._titles.containing(title), self._titles.resembling(title)
            if year:
                parts, slips = of_year(parts, year), of_year(slips, year)
            winner = self._sure_guess(title, parts, slips)
            if winner and (year or winner.fame >= FAMOUS):
                return self._among(text, [winner], winner, INEXACT)
            near = {match.row: match for match in slips + parts or self._named(title)}.values()
            if matches := sorted(near, key=lambda match: -match.fame)[: MOST_CHOICES // 2]:
                return Link(Mention(text, self._films(matches), unlisted=unlisted), GUESSED)
        size = len(words(text))  # few titles are long, and many lists are
        cost = UNLISTED + UNLISTED_WORD * (
            size + 2 * max(size - LONG_TITLE // 2, 0) + 2 * text.count(",")
        )
        return Link(Mention(text, unlisted=unlisted), cost)

    def _sure_guess(self, title: str, parts: list[Match], slips: list[Match]) -> Match | None:
        if parts:
            part = clear_winner(parts)
            return part if part and is_telling_part(title, part, alone=len(parts) == 1) else None
        slip = namesake_meant(self._library, title, slips) if slips else None
        return slip if slip and is_slip(self._library, title, slip) else None

    def _named(self, title: str) -> list[Match]:
        return self._titles.named(title) or self._titles.named(with_article_first(title))

    def _among(
        self, text: str, matches: list[Match], winner: Match | None, cost: float = 0
    ) -> Link:
        best = winner or matches[0]
        cost += (
            OBSCURE * (best.fame < FAMOUS)
            + OBSCURE * (best.fame < UNHEARD_OF)
            + SHORTENED * (best.fit is Fit.PART)
        )
        if winner:
            namesakes = [match for match in matches if match != best and match.fit <= Fit.ALIAS]
            return Link(Mention(text, self._films([best, *namesakes]), sure=True), cost)
        unlisted = Entry(*_dated(text)) if best.fit > Fit.ALIAS and best.fame < FAMOUS else None
        matches = sorted(matches, key=lambda match: match.fit > Fit.ALIAS)
        return Link(Mention(text, self._films(matches), unlisted=unlisted), cost)

    def _films(self, matches: Sequence[Match]) -> tuple[Film, ...]:
        return tuple(self._library[match.row] for match in matches[:MOST_CHOICES])


def _dated(text: str) -> tuple[str, int | None]:
    if found := _YEAR.fullmatch(text):
        year = int(found["year"] or found["early_year"])
        if FIRST_YEAR <= year <= LAST_YEAR:
            return found["title"] or found["late_title"], year
    return text, None
