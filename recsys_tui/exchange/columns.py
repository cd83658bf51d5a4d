"""Work out which column holds which fact: from its heading, or else from its values."""

import re
from collections.abc import Callable, Iterable
from statistics import mean

from recsys_tui.errors import UserError
from recsys_tui.exchange import cells
from recsys_tui.exchange.formats import OWN, Format
from recsys_tui.exchange.headings import COLUMNS, OWN_RATING, heading, is_beside_the_point
from recsys_tui.exchange.meanings import status
from recsys_tui.exchange.questions import IGNORE, Answers, ask_column
from recsys_tui.exchange.sheet import Knows, Sheet
from recsys_tui.text import clean

MOSTLY = 0.8
TITLES_TRIED = 30
MOST_STATUSES = 6
_YEAR = re.compile(r"(18[89]|19\d|20[0-4])\d")
_DATE = re.compile(
    r"(\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/. ]\w{1,9}[-/. ]\d{2,4}|\w{3,9} \d\d?, \d{4})"
    r"([T ].*)?"
)
_IMDB = re.compile(r".*\btt\d{7,8}\b.*")
_RELEASED_BEFORE = 1995
"""Hardly anyone has a record of a viewing or a rating from before this year."""


class NoTitlesError(UserError):
    def __init__(self, sheet: Sheet) -> None:
        super().__init__(
            f"{sheet.name} has no column of titles. Give it a first row such as: Title,Year,Rating"
        )


