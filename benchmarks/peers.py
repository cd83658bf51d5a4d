"""Other recommenders, trained on a library's community. Needs the `peers` extra."""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np
import pandas as pd
import protocol
import surprise
from implicit.als import AlternatingLeastSquares
from protocol import Case
from ranking import Scores
from scipy.sparse import csr_matrix

from recsys_tui.library import Library

Variants = Iterator[Callable[[Case], Scores]]
THRESHOLDS = (0.5, protocol.HIT)
"""Each implicit-feedback peer is tried on everything seen, and on likes alone."""


def user_cosine(library: Library) -> Variants:
    """The textbook's Σ cosine × rating, over every viewer."""
    stars = _stars(library)
    norms = np.sqrt(stars.power(2).sum(1)).A1

    def read(case: Case) -> Scores:
        own = np.zeros(len(library))
        own[list(case.shown)] = list(case.shown.values())
        return Scores(stars.T @ (stars @ own / norms))

    yield read


def ease(library: Library) -> Variants:
    for threshold, ridge in product(THRESHOLDS, (100, 300, 1000, 3000)):
        seen = _community(library, threshold)
        # (XᵀX + λI)⁻¹XᵀX = Xᵀ(XXᵀ + λI)⁻¹X, and there are fewer viewers than films.
        inverse = np.linalg.inv((seen @ seen.T).toarray() + ridge * np.eye(seen.shape[0]))
        solved = seen.T @ inverse.astype(np.float32)
        leverage = np.asarray(seen.T.multiply(solved).sum(1)).ravel()

        def read(case: Case, seen=seen, solved=solved, leverage=leverage, at=threshold) -> Scores:
            return Scores(seen.T @ solved[_rows(case, at)].sum(0) / (1 - leverage))

        yield read


def als(library: Library) -> Variants:
    for threshold, factors in product(THRESHOLDS, (16, 32, 64)):
        model = AlternatingLeastSquares(factors, 20, alpha=3, random_state=0, num_threads=1)
        model.fit(_community(library, threshold), show_progress=False)

        def read(case: Case, model=model, at=threshold) -> Scores:
            rows = _rows(case, at)
            own = csr_matrix((np.ones(len(rows), "f4"), rows, [0, len(rows)]), (1, len(library)))
            return Scores(model.item_factors @ model.recalculate_user(0, own))

        yield read


def svd(library: Library) -> Variants:
    """It cannot place a newcomer, so it trains on everyone's 80% too, and is measured there."""
    community = _stars(library).tocoo()
    ratings = list(zip(community.row, community.col, community.data, strict=True))
    shown = {case.person: case.shown for case in protocol.cases(library, 0.8)}
    ratings += [(-person, *rating) for person in shown for rating in shown[person].items()]
    reader = surprise.Reader(rating_scale=(0.5, 5))
    data = surprise.Dataset.load_from_df(pd.DataFrame(ratings), reader).build_full_trainset()
    rows = [data.to_raw_iid(film) for film in data.all_items()]
    for options in ({}, {"n_factors": 150, "n_epochs": 60, "lr_all": 0.01, "reg_all": 0.08}):
        model = surprise.SVD(random_state=0, **options).fit(data)

        def read(case: Case, model=model) -> Scores | None:
            if case.shown != shown.get(case.person):
                return None
            person = data.to_inner_uid(-case.person)
            stars = np.full(len(library), data.global_mean + model.bu[person])
            stars[rows] += model.bi + model.qi @ model.pu[person]
            return Scores(stars.clip(0.5, 5), are_stars=True)

        yield read


PEERS = {
    "User cosine": user_cosine,
    "EASE, best of 8": ease,
    "implicit ALS, best of 6": als,
    "Surprise SVD, best of 2": svd,
}


def _stars(library: Library) -> csr_matrix:
    ratings = library.model.by_user
    shape = (len(ratings), len(library))
    return csr_matrix((ratings.data / 2, ratings.indices, ratings.indptr), shape, copy=True)


def _community(library: Library, threshold: float) -> csr_matrix:
    return (_stars(library) >= threshold).astype(np.float32)


def _rows(case: Case, threshold: float) -> list[int]:
    """Someone who liked nothing is read by what they saw."""
    return [row for row, stars in case.shown.items() if stars >= threshold] or list(case.shown)
