"""Which film a title means, and how surely, once the words are known to be a title."""

import re
from collections.abc import Sequence

import numpy as np

from recsys_tui.catalog import Catalog, Film, Kind
from recsys_tui.catalog.normalize import title_key, with_article_first, words
from recsys_tui.catalog.search import series
from recsys_tui.catalog.title_index import Fit, Match, clear_winner, of_year, surest
from recsys_tui.nlu.intent import Mention
from recsys_tui.nlu.namesakes import facts
from recsys_tui.nlu.numbers import FIRST_YEAR, LAST_YEAR, ORDINALS
from recsys_tui.nlu.trust import FAMOUS, SPIN_OFF, is_slip, is_telling_part, namesake_meant
from recsys_tui.profile import Entry

MOST_CHOICES = 8
MOST_GUESSES = 40
"""Searches for a misspelling allowed in one message, as each costs about a millisecond."""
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


class TitleResolver:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog, self._titles = catalog, catalog.titles
        self._guesses_left = MOST_GUESSES

    def mention(self, typed: str) -> Mention:
        """If no film surely has the title, it holds near ones, and the title as typed."""
        text = _stripped(typed)
        return self.exact(text) or self.singled_out(text) or self._inexact(text)

    def exact(self, typed: str) -> Mention | None:
        text = _stripped(typed)
        if matches := self._named(text):
            if eclipsing := self._eclipsing(text, matches[0]):
                return self._among(text, [*eclipsing, *matches], None)
            return self._among(text, matches, namesake_meant(self._catalog, text, matches))
        if dated := self._dated(text):
            return dated
        if (number := series(self._catalog, text)) is not None:  # "Harry Potter" is which one?
            return Mention(text, self._instalments(text, number))
        return None

    def singled_out(self, typed: str) -> Mention | None:
        """A title with something that tells it apart: `Oldboy, the Korean one`, `the new Dune`."""
        text = _stripped(typed)
        if dated := self._dated(text):
            return dated
        if edition := _EDITION.fullmatch(text):
            matches = self._named(edition["title"] or edition["first"] or edition["remade"])
            if known := [match for match in surest(matches) if match.fame >= FAMOUS / 5]:
                choose = min if edition["old"] or edition["first"] else max
                if edition["first"] or (edition["old"] or "").lower() == "first":  # of its series
                    known = [m for m in known if m.row in self._catalog.follows][:1] or known
                winner = choose(known, key=lambda match: match.year)
                # "The new one" may well be newer than the library.
                return self._among(text, [winner], winner if choose is min or known[1:] else None)
        if nth := self._nth(text):
            return nth
        for form in _HINTED:
            if (hinted := form.fullmatch(text)) and (hint := {*words(hinted["hint"])}):
                namesakes = self._named(hinted["title"])
                fitting = [m for m in namesakes if hint <= facts(self._catalog[m.row])]
                if len(fitting) == 1 and namesakes[1:]:
                    return self._among(text, fitting, fitting[0])
        return None

    def guess(self, written: list[str]) -> Match | None:
        """The famous film that these words surely shorten or misspell."""
        title, parts, slips = " ".join(written), [], []
        if all(word in self._titles.words for word in written):
            parts = self._titles.containing(title)
        is_rare = len(title) > 9 and not all(map(self._catalog.premise_words.count, written))
        is_odd = is_rare or not all(map(self._catalog.has_word, written))
        if self._guesses_left and is_odd and not parts:
            self._guesses_left -= 1
            slips = self._titles.resembling(title, same_initial=True)  # as `is_slip` requires
        winner = self._sure_guess(title, parts, slips)
        return winner if winner and winner.fame >= FAMOUS else None

    def _nth(self, text: str) -> Mention | None:
        """`the third Harry Potter`. The last may be newer than the library, so it is asked."""
        ordinal, _, name = text.lower().removeprefix("the ").partition(" ")
        if ordinal not in (*ORDINALS, "last") or (number := series(self._catalog, name)) is None:
            return None
        if ordinal == "last":
            newest = sorted(self._series(number), key=lambda film: -(film.year or 0))
            return Mention(text, tuple(newest[: MOST_CHOICES // 2]))
        films = [film for film in self._series(number) if film.kind is Kind.FILM]
        films = [film for film in films if film.fame > SPIN_OFF * max(each.fame for each in films)]
        later = sorted(films, key=lambda film: film.year or 0)[ORDINALS.index(ordinal) :]
        return Mention(text, (later[0],), sure=True) if later else None

    def _series(self, number: int) -> list[Film]:
        rows = np.flatnonzero(self._catalog.series == number)
        return [self._catalog[row] for row in rows.tolist()]

    def _dated(self, text: str) -> Mention | None:
        title, year = _split_year(text)
        if not (year and (matches := of_year(self._named(title), year))):
            return None
        winner = namesake_meant(self._catalog, title, matches)
        # Blue (1993) is a film's very title and year, however famous Three Colors: Blue is.
        outranked = winner and winner.fit > min(match.fit for match in matches)
        return self._among(text, matches, None if outranked else winner)

    def _instalments(self, name: str, number: int) -> tuple[Film, ...]:
        films = self._series(number)
        films.sort(key=lambda film: (title_key(name) not in title_key(film.title), -film.fame))
        return tuple(sorted(films[:MOST_CHOICES], key=lambda film: film.year or 0))

    def _eclipsing(self, title: str, match: Match) -> list[Match]:
        """A famous film that an obscure title may misspell or shorten: Inglorious Bastards."""
        if match.fame >= FAMOUS / 4 or len(match.key) < 8 or match.key[-1].isdecimal():
            return []
        near = [*self._titles.resembling(title)[:1], *self._titles.containing(title)[:1]]
        return [each for each in near if each.fame >= 2 * FAMOUS][:1]

    def _inexact(self, text: str) -> Mention:
        title, year = _split_year(text)
        if not words(title):
            return Mention(text)
        parts, slips = self._titles.containing(title), self._titles.resembling(title)
        if year:
            parts, slips = of_year(parts, year), of_year(slips, year)
        winner = self._sure_guess(title, parts, slips)
        if winner and (year or winner.fame >= FAMOUS):
            return self._among(text, [winner], winner)
        near = {match.row: match for match in slips + parts or self._named(title)}.values()
        matches = sorted(near, key=lambda match: -match.fame)[: MOST_CHOICES // 2]
        return Mention(text, self._films(matches), unlisted=Entry(title, year))

    def _sure_guess(self, title: str, parts: list[Match], slips: list[Match]) -> Match | None:
        if parts:
            part = clear_winner(parts)
            return part if part and is_telling_part(title, part, alone=len(parts) == 1) else None
        slip = namesake_meant(self._catalog, title, slips) if slips else None
        return slip if slip and is_slip(self._catalog, title, slip) else None

    def _named(self, title: str) -> list[Match]:
        forms = (title, with_article_first(title), re.sub("['’]s$", "", title))  # "Elf's great"
        return next(filter(None, map(self._titles.named, dict.fromkeys(forms))), [])

    def _among(self, text: str, matches: list[Match], winner: Match | None) -> Mention:
        if winner:
            namesakes = [match for match in matches if match != winner and match.fit <= Fit.ALIAS]
            return Mention(text, self._films([winner, *namesakes]), sure=True)
        is_faint = matches[0].fit > Fit.ALIAS and matches[0].fame < FAMOUS
        unlisted = Entry(*_split_year(text)) if is_faint else None
        matches = sorted(matches, key=lambda match: match.fit > Fit.ALIAS)
        return Mention(text, self._films(matches), unlisted=unlisted)

    def _films(self, matches: Sequence[Match]) -> tuple[Film, ...]:
        return tuple(self._catalog[match.row] for match in matches[:MOST_CHOICES])


def _stripped(typed: str) -> str:
    return typed.strip(" ,;\"“”'‘’:=-–—")


def _split_year(text: str) -> tuple[str, int | None]:
    """As people speak: `Dune 1984`, `the 1984 Dune`."""
    if found := _YEAR.fullmatch(text):
        year = int(found["year"] or found["early_year"])
        if FIRST_YEAR <= year <= LAST_YEAR:
            return found["title"] or found["late_title"], year
    return text, None
