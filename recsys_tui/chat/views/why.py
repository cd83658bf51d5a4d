"""Why a film scores what it does."""

from collections.abc import Iterator

from recsys_tui.chat.lines import Line, Span, Style, dim, given, line, signed_bar
from recsys_tui.chat.person import Person
from recsys_tui.chat.views.rows import marks
from recsys_tui.recommender.results import Explanation, WorkedSum
from recsys_tui.text import listed

PART_NAMES = {
    "content": "Features",
    "stars": "Enjoyment",
    "like": "Likeness",
    "loves": "Favourites",
    "seen": "New to you",
}
SHOWN = 3
_SIDES: list[tuple[int, Style, str, str]] = [
    (1, "good", "For it: ", "Pushed up by "),
    (-1, "bad", "Less your usual: ", "Pushed down by "),
]


def working(person: Person, why: Explanation) -> list[Line]:
    evidence = _table(why.table) if why.table else _evidence(person, why)
    return [*map(line, why.summary), *_parts(why), *evidence]


def _parts(why: Explanation) -> Iterator[Line]:
    largest = max((abs(part.value) for part in why.pick.parts), default=0) or 1
    for part in sorted(why.pick.parts, key=lambda part: -part.value):
        name = PART_NAMES.get(part.kind, part.kind.capitalize())
        amount = f" {part.value:+.2f}  "
        yield line(f"{name:<11}", signed_bar(part.value / largest, 8), amount, dim(part.label))
    yield line(dim(f"{'Score':<20} {why.pick.score:+.2f}"))


def _evidence(person: Person, why: Explanation) -> Iterator[Line]:
    for rating in why.viewers[:SHOWN]:
        loved = listed(film.title for film in rating.both_loved[:2])
        yield line(
            f"Viewer {rating.viewer}, {rating.similarity:.0%} alike, gave it ",
            given(rating.stars),
            dim(f". You both loved {loved}." if loved else "."),
        )
    for sign, style, features_lead, films_lead in _SIDES:
        features = [each.name for each, value in why.features[::sign] if sign * value > 0]
        if features:
            yield line(dim(features_lead), Span(", ".join(features[: SHOWN + 1]), style))
        films = why.helped_by if sign > 0 else why.hurt_by
        cited = [(", ", f"{film.title} ", marks(person.matches.entry(film))) for film in films]
        if cited:
            yield line(dim(films_lead), *[part for film in cited for part in film][1:])


def _table(table: WorkedSum) -> Iterator[Line]:
    rows = [table.header, *table.rows, *table.footer]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for number, (first, *rest) in enumerate(rows):
        cells = (cell.rjust(width) for cell, width in zip(rest, widths[1:], strict=True))
        text = "  ".join([first.ljust(widths[0]), *cells])
        yield line(Span(text, "plain" if 0 < number <= len(table.rows) else "accent"))
