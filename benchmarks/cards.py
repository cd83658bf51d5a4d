"""Simulate twenty rating cards on real people, against asking in order of popularity.

    python benchmarks/cards.py

A person has seen a film if it is in their history. The picks that follow are judged on their other
ratings, leaving out every film that either way of asking put to them.
"""

from collections.abc import Callable

import numpy as np
import protocol

from recsys_tui.catalog import Film
from recsys_tui.library import Library
from recsys_tui.recommender import Taste
from recsys_tui.recommender.interview import next_card

CARDS = 20


def interview(
    library: Library, ratings: dict[int, float], ask: Callable[[Taste, list[int]], Film | None]
) -> tuple[Taste, list[int]]:
    taste, asked, unseen = Taste(library), [], []
    while len(asked) < CARDS and (film := ask(taste, unseen)):
        asked.append(film.row)
        if film.row in ratings:
            taste.rate(film, ratings[film.row])
        else:
            unseen.append(film.row)
    return taste, asked


def main() -> None:
    library = Library.open("bundled")
    by_count = np.argsort(-library.model.histograms.sum(1), kind="stable")
    ways = {
        "popularity order": lambda taste, unseen: library[by_count[taste.rated + len(unseen)]],
        "next_card": next_card,
    }
    found = {name: [] for name in ways}
    for case in protocol.cases(library, 0):
        results = [interview(library, case.hidden, ask) for ask in ways.values()]
        among = case.candidates.copy()
        among[[row for _, asked in results for row in asked]] = False
        for name, (taste, _) in zip(ways, results, strict=True):
            top = [pick.film.row for pick in taste.picks(10, among, variety=0)]
            ndcg = case.ndcg(top, among) if case.hits(among) else np.nan
            found[name].append((case.person, taste.rated, ndcg))

    print("| Cards by | Ratings | nDCG@10 after | Even half |\n|---|---|---|---|")
    for name, rows in found.items():
        table = np.array(rows)
        everyone, even = (np.nanmean(t, 0) for t in (table, table[table[:, 0] % 2 == 0]))
        print(f"| {name} | {everyone[1]:.2f} | {everyone[2]:.3f} | {even[1]:.2f}, {even[2]:.3f} |")


if __name__ == "__main__":
    main()
