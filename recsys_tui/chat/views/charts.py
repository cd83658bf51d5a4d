"""Charts of a person's taste, and of how it compares with a viewer's."""

from collections import Counter
from collections.abc import Iterator, Sequence

from recsys_tui.catalog import Feature
from recsys_tui.chat.lines import (
    BLANK,
    Line,
    Span,
    bar,
    dim,
    expected,
    given,
    heading,
    line,
    named,
    signed_bar,
)
from recsys_tui.chat.person import Person
from recsys_tui.recommender.results import Comparison
from recsys_tui.stars import HALF_STARS
from recsys_tui.text import counted

HALVES = range(1, len(HALF_STARS) + 1)
NAME_WIDTH, BAR_WIDTH = 18, 20
CLASH = 1.5


def affinities(
    weights: Sequence[tuple[Feature, float]], liked: int, disliked: int, width: int = BAR_WIDTH
) -> list[Line]:
    """Bars for the strongest likes, then the strongest dislikes. Likes take any spare rows."""
    against = [each for each in weights if each[1] < 0][:disliked]
    shown = [each for each in weights if each[1] > 0][: liked + disliked - len(against)]
    shown += against
    largest = max((abs(weight) for _, weight in shown), default=1)
    return [
        line(_fitted(feature.name), signed_bar(weight / largest, width))
        for feature, weight in shown
    ]


def taste(person: Person) -> Iterator[Line]:
    years, matches = person.library.years, person.matches
    unmatched = [(entry.year, entry.stars) for entry in matches.unmatched.values() if entry.stars]
    rated = [
        (years.item(row), e.stars) for row, e in matches.matched.items() if e.stars
    ] + unmatched
    if not rated:
        yield line("Rate a few films, and your taste will be charted here.")
        return
    mean = sum(stars for _, stars in rated) / len(rated)
    yield line(f"{counted(len(rated), 'rating')}, averaging ", expected(mean))
    if unmatched:
        yield line(dim(f"This library has no sure match for {len(unmatched):,} of them: /review"))
    yield from (BLANK, heading("What you like, and ◂ dislike"))
    yield from affinities(person.recommender.affinities, 8, 4)

    yield from (BLANK, heading("Decades"))
    decades: dict[int, list[float]] = {}
    for year, stars in rated:
        if year:
            decades.setdefault(year // 10 * 10, []).append(stars)
    for decade, all_stars in sorted(decades.items()):
        share = len(all_stars) / max(map(len, decades.values()))
        count = dim(f" {len(all_stars):4}  mean ")
        yield line(
            f"{decade}s ",
            bar(share, BAR_WIDTH, "accent"),
            count,
            expected(sum(all_stars) / len(all_stars)),
        )

    yield from (BLANK, heading("Your ratings"))
    spread = Counter(stars for _, stars in rated)
    for stars in reversed(HALF_STARS):
        share = spread[stars] / max(spread.values())
        yield line(f"★{stars:<4g} ", bar(share, BAR_WIDTH, "stars"), dim(f" {spread[stars]:4}"))


def comparison(compared: Comparison) -> Iterator[Line]:
    viewer, shared = compared.neighbour, compared.shared
    common = f", with {counted(len(shared), 'film')} in common"
    yield line(
        f"Viewer {viewer.viewer} is ", Span(f"{viewer.similarity:.0%} alike", "good"), common
    )
    if not shared:
        return
    yield from (BLANK, *_scatter(compared))
    by_gap = sorted(shared, key=lambda both: (abs(both[1] - both[2]), -abs(both[1] - 3)))
    agreed = [both for both in by_gap if abs(both[1] - both[2]) <= 0.5]
    clashed = [both for both in reversed(by_gap) if abs(both[1] - both[2]) >= CLASH]
    for title, films in ("You agree on", agreed), ("You clash on", clashed):
        if films:
            yield from (BLANK, heading(title))
        for film, mine, theirs in films[:4]:
            yield line(named(film), dim("  you "), given(mine), dim(", they "), given(theirs))


def _scatter(compared: Comparison) -> Iterator[Line]:
    counts = Counter((round(2 * mine), round(2 * theirs)) for _, mine, theirs in compared.shared)
    yield line(dim("them"))
    for theirs in reversed(HALVES):
        dots = (_dot(counts[mine, theirs], abs(mine - theirs) / 2) for mine in HALVES)
        yield line(dim("   │" if theirs % 2 else f"★{theirs // 2} ┤"), *dots)
    yield line(dim("   └" + "─────┬" * 5))
    yield line(dim("   " + "".join(f"    ★{stars}" for stars in range(1, 6)) + "  you"))


def _dot(count: int, gap: float) -> Span:
    """One film is a dot, and several are their number. The line of agreement is dotted."""
    if not count:
        return dim("   " if gap else "  ·")
    return Span(f"{'●' if count == 1 else min(count, 99):>3}", "bad" if gap >= CLASH else "good")


def _fitted(name: str) -> str:
    return name.ljust(NAME_WIDTH) if len(name) <= NAME_WIDTH else f"{name[: NAME_WIDTH - 1]}…"
