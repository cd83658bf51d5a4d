"""Picks for several people at once, by average and least misery (Masthoff, 2004)."""

from collections.abc import Sequence

import numpy as np

from recsys_tui.recommender import rerank
from recsys_tui.recommender.candidates import candidates
from recsys_tui.recommender.history import History
from recsys_tui.recommender.results import GroupPick
from recsys_tui.recommender.signals.base import Signal
from recsys_tui.recommender.taste import Among, Taste
from recsys_tui.recommender.user_model import UserModel

RANK_OFFSET = 20
"""Added to a rank, so that first place is not far ahead of fifth."""
HATED_BELOW = 3.0
"""Predicted stars, or the person's own neutral point if they are harsher than that."""


def group_picks(
    tastes: Sequence[Taste], n: int = 10, among: Among = None, asked: Sequence[Signal] = ()
) -> list[GroupPick]:
    """Films that nobody has seen, declined or would dislike, led by the least keen person."""
    library = tastes[0].library
    allowed = tastes[0].mask(among).copy()
    together = np.zeros(len(library), np.uint8)
    by_rank = []
    for taste in tastes:
        history, keys = taste.user.history, taste.pipeline.ranking(asked=asked).keys
        allowed &= history.eligible
        allowed &= taste.user.rating_model.stars >= min(HATED_BELOW, history.neutral)
        together = np.maximum(together, history.codes)
        # Scores differ in scale from person to person; places in their rankings do not.
        by_rank.append(-np.log(np.argsort(np.argsort(-keys, kind="stable")) + RANK_OFFSET))

    stars = np.array([taste.user.rating_model.stars for taste in tastes])
    keys = np.mean(by_rank, axis=0) + np.min(by_rank, axis=0) + stars.min(0)
    rows = candidates(tastes[0].user.history, allowed, films_only=True)
    everyone = UserModel(History(library, together, tastes[0].today))
    rows = rerank.rerank(everyone, keys, rows, n, rerank.VARIETY["balanced"], is_default_list=False)
    return [GroupPick(library[row], tuple(stars[:, row].tolist())) for row in rows]
