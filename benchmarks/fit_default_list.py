"""Fit the default list's weights on half of the present-day people, for the engine to read.

    python benchmarks/fit_default_list.py        takes about two minutes

First the chance of having seen a film, by logistic regression. Then the list's weights, to maximise
the worth of a soft top ten. Needs the `peers` extra, for scipy.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

import numpy as np
import protocol
import today
from scipy.optimize import minimize
from scipy.special import expit
from today import Case

from recsys_tui.catalog.arrays import Array
from recsys_tui.library import Library
from recsys_tui.model.linalg import top_k
from recsys_tui.recommender import Opinion, fitted, methods, rerank
from recsys_tui.recommender.candidates import candidates
from recsys_tui.recommender.seen_model import FILM_TERMS, PERSON_TERMS
from recsys_tui.recommender.standing import standing

LIBRARIES = ("bundled", "sample+omdb")
"""One for each of `fitted.COMMUNITIES`."""
START = {
    **{"reach": 0.7, "rating": 2.3, "new": 0.8, "unseen": 1.5, "loves": 2, "neighbours": 0.3},
    **{"content": 1.3, "era": 0.6, "series": 0.3, "liking": 0.5, "margin": 0.5},
}
"""The weights that draw up the shortlists, and that the fit is drawn towards."""
OWNERS = {
    name: signal
    for signal in methods.DEFAULT_LIST
    for name in ([signal.kind] if signal in methods.BORROWED else signal.weighted_by)
}
FLOORS = {"loves": 2, "neighbours": 0.2, "content": 1, "era": 0.2, "series": 0.3}
"""These people share a canon, so one list would nearly suit them all. Others would not thank it."""
LEAST_WEIGHT = 0.05
SEEN_COST, LET_DOWN_COST, RECENT_COST = 0.035, 0.5, 0.05
CANON_COSTS = {"bundled": (0.035, 0.3), "sample+omdb": (0.04, 0.27)}
"""In later favourites. The last is by library, for each of `fitted.LOVES`."""
SHORTLIST, SHARPNESS, RIDGE = 400, 4, 0.01
WHOLE_COPIES = 3
"""A whole history has one draw, and would be outvoted."""
WELL_KNOWN, SEEN_RIDGE = 800, 10


def fitting(library: Library, cases: Iterable[Case]) -> Iterator[Case]:
    return (case for case in cases if not today.people(library)[case.person].held_out)


def after_a_list(library: Library, case: Case) -> Case:
    """The person marks the ones that they have seen, of the ten films that score highest."""
    picks = case.taste(library).picks(10, variety=0)
    seen = [pick.film.row for pick in picks if pick.film.row in case.past]
    return replace(case, told=case.told | dict.fromkeys(seen, Opinion(seen=True)))


def fit_seen_chance(library: Library) -> Array:
    short = list(fitting(library, today.five_favourites(library, draws=1)))
    longer = (today.some_ratings(library, count, draws=1) for count in (10, 30))
    cases = [
        *short,
        *(after_a_list(library, case) for case in short),
        *fitting(library, chain(*longer, today.whole_history(library))),
    ]
    tables, seen = [], []
    for case in cases:
        user = case.taste(library).user
        unknown = np.flatnonzero(user.history.eligible & user.history.released)
        rows = unknown[top_k(standing(library).watched[unknown], WELL_KNOWN)]
        person = np.tile(user.seen_model.person_terms(), (len(rows), 1))
        tables.append(np.column_stack([*(t[rows] for t in user.seen_model.film_terms()), person]))
        seen += [row in case.past for row in rows.tolist()]
    terms, truth = np.vstack(tables).astype(float), np.array(seen)

    def loss(weights: Array) -> tuple[float, Array]:
        odds = terms @ weights
        total = (np.logaddexp(0, odds) - truth * odds).sum() + SEEN_RIDGE * weights @ weights
        return total, (expit(odds) - truth) @ terms + 2 * SEEN_RIDGE * weights

    return minimize(loss, np.zeros(terms.shape[1]), jac=True, method="L-BFGS-B").x[:, None]


def example(library: Library, case: Case) -> tuple[Array, Array, Array, int]:
    """A shortlist's terms and what each film would be worth, with the history's knots."""
    user, nothing = case.taste(library).user, dict.fromkeys(START, 0.0)
    alone = (
        methods.default_list_signal(OWNERS[name], user, nothing | {name: 1.0}) for name in START
    )
    terms = np.array([signal.values for signal in alone], np.float32)
    history = user.history
    rows = candidates(history, history.eligible & ~history.out_of_order, films_only=True)
    rows = rows[top_k((np.array([*START.values()], np.float32) @ terms)[rows], SHORTLIST)]
    knots = fitted.knot_weights(user.loves, fitted.LOVES)
    canon_cost, canon = float(knots @ CANON_COSTS[library.name]), today.canon(library)
    worth = [
        case.loves(row)
        - SEEN_COST * (row in case.past)
        - LET_DOWN_COST * case.is_let_down(row)
        - canon_cost * (row in canon)
        for row in rows.tolist()
    ]
    recent = case.today.year - library.years[rows] < today.RECENT_YEARS
    return terms[:, rows].T, worth - RECENT_COST * recent, knots, case.person


def fit_list(examples: list[tuple[Array, Array, Array, int]]) -> Array:
    terms, worth, knots, people = (np.array(column) for column in zip(*examples, strict=True))
    says = 1 / np.bincount(people)[people] / len(set(people))
    start = np.repeat(list(START.values()), len(fitted.LOVES))

    def loss(flat: Array) -> tuple[float, Array]:
        weights = (knots @ flat.reshape(len(START), -1).T).astype(np.float32)
        scores = SHARPNESS * np.einsum("cfn,cn->cf", terms, weights)
        cut = np.partition(scores, -rerank.PAGE)[:, -rerank.PAGE, None]
        for _ in range(8):  # move the cut until ten films' worth are shown
            cut = cut + np.log(expit(scores - cut).sum(1, keepdims=True) / rerank.PAGE)
        shown = expit(scores - cut)
        slopes = shown * (1 - shown)
        displaced = (slopes * worth).sum(1, keepdims=True) / slopes.sum(1, keepdims=True)
        by_score = (SHARPNESS * says[:, None] * slopes * (worth - displaced)).astype(np.float32)
        gradient = (np.einsum("cfn,cf->nc", terms, by_score) @ knots).ravel()
        total = RIDGE * np.square(flat - start).sum() - says @ (shown * worth).sum(1)
        return total, 2 * RIDGE * (flat - start) - gradient

    bounds = [(FLOORS.get(name, LEAST_WEIGHT), None) for name in START for _ in fitted.LOVES]
    found = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds).x
    return found.reshape(len(START), -1)


def list_examples(library: Library) -> list[tuple[Array, Array, Array, int]]:
    short = today.five_favourites(library, draws=4), today.some_ratings(library, draws=2)
    few, whole = (
        [example(library, case) for case in fitting(library, cases)]
        for cases in (chain(*short), today.whole_history(library))
    )
    return few + WHOLE_COPIES * whole


if __name__ == "__main__":
    libraries = [protocol.open_library(name) for name in LIBRARIES]
    chances = [fit_seen_chance(library) for library in libraries]
    fitted.write(fitted.SEEN_FILE, (*FILM_TERMS, *PERSON_TERMS), chances)
    lists = [fit_list(list_examples(library)) for library in libraries]
    fitted.write(fitted.DEFAULT_LIST_FILE, list(START), lists)
    print(fitted.DEFAULT_LIST_FILE.read_text(encoding="utf-8"))
