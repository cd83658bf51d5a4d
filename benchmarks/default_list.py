"""The default list for present-day people, as Markdown tables.

python benchmarks/default_list.py [--library sample+omdb] [--peers]
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy as np
import protocol
import today
from today import Case

from recsys_tui.catalog import FeatureKind
from recsys_tui.catalog.arrays import Array
from recsys_tui.library import Library
from recsys_tui.model.item_stats import dense_features
from recsys_tui.model.linalg import top_k
from recsys_tui.recommender.signals.gems import GEMS, unheard_of

SETTINGS = {
    "Five favourites": today.five_favourites,
    "Ten ratings": today.some_ratings,
    "Whole history": today.whole_history,
}
FACETS = (FeatureKind.LANGUAGE, FeatureKind.DECADE, FeatureKind.GENRE)
LONG_LIST, LARGE_SHARE = 60, 0.05
Lists = list[tuple[Case, Sequence[int]]]


def ours(library: Library, case: Case, count: int = 10, **dials: float) -> list[int]:
    return [pick.film.row for pick in case.taste(library).picks(count, **dials)]


def best(library: Library, case: Case, scores: Array) -> list[int]:
    allowed = library.years <= case.today.year
    allowed[list(case.told)] = False
    return top_k(np.where(allowed, scores, -np.inf), 10).tolist()


@cache
def others_favourites(library: Library, person: int) -> Array:
    """For each film, how many of the other people it is a favourite of, then or later."""
    counts = np.zeros(len(library))
    for number, other in enumerate(today.people(library)):
        level = other.favourite_from if number != person else np.inf
        counts[[row for row, each in other.log.items() if (each.stars or 0) >= level]] += 1
    return counts


def by_peer(library: Library, read: Callable, cases: list[Case]) -> Lists:
    def scores(case: Case) -> Array:
        shown = {row: each.stars or case.mean for row, each in case.told.items()}
        return read(protocol.Case(case.person, shown, {}, np.empty(0))).scores

    return [(case, best(library, case, scores(case))) for case in cases]


def rankers(library: Library, cases: list[Case], peers: dict) -> Iterator[tuple[str, Lists]]:
    yield "Default list", [(case, ours(library, case)) for case in cases]
    yield "Pure ranking", [(case, ours(library, case, variety=0)) for case in cases]
    fixed = [(c, best(library, c, others_favourites(library, c.person))) for c in cases]
    yield "One list for everybody", fixed
    for name, variants in peers.items():
        trials = (by_peer(library, read, cases) for read in variants)
        yield name, max(trials, key=lambda lists: today.figures(library, lists, None)[0])


def mix(library: Library, rows: Sequence[int], kind: FeatureKind) -> Array:
    films = {"feature_kinds": library.feature_kinds, **library.features.pack("features")}
    held = dense_features(films, np.array(rows), kind) > 0
    shares = (held / held.sum(1, keepdims=True).clip(1)).sum(0)
    return shares / shares.sum()


def calibration(library: Library) -> None:
    """The gap is the total variation distance: the share of a list that would have to change."""
    print(
        "\n| Gap from the history's mix | Languages | Decades | Genres | Languages with no pick |"
    )
    print("|---" * 5 + "|")
    cases = {case.person: case for case in today.whole_history(library)}.values()
    for name, dials in {"Default list": {}, "Pure ranking": {"variety": 0}}.items():
        gaps, languages = [], Counter()
        for case in cases:
            lists = list(case.told), ours(library, case, LONG_LIST, **dials)
            mixes = [[mix(library, rows, kind) for rows in lists] for kind in FACETS]
            gaps.append([np.abs(wanted - got).sum() / 2 for wanted, got in mixes])
            wanted, got = mixes[0]
            languages.update((got[wanted >= LARGE_SHARE] > 0).tolist())
        cells = " | ".join(f"{gap:.1%}" for gap in np.mean(gaps, axis=0))
        print(f"| {name} | {cells} | {languages[False]} of {languages.total()} |")


def hidden_gems(library: Library) -> None:
    known = []
    for case in today.five_favourites(library, draws=1):
        taste = case.taste(library)
        picks = taste.pipeline.picks(10, unheard_of(taste.user.history), gems=GEMS["gems"])
        known.append(sum(pick.film.row in case.past for pick in picks))
    print(f"\nOf ten hidden gems after five favourites, already seen: {np.mean(known):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--library", default="bundled", help=protocol.open_library.__doc__)
    parser.add_argument("--peers", action="store_true", help="EASE and ALS too")
    arguments = parser.parse_args()
    library, peers = protocol.open_library(arguments.library), {}
    if arguments.peers:
        from peers import als, ease

        peers = {"EASE, best of 8": [*ease(library)], "implicit ALS, best of 6": [*als(library)]}
    for setting, cases in SETTINGS.items():
        print()
        today.show_header(setting)
        for name, lists in rankers(library, list(cases(library)), peers):
            today.report(library, name, lists)
    calibration(library)
    hidden_gems(library)


if __name__ == "__main__":
    main()
