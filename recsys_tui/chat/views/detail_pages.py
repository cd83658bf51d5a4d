"""Pages about a film, the person's taste, and the viewers like them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from recsys_tui.catalog import Film
from recsys_tui.chat.lines import BLANK, Line, dim, expected, given, heading, line, named, spans
from recsys_tui.chat.person import Person
from recsys_tui.chat.reply import Page, Row, Subject
from recsys_tui.chat.views import charts, films, rows, why
from recsys_tui.chat.views.listing import LazyRows, Listing, fitting
from recsys_tui.chat.views.page_source import PageSource, View
from recsys_tui.profile import Entry
from recsys_tui.recommender import Neighbour, Query
from recsys_tui.recommender.user_similarity import SIMILARITIES

FILMS_LISTED, NEIGHBOURS_LISTED = 30, 100


@dataclass
class TextPage(PageSource):
    title: str
    lines: Sequence[Line]

    def page(self, person: Person, query: Query, view: View) -> Page:
        return Page(self.title, self.lines)


@dataclass
class FilmPage(PageSource):
    film: Film

    def page(self, person: Person, query: Query, view: View) -> Page:
        film = self.film
        working = why.working(person, person.recommender.explain(film, query))
        lines = [*preview(person, film), BLANK, heading("Why"), *working, *films.provenance(film)]
        similar = person.taste.similar(film, FILMS_LISTED, person.recommender.suitable)
        listing = Listing(person, [each.row for each in similar], view.filter)
        return Page(str(film), lines, film, "Similar films", listing, can_filter=True)


@dataclass
class TastePage(PageSource):
    def page(self, person: Person, query: Query, view: View) -> Page:
        gaps = person.taste.contrarian(FILMS_LISTED)
        wanted = fitting(person.library, [film.row for film, _, _ in gaps], view.filter)
        listing = [_contrarian_row(*gap) for gap in gaps if gap[0].row in wanted]
        lines, title = list(charts.taste(person)), "Your most contrarian opinions"
        return Page("Your taste", lines, None, title, listing, can_filter=True)


@dataclass
class NeighboursPage(PageSource):
    similarity: str

    def page(self, person: Person, query: Query, view: View) -> Page:
        names = list(SIMILARITIES)
        name = names[(names.index(self.similarity) + view.order) % len(names)]
        closest = person.taste.neighbours(NEIGHBOURS_LISTED, name)
        return Page(
            "Viewers like you",
            heading=f"Closest by {name}",
            rows=LazyRows(closest, partial(rows.neighbour_row, person, numbered=True)),
            empty="Nobody yet. Rate a few more films to find viewers like you.",
            can_sort=True,
        )


@dataclass
class ViewerPage(PageSource):
    viewer: int

    def page(self, person: Person, query: Query, view: View) -> Page:
        compared = person.taste.compare(self.viewer)
        assert compared
        allowed = person.recommender.mask(Query()) & person.taste.user.history.eligible
        loved = {film.row: stars for film, stars in compared.loved if allowed[film.row]}
        best = sorted(loved, key=lambda row: -loved[row] - view.sorted_by.predicted.item(row))
        return Page(
            f"Viewer {self.viewer}",
            list(charts.comparison(compared)),
            heading="They would have you watch",
            rows=Listing(person, best, view.filter, their_stars=loved),
            empty="You have seen all that they love.",
            can_filter=True,
            leads_with_list=True,
        )


def preview(person: Person, subject: Subject) -> list[Line]:
    """What stands beside a list, for its highlighted row."""
    if isinstance(subject, Film):
        verdict, library = films.verdict(person, subject), person.library
        return [
            *films.facts(subject),
            BLANK,
            verdict,
            *films.kept(person, subject),
            BLANK,
            *films.histogram(library, subject),
        ]
    if isinstance(subject, Entry):
        note = "No film in this library is surely this one. It is kept, and exported with the rest."
        return [rows.unmatched_row(subject).line, BLANK, line(dim(note))]
    if isinstance(subject, Neighbour) and (compared := person.taste.compare(subject.viewer)):
        return list(charts.comparison(compared._replace(neighbour=subject)))
    return []


def _contrarian_row(film: Film, mine: float, mean: float) -> Row:
    right = spans(given(mine), dim(" others "), expected(mean))
    return Row(film, line(named(film), right=right), rows.opening(film))
