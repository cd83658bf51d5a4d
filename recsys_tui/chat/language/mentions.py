"""Work out which film some words mean, how surely, and at what cost to the reading."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from recsys_tui.chat.intent import Mention
from recsys_tui.chat.language.numbers import FIRST_YEAR, LAST_YEAR
from recsys_tui.library import Film, Library
from recsys_tui.library.spelling import title_key, title_words, with_article_first, words
from recsys_tui.library.titles import Fit, Match, clear_winner, of_year, surest
from recsys_tui.profile import Entry

# What each way of finding a film adds to a reading's cost. The cheapest reading wins.
OBSCURE, DATED, SHORTENED, INEXACT, GUESSED, UNLISTED, UNLISTED_WORD = 1, 0.2, 0.4, 3, 6, 8, 1
WORDY, NICKNAME = 1, 1.5
FAMOUS = 0.02
"""A part of a title, or a misspelling, is only trusted for a film that this share has seen."""
BETTER_KNOWN, ECLIPSED = 3, 5
"""A lead in fame that settles a namesake. It is less than an import needs, as one key swaps."""
MOST_CHOICES = 5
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
    )
]


class Found(NamedTuple):
    mention: Mention
    cost: float


class Finder:
    """A film that the library lacks must never become another, so a guess is seldom sure."""

    def __init__(self, library: Library, ordinary: Collection[str]) -> None:
        self._library, self._titles, self._ordinary = library, library.titles, ordinary
        self._guesses_left = MOST_GUESSES

    def find(self, typed: str, *, guess: bool) -> Found:
        text = typed.strip(" ,;\"“”'‘’:=-–—")
        found = self._exact(text) or (guess and self._described(text)) or self._inexact(text, guess)
        # "Next" and "Love" are films, but are more often just words.
        wordy = found.cost >= OBSCURE and all(word in self._ordinary for word in words(text))
        return found._replace(cost=found.cost + WORDY * wordy)

    def _described(self, text: str) -> Found | None:
        """A title with something that singles it out: `Oldboy, the Korean one`, `the new Dune`."""
        if edition := _EDITION.fullmatch(text):
            matches = self._named(edition["title"] or edition["first"] or edition["remade"])
            if known := [match for match in matches if match.fame >= FAMOUS / 2]:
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
        return {*words(" ".join([*film.directors, *film.leads, *film.genres, film.language or ""]))}

    def _exact(self, text: str) -> Found | None:
        title, year = _dated(text)
        if matches := self._named(text):
            return self._among(text, matches, self._winner(text, matches))
        if year and (matches := of_year(self._named(title), year)):
            return self._among(text, matches, self._winner(title, matches), DATED)
        return None

    def _inexact(self, text: str, guess: bool) -> Found:
        title, year = _dated(text)
        unlisted = Entry(title, year)
        if guess and self._guesses_left and words(title):
            self._guesses_left -= 1
            everything = self._titles.containing(title) + self._titles.resembling(title)
            everything = list({match.row: match for match in everything}.values())
            matches = of_year(everything, year) if year else everything
            winner = clear_winner(matches)
            if winner and (year or winner.fame >= FAMOUS) and self._is_safe(title, winner, matches):
                return self._among(text, [winner], winner, INEXACT)
            if matches := sorted(matches or self._named(title), key=lambda match: -match.fame):
                return Found(Mention(text, self._films(matches), unlisted=unlisted), GUESSED)
        cost = UNLISTED + UNLISTED_WORD * len(words(text))
        return Found(Mention(text, unlisted=unlisted), cost)

    def _is_safe(self, title: str, match: Match, matches: list[Match]) -> bool:
        """Whether an inexact match is too good to be some other film that the library lacks."""
        if match.fit is Fit.WORDS:
            return _is_safe_part(title, match, alone=len(matches) == 1)
        # With no misspelt word in it, it is another title, or at best a misremembered one.
        misspelt = [word for word in words(title) if not self._library.has_word(word)]
        return any(len(word) > 3 for word in misspelt) and _is_safe_slip(title, match)

    def _named(self, title: str) -> list[Match]:
        return self._titles.named(title) or self._titles.named(with_article_first(title))

    def _winner(self, title: str, matches: list[Match]) -> Match | None:
        """The film that has the very name, unless a namesake is nearly as well known."""
        typed = words(title)

        def weighed(match: Match) -> Match:
            # The article counts: "The Batman" is not "Batman", nor "Heat" "The Heat".
            has_article = words(self._library[match.row].title)[:1] == ["the"]
            weight = 1 if has_article == (typed[:1] == ["the"]) else 0.3 if has_article else 0.1
            return match._replace(fame=match.fame * weight)

        # Sequels only borrow a name, unless they have quite eclipsed the film that owns it.
        owners = surest(matches)
        rivals = owners if owners[0].fame * ECLIPSED > matches[0].fame else matches
        winner = clear_winner([weighed(match) for match in rivals], BETTER_KNOWN)
        if not winner:
            return None
        winner = next(match for match in matches if match.row == winner.row)
        written = words(self._library[winner.row].title)
        # An obscure film must be named as it is written: a bare 4 is not The Four.
        literal = written[: len(typed)] == typed or (
            winner.fit <= Fit.ALIAS and not title.isdigit()
        )
        trusted = winner.fame >= FAMOUS or (literal and (winner.fit <= Fit.ALIAS or len(typed) > 1))
        return winner if trusted else None

    def _among(
        self, text: str, matches: list[Match], winner: Match | None, cost: float = 0
    ) -> Found:
        best = winner or matches[0]
        cost += OBSCURE * (best.fame < FAMOUS) + SHORTENED * (best.fit is Fit.PART)
        # "Alien 4" is a nickname of Alien Resurrection, but far more often a rating of Alien.
        title = title_key(self._library[best.row].title)
        cost += NICKNAME * (
            text[-1:].isdigit()
            and len(text) > 2
            and best.key[-1] not in title
            and not _dated(text)[1]
        )
        others = [match for match in matches if match is not best]
        if winner:
            namesakes = [match for match in others if match.fit <= Fit.ALIAS]
            return Found(Mention(text, self._films([best, *namesakes]), sure=True), cost)
        unlisted = Entry(*_dated(text)) if best.fit > Fit.ALIAS else None
        matches = sorted(matches, key=lambda match: match.fit > Fit.ALIAS)
        return Found(Mention(text, self._films(matches), unlisted=unlisted), cost)

    def _films(self, matches: Sequence[Match]) -> tuple[Film, ...]:
        return tuple(self._library[match.row] for match in matches[:MOST_CHOICES])


def _dated(text: str) -> tuple[str, int | None]:
    if found := _YEAR.fullmatch(text):
        year = int(found["year"] or found["early_year"])
        if FIRST_YEAR <= year <= LAST_YEAR:
            return found["title"] or found["late_title"], year
    return text, None


def _is_safe_part(title: str, match: Match, *, alone: bool) -> bool:
    """`eternal sunshine` and `shawshank` can only be one film; `wicked` may be another."""
    key = title_key(title)
    striking = alone and (match.key.startswith(key) or len(key) > 7)
    return key in match.key and len(key) > 5 and (len(title_words(title)) > 1 or striking)


def _is_safe_slip(title: str, match: Match) -> bool:
    key, name = title_key(title), match.key
    if re.findall(r"\d", key) != re.findall(r"\d", name) or key.removesuffix("s") == name:
        return False  # a sequel, by number or by plural
    # In a short title a changed letter makes another title, but a swap or a gap is a slip.
    slip = sorted(key) == sorted(name) or len(key) < len(name) or set(key) == set(name)
    return key[0] == name[0] and (len(key) >= 9 or slip)
