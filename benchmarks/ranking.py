"""Ranking quality on the protocol, as a Markdown table.

python benchmarks/ranking.py [--library sample] [--textbook] [--peers]
"""

import argparse
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np
import protocol
from protocol import Case

from recsys_tui.catalog.arrays import Array
from recsys_tui.library import Library
from recsys_tui.model.linalg import top_k
from recsys_tui.recommender.methods import METHODS
from recsys_tui.recommender.results import Forecast
from recsys_tui.recommender.user_similarity import SIMILARITIES

COLUMNS = ("3", "10", "30", "80%", "Discovery", "Regret", "RMSE", "Coverage")
Figures = dict[str, list[tuple[int, float]]]
"""For each column, the numbers to average, each with the person that it came from."""


class Reading(Protocol):
    """What a ranker makes of one case."""

    def top(self, among: Array) -> Sequence[int]: ...

    def forecast(self, row: int) -> Forecast | None: ...


class Ours:
    def __init__(self, library: Library, case: Case, *method: str, **dials: float | None) -> None:
        self._taste, self._dials = case.taste(library, *method), {"variety": 0} | dials
        self._predicts = not method

    def top(self, among: Array) -> Sequence[int]:
        return [pick.film.row for pick in self._taste.picks(10, among, **self._dials)]

    def forecast(self, row: int) -> Forecast | None:
        return self._taste.forecast(self._taste.library[row]) if self._predicts else None


class Scores:
    """A reading from a score for every film, which may also be a predicted rating."""

    def __init__(self, scores: Array, are_stars: bool = False) -> None:
        self.scores, self._are_stars = scores, are_stars

    def top(self, among: Array) -> Sequence[int]:
        return top_k(np.where(among, self.scores, -np.inf), 10).tolist()

    def forecast(self, row: int) -> Forecast | None:
        return Forecast(self.scores[row], np.nan, np.nan) if self._are_stars else None


def measure(
    library: Library,
    read: Callable[[Case], Reading | None],
    long_only: bool = False,
    **options: object,
) -> Figures:
    figures: Figures = defaultdict(list)
    obscure = ~protocol.famous(library)
    for column, setting in list(zip(COLUMNS, protocol.SETTINGS, strict=False))[2 * long_only :]:
        for case in protocol.cases(library, setting, **options):
            if not (reading := read(case)):
                continue
            top = reading.top(case.candidates)
            found = {column: [case.ndcg(top, case.candidates)]}
            if setting < 1:
                found |= _long_history_figures(case, reading, top, case.candidates & obscure)
            for name, values in found.items():
                figures[name] += [(case.person, value) for value in values]
    return figures


def _long_history_figures(
    case: Case, reading: Reading, top: Sequence[int], obscure: Array
) -> dict[str, list[float]]:
    pairs = [(f, stars) for row, stars in case.hidden.items() if (f := reading.forecast(row))]
    return {
        "Discovery": [case.ndcg(reading.top(obscure), obscure)] if case.hits(obscure) else [],
        "Regret": [case.hidden[row] <= protocol.REGRET for row in top if row in case.hidden],
        "RMSE": [(f.stars - stars) ** 2 for f, stars in pairs],
        "Coverage": [f.low <= stars <= f.high for f, stars in pairs if f.low < f.high],
    }


def summary(figures: Figures, even: bool = False) -> dict[str, float]:
    kept = {c: [v for person, v in figures[c] if not (even and person % 2)] for c in figures}
    means = {column: float(np.mean(values)) for column, values in kept.items() if values}
    return {column: mean**0.5 if column == "RMSE" else mean for column, mean in means.items()}


def show(name: str, means: dict[str, float]) -> None:
    def cell(column: str) -> str:
        if column not in means:
            return ""
        share = column in ("Regret", "Coverage")
        return f"{means[column]:.1%}" if share else f"{means[column]:.3f}".removeprefix("0")

    print(f"| {name} | {' | '.join(map(cell, COLUMNS))} |", flush=True)


def show_header(first: str) -> None:
    print(f"| {first} | {' | '.join(COLUMNS)} |\n{'|---' * (len(COLUMNS) + 1)}|")


def report(name: str, trials: Sequence[Figures]) -> None:
    """With several trials, each column shows the best of them."""
    for even in (False, True):
        means = [summary(figures, even) for figures in trials]
        pick = {column: min if column in ("Regret", "RMSE") else max for column in means[0]}
        show(name + ", even half" * even, {c: pick[c](m[c] for m in means) for c in pick})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--library", default="bundled", help=protocol.open_library.__doc__)
    parser.add_argument("--textbook", action="store_true", help="every method and similarity too")
    parser.add_argument("--peers", action="store_true", help="EASE, ALS and SVD too")
    arguments = parser.parse_args()
    library = protocol.open_library(arguments.library)

    show_header("Ranker")
    likes = Scores(library.model.histograms[:, 7:].sum(1))
    report("Most liked", [measure(library, lambda case: likes)])
    report("Blend", [measure(library, lambda case: Ours(library, case))])
    report(
        "Blend, default list", [measure(library, lambda case: Ours(library, case, variety=None))]
    )
    for method in list(METHODS)[1:] if arguments.textbook else []:
        by_viewers = method in ("total", "average")
        for choice in [(method, name) for name in SIMILARITIES] if by_viewers else [(method,)]:
            figures = measure(library, lambda case, c=choice: Ours(library, case, *c), True)
            show(", ".join(choice), summary(figures))
    if arguments.peers:
        from peers import PEERS

        for name, variants in PEERS.items():
            report(name, [measure(library, read) for read in variants(library)])


if __name__ == "__main__":
    main()