class Columns:
    """Raises `Ambiguous` where a column is still in doubt."""

    def __init__(
        self, sheet: Sheet, format: Format, answers: Answers, knows: Knows, is_watchlist: bool
    ) -> None:
        self.sheet, self.answers, self.knows = sheet, answers, knows
        self.labels = [clean(text)[:60] or f"{n}" for n, text in enumerate(sheet.header, 1)]
        self.headings = [heading(written) for written in sheet.header]
        self.filled = [_filled(sheet.column(index)) for index in range(len(sheet.header))]
        self.inferred: dict[str, str] = {}
        """The label of each column that was known by its values, by fact."""
        self.told = {i: fact for i in range(len(self.labels)) if (fact := self._told(i))}
        self.of = {fact: found for fact in COLUMNS if (found := self._headed(format, fact))}
        """Each fact's columns, the best first."""
        self.of |= {fact: [index] for index, fact in self.told.items() if fact != IGNORE}
        if format is OWN:
            self._infer(is_watchlist)
        elif "rating" in self.of:
            del self.of["rating"][1:]
        if sheet.head and self.of.keys().isdisjoint(("title", "original", "imdb")):
            raise NoTitlesError(sheet)

    @property
    def unused(self) -> list[int]:
        """Those that hold something, and stand for no fact."""
        used = {index for indices in self.of.values() for index in indices}
        return [index for index, values in enumerate(self.filled) if values and index not in used]

    def _told(self, index: int) -> str | None:
        names = self.labels[index].casefold(), str(index + 1)
        told = self.answers.columns.items()
        return next((fact for name, fact in told if name.casefold() in names), None)

    def _headed(self, format: Format, fact: str) -> list[int]:
        return [
            index
            for name in format.headings(fact)
            if name in self.headings
            for index, heading in enumerate(self.headings)
            if heading == name and index not in self.told
        ]

    def _infer(self, is_watchlist: bool) -> None:
        self._take("imdb", [i for i in self.unused if self._mostly(i, _IMDB.fullmatch)])
        years = self._open(_YEAR.fullmatch)
        # Of two years, the release comes before the viewing.
        self._take("year", sorted(years, key=lambda i: mean(_years(self.filled[i]))))
        if "date" in self.of and "year" in self.of:
            dates, released = (_years(self.filled[self.of[fact][0]]) for fact in ("date", "year"))
            if dates == released and min(dates, default=_RELEASED_BEFORE) < _RELEASED_BEFORE:
                del self.of["date"]
        for index in self._open(_DATE.fullmatch):
            if self._is_release_date(index):
                self._take("year", [index])
            elif "watched" not in self.of:
                self._take("date", [index])
        self._find_titles()
        self._find_status(lambda index: self._mostly(index, status))
        self._find_rating(is_watchlist)
        self._take("kind", [i for i in self._few_valued() if self._is_kind(i)])
        self._find_status(self._parts_the_rated)

    def _find_status(self, is_status: Callable[[int], bool]) -> None:
        if self.of.keys().isdisjoint(("seen", "watchlist")):
            self._take("status", list(filter(is_status, self._few_valued())))

    def _take(self, fact: str, candidates: list[int]) -> None:
        if candidates and fact not in self.of:
            self.of[fact], self.inferred[fact] = candidates[:1], self.labels[candidates[0]]

    def _open(self, fits: Callable[[str], object] = bool) -> list[int]:
        """The columns that nothing has explained yet, and whose values mostly fit."""
        return [
            index
            for index in self.unused
            if index not in self.told
            and not is_beside_the_point(self.sheet.header[index])
            and self._mostly(index, fits)
        ]

    def _mostly(self, index: int, fits: Callable[[str], object]) -> bool:
        values = self.filled[index]
        return index not in self.told and sum(map(bool, map(fits, values))) >= MOSTLY * len(values)

    def _is_release_date(self, index: int) -> bool:
        years = _years(self.filled[index])
        released = _years(self.filled[self.of["year"][0]]) if "year" in self.of else None
        return bool(years) and (min(years) < _RELEASED_BEFORE or years == released)

    def _find_titles(self) -> None:
        texts = self._open(lambda text: not _is_rating(text) and "://" not in text)
        texts = [index for index in texts if not self._mostly(index, _DATE.fullmatch)]
        hits = {i: sum(map(self.knows, {*self.filled[i][:TITLES_TRIED]})) for i in texts}
        likely = sorted((index for index in texts if hits[index]), key=lambda i: -hits[i])
        if self.of.keys().isdisjoint(("title", "original", "imdb")):
            if not likely and texts:
                raise ask_column(self.sheet, "title", [self.labels[i] for i in texts], self.answers)
            self._take("title", likely)
        elif "title" in self.of and likely:
            headed = sum(map(self.knows, {*self.filled[self.of["title"][0]][:TITLES_TRIED]}))
            is_better = hits[likely[0]] > max(headed, len(self.sheet.head[:TITLES_TRIED]) / 2)
            self._take("original", likely if is_better else [])

    def _find_rating(self, is_watchlist: bool) -> None:
        headed = self.of.pop("rating", [])
        if wordy := [index for index in headed if self._is_wordy(index)]:
            self._take("note", [i for i in wordy if self.headings[i] == "note"])
            self._find_status(lambda index: index in wordy and self._mostly(index, status))
        headed = [index for index in headed if index not in wordy]
        if own := [i for i in headed if i in self.told or self.headings[i] in OWN_RATING]:
            self.of["rating"] = own[:1]
            return
        unheaded = [i for i in self._open(_is_rating) if i not in wordy and not self._counts_up(i)]
        if len(headed) == 1 and not self._is_crowds(headed[0]):
            unheaded = []
        candidates = list(dict.fromkeys(headed + unheaded))
        personal = [index for index in candidates if not self._is_crowds(index)]
        is_full = all(len(self.filled[index]) == len(self.sheet.head) for index in personal)
        if self.answers.list_name or (is_watchlist and is_full):
            return  # nobody has rated every film that they have yet to see
        if len(personal) == 1 and not is_watchlist and personal[0] in headed:
            self.of["rating"] = personal
        elif len(personal) == 1 and not is_watchlist and self._is_stars(personal[0]):
            self._take("rating", personal)
        elif candidates:
            raise ask_column(
                self.sheet, "rating", [self.labels[i] for i in candidates], self.answers
            )

    def _is_wordy(self, index: int) -> bool:
        """As is a `Rating` of PG or R, or a `Note` in English."""
        wordy = sum(text[0].isalpha() and not _is_rating(text) for text in self.filled[index])
        return index not in self.told and 2 * wordy > len(self.filled[index])

    def _is_crowds(self, index: int) -> bool:
        """A crowd gives 8.3 and not 8, has its votes counted, and rates what you have not seen."""
        values = cells.plain_ratings(self.filled[index])
        if 3 * sum(bool(value % 0.25) for value in values) > len(values):
            return True
        statuses = (
            self.sheet.column(i) for i in self.of.get("seen", []) + self.of.get("status", [])
        )
        pairs = (
            pair for each in statuses for pair in zip(each, self.sheet.column(index), strict=True)
        )
        unseen = (
            x for text, x in pairs if cells.flag(text) is False or status(text) == "watchlist"
        )
        has_votes = index + 1 < len(self.headings) and "votes" in self.headings[index + 1]
        return has_votes or bool(cells.plain_ratings(unseen))

    def _is_stars(self, index: int) -> bool:
        """Larger numbers may as well be minutes, and ones and twos a count of viewings."""
        top = max(cells.plain_ratings(self.filled[index]), default=5)
        return 2 < top <= 10

    def _counts_up(self, index: int) -> bool:
        values = self.filled[index]
        return len(values) > 1 and values == [str(n) for n in range(1, len(values) + 1)]

    def _few_valued(self) -> list[int]:
        return [index for index in self._open() if len(set(self.filled[index])) <= MOST_STATUSES]

    def _is_kind(self, index: int) -> bool:
        kinds = {cells.is_film(text) if len(text) < 15 else None for text in self.filled[index]}
        return kinds == {True, False}

    def _parts_the_rated(self, index: int) -> bool:
        """In any language, a status is what the rated films share and the unrated do not."""
        if "rating" not in self.of:
            return False
        pairs = list(zip(*map(self.sheet.column, (index, self.of["rating"][0])), strict=True))
        rated = [text for text, rating in pairs if rating]
        unrated = {text for text, rating in pairs if not rating}
        return len(rated) > 1 and len(set(rated)) == 1 and bool(unrated - {*rated, ""})


def _filled(column: Iterable[str]) -> list[str]:
    return [text[:300] for text in column if text.casefold() not in cells.NOTHING]


def _years(texts: list[str]) -> list[int]:
    return [int(found[0]) for text in texts if (found := _YEAR.search(text))]


def _is_rating(text: str) -> bool:
    try:
        cells.rating(text)
    except ValueError:
        return False
    return True
