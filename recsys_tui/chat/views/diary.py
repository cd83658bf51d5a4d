"""The diary: what was watched when, with charts for a month or a year."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from recsys_tui.catalog import Film
from recsys_tui.chat.lines import BLANK, Line, bar, dim, expected, heading, line, named, spans
from recsys_tui.chat.person import Person
from recsys_tui.chat.reply import Page, Row
from recsys_tui.chat.views.listing import LazyRows, Listing
from recsys_tui.chat.views.page_source import PageSource, View
from recsys_tui.chat.views.rows import marks, opening, unmatched_row
from recsys_tui.profile import Entry, MatchedProfile
from recsys_tui.recommender import Query
from recsys_tui.text import counted, listed

BAR_WIDTH, MOST_NAMED = 16, 3
Period = tuple[date, date]
ALWAYS = (date.min, date.max)


class Viewing(NamedTuple):
    day: str
    entry: Entry
    film: Film | None


def viewings(matches: MatchedProfile, period: Period = ALWAYS) -> list[Viewing]:
    """Newest first."""
    first, last = (day.isoformat() for day in period)
    entries = [
        *(
            (entry, matches.catalog[row])
            for row, entry in matches.matched.items()
            if entry.viewings
        ),
        *((entry, None) for entry in matches.unmatched.values()),
    ]
    found = [
        Viewing(day, *each) for each in entries for day in each[0].viewings if first <= day <= last
    ]
    return sorted(found, key=lambda viewing: viewing.day)[::-1]


def viewing_line(viewing: Viewing) -> Line:
    day, entry, film = viewing
    again = dim(" · rewatch" if day != entry.viewings[0] else "")
    return line(
        dim(f"{day}  "), named(film or entry), again, right=marks(entry._replace(watchlist=False))
    )


@dataclass
class DiaryPage(PageSource):
    period: Period = ALWAYS

    def page(self, person: Person, query: Query, view: View) -> Page:
        seen, wanted = viewings(person.matches, self.period), view.filter.casefold()
        rows = [each for each in seen if wanted in each.entry.title.casefold()] if wanted else seen
        return Page(
            f"Your diary{_span(self.period)}",
            list(_summary(seen, self.period)),
            heading="Newest first",
            rows=LazyRows(rows, _row),
            empty="Nothing here. Say “saw Heat last Friday”, or /import a diary."
            if self.period == ALWAYS
            else "Nothing in that time. Try “/diary last year”, or /diary for all of it.",
            can_filter=True,
        )


@dataclass
class TopPage(PageSource):
    """The person's best films that came out in a year, beside the best that they saw in it."""

    count: int
    period: Period = ALWAYS

    def page(self, person: Person, query: Query, view: View) -> Page:
        first, last = self.period
        entries, years = person.matches.matched, person.library.years
        rated = [row for row, entry in entries.items() if entry.stars]
        rated.sort(
            key=lambda row: (entries[row].stars, entries[row].liked, len(entries[row].viewings)),
            reverse=True,
        )
        released = [
            row for row in rated if self.period == ALWAYS or first.year <= years[row] <= last.year
        ]
        seen = {each.film.row for each in viewings(person.matches, self.period) if each.film}
        watched = [row for row in rated if row in seen][: self.count]
        title = f"Your top {self.count}{_span(self.period)}"
        if not released or self.period == ALWAYS:
            rows = Listing(person, released[: self.count] or watched, "")
            return Page(
                title, heading="The best that you watched", rows=rows, empty="Nothing rated."
            )
        others = listed(person.library[row].title for row in watched)
        lines = [line(dim("The best that you watched then: "), others)] if watched else []
        return Page(
            title, lines, heading="Released then", rows=Listing(person, released[: self.count], "")
        )


def _row(viewing: Viewing) -> Row:
    film, text = viewing.film, viewing_line(viewing)
    return (
        Row(film, text, opening(film)) if film else unmatched_row(viewing.entry)._replace(line=text)
    )


def _span(period: Period) -> str:
    first, last = period
    if period == ALWAYS:
        return ""
    if (last - first).days > 31:
        return f": {first.year}"
    return f": {first:%B %Y}" if (last - first).days > 7 else f": {first} to {last}"


def _summary(seen: Sequence[Viewing], period: Period) -> Iterator[Line]:
    if not seen:
        yield line("No viewings.")
        return
    entries = {id(each.entry): each for each in seen}.values()
    films = Counter(each.film for each in seen if each.film)
    hours = sum((film.runtime or 0) * times for film, times in films.items()) / 60
    rewatches = sum(each.day != each.entry.viewings[0] for each in seen)
    facts = [counted(len(entries), "film"), counted(len(seen), "viewing"), f"{hours:,.0f} hours"]
    stars = [each.entry.stars for each in entries if each.entry.stars]
    mean = spans(" · mean ", expected(sum(stars) / len(stars))) if stars else ()
    yield line(" · ".join(facts), f" · {rewatches:,} seen before" if rewatches else "", mean)
    if best := sorted((e for e in entries if e.entry.stars), key=lambda e: -(e.entry.stars or 0)):
        yield line(dim("Best: "), listed(each.entry.title for each in best[:MOST_NAMED]))
    if (period[1] - period[0]).days > 31:
        width = len("2026" if period == ALWAYS else "2026-01")
        yield from _chart("When", sorted(Counter(each.day[:width] for each in seen).items())[-12:])
    sample = list(films)[:1000]  # enough for a chart, and quick
    yield from _chart("Genres", Counter(g for film in sample for g in film.genres).most_common(5))
    directors = Counter(name for film in sample for name in film.directors).most_common(MOST_NAMED)
    yield from _chart("Directors", [(name, count) for name, count in directors if count > 1])


def _chart(title: str, counts: Iterable[tuple[str, int]]) -> Iterator[Line]:
    if counts := list(counts):
        width, most = max(len(name) for name, _ in counts), max(count for _, count in counts)
        yield from (BLANK, heading(title))
        for name, count in counts:
            yield line(f"{name:{width}} ", bar(count / most, BAR_WIDTH, "accent"), dim(f" {count}"))
