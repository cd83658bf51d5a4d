"""Fit the blend's weights on the odd-numbered people, and write them where the engine reads them.

    python benchmarks/fit.py        takes about ten minutes, and gives the same weights each time

The objective is a smoothed nDCG@10 with a cost for each regretted pick. A softmax likelihood, and
penalties on straying from the start or from the next size, keep 450 people from being overfitted.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import protocol
from protocol import DISCOUNTS, HIT, REGRET, Case

from recsys_tui.catalog.arrays import Array
from recsys_tui.library import Library
from recsys_tui.model.linalg import top_k
from recsys_tui.recommender.fitted import SIZES, WEIGHTS_FILE, knot_weights, write
from recsys_tui.recommender.methods import BLEND

LIBRARIES = {"bundled": 6, "sample+omdb": 3}
"""One for each of `fitted.COMMUNITIES`, with the number of orders to put each history in."""
NAMES = [name for signal in BLEND for name in signal.weighted_by]
PENALTIES = ("out of order", "cold")
"""These may be negative. The others may not, or a reason could be true and count against."""
START = {
    "popularity": 1,
    "neighbours": 1,
    "fans": 1,
    "liking": 1.2,
    "out of order": 0,
    "cold": -0.8,
    "cold share": 1,
}
"""The weights that draw up the shortlists and start the search; 0.2 for the others."""

SHORTLIST, CONTENDERS = 120, 30
REGRET_COSTS = np.array([0.08, 0.15, 0.4, 0.4, 0.4])
"""In nDCG, for each of `SIZES`. Dislikes can hardly be foreseen from a few ratings."""
LIKELIHOOD = 0.3
SMOOTHNESS = 0.0015
RIDGE = 0.0003
TEMPERATURE = 0.15
STEPS, RATE = 150, 0.04


class Examples(NamedTuple):
    """The first axis is the list to be ranked, and the second the films on its shortlist."""

    terms: Array
    """Each film's value under each of `NAMES` alone, at weight 1."""
    stars: Array
    sizes: Array
    ideals: Array


def start() -> Array:
    return np.array([START.get(name, 0.2) for name in NAMES], float)


def lists(library: Library, orders: int) -> Iterator[tuple[Case, list[Array]]]:
    """The protocol's cases, and where there are added films, cases that include them."""
    rated, added = protocol.rated_films(library), protocol.added_films(library)
    obscure = ~protocol.famous(library)
    newest = library.model.last_active_year.max()
    late = [person for person in protocol.odd_people() if person.last_year > newest]
    for order in range(orders):
        for setting in protocol.SETTINGS:
            for who, films in (
                (protocol.odd_people(), rated),
                (late * bool(order % 2), rated | added),
            ):
                for case in protocol.cases(library, setting, who, order, films):
                    yield case, [case.candidates, case.candidates & obscure][: 1 + (setting < 1)]


def examples(library: Library, orders: int) -> Examples:
    nothing, found = dict.fromkeys(NAMES, 0.0), []
    for case, views in lists(library, orders):
        user = case.taste(library).user
        alone = [(signal, nothing | {name: 1.0}) for signal in BLEND for name in signal.weighted_by]
        terms = np.array([signal(user, weights).values for signal, weights in alone], np.float32)
        scores = start().astype(np.float32) @ terms
        for among in filter(case.hits, views):
            rows = top_k(np.where(among, scores, -np.inf), SHORTLIST)
            stars = [case.hidden.get(row, 0) * among[row] for row in rows.tolist()]
            ideal = DISCOUNTS[: case.hits(among)].sum()
            found.append((terms[:, rows].T, stars, knot_weights(len(case.shown), SIZES), ideal))
    return Examples(*(np.array(column, np.float32) for column in zip(*found, strict=True)))


def ranking_gradient(scores: Array, examples: Examples) -> Array:
    """By each score. A film's rank is taken as the soft count of the films above it."""
    stars = examples.stars
    contending = scores > np.partition(scores, -CONTENDERS)[:, -CONTENDERS, None]
    cases, films = np.nonzero(contending & ((stars >= HIT) | ((stars > 0) & (stars <= REGRET))))
    above = (1 + np.tanh((scores[cases] - scores[cases, films, None]) / (2 * TEMPERATURE))) / 2
    ranks = above.sum(1) - 0.5

    shown = 1 / (1 + np.exp((ranks - 10) / 3))
    shown_slope = -shown * (1 - shown) / 3
    discount = 1 / np.log2(2 + ranks)
    discount_slope = -(discount**2) / ((2 + ranks) * np.log(2))
    slopes = np.where(
        stars[cases, films] >= HIT,
        (discount_slope * shown + discount * shown_slope) / examples.ideals[cases],
        -(examples.sizes @ REGRET_COSTS)[cases] * shown_slope,
    )
    slopes_by_film = slopes[:, None].astype(np.float32) * above * (1 - above) / TEMPERATURE
    slopes_by_film[np.arange(len(films)), films] -= slopes_by_film.sum(1)
    gradient = np.zeros_like(scores)
    firsts = np.flatnonzero(np.diff(cases, prepend=-1))
    gradient[cases[firsts]] = np.add.reduceat(slopes_by_film, firsts)
    return gradient


def likelihood_gradient(scores: Array, examples: Examples) -> Array:
    hits = (examples.stars >= HIT) / examples.ideals[:, None]
    hits /= hits.sum(1, keepdims=True).clip(1)
    odds = np.exp(scores - scores.max(1, keepdims=True))
    return hits - hits.sum(1, keepdims=True) * odds / odds.sum(1, keepdims=True)


def fit(examples: Examples) -> Array:
    """Weights by name and size of history, by Adam."""
    weights = np.tile(start()[:, None], len(SIZES))
    floors = np.array([[-np.inf if name in PENALTIES else 0.02] for name in NAMES])
    momentum, energy = np.zeros_like(weights), np.zeros_like(weights)
    for step in range(STEPS):
        scores = np.einsum("cfn,cn->cf", examples.terms, examples.sizes @ weights.T.astype("f4"))
        by_score = ranking_gradient(scores, examples)
        by_score += LIKELIHOOD * likelihood_gradient(scores, examples)
        gradient = np.einsum("cfn,cf->nc", examples.terms, by_score) @ examples.sizes / len(scores)
        gradient += SMOOTHNESS * np.diff(np.pad(weights, ((0, 0), (1, 1)), "edge"), 2)
        gradient += RIDGE * (start()[:, None] - weights)

        momentum = 0.8 * momentum + 0.2 * gradient
        energy = 0.98 * energy + 0.02 * gradient**2
        scale = np.sqrt(energy / (1 - 0.98 ** (step + 1))) + 1e-5
        weights = np.maximum(weights + RATE * (1 - step / STEPS) * momentum / scale, floors)
    return weights


if __name__ == "__main__":
    tables = [fit(examples(protocol.open_library(name), n)) for name, n in LIBRARIES.items()]
    write(WEIGHTS_FILE, NAMES, tables)
    print(WEIGHTS_FILE.read_text(encoding="utf-8"))
