"""Picks for several people at once."""

from collections.abc import Sequence

import numpy as np

from recsys_tui.taste import lists
from recsys_tui.taste.history import History, Mark
from recsys_tui.taste.results import GroupPick
from recsys_tui.taste.taste import Among, Taste

HATED_BELOW = 3.0
"""Predicted stars, or the person's own neutral point if they are harsher than that."""


def group_picks(tastes: Sequence[Taste], n: int = 10, among: Among = None) -> list[GroupPick]:
    """Films that nobody has seen, declined or would dislike, led by the least keen person."""
    library = tastes[0].library
    allowed = tastes[0].mask(among).copy()
    together = np.zeros(len(library), np.uint8)
    keenness = []
    for taste in tastes:
        history, keys = taste.person.history, taste.ranking().keys
        allowed &= ~history.everywhere(Mark.SEEN | Mark.DECLINED)
        allowed &= taste.person.star_model.stars >= min(HATED_BELOW, history.neutral)
        together = np.maximum(together, history.codes)
        # Scores differ in scale from person to person; places in their rankings do not.
        keenness.append(-np.log(np.argsort(np.argsort(-keys, kind="stable")) + 20))

    stars = np.array([taste.person.star_model.stars for taste in tastes])
    keys = np.mean(keenness, axis=0) + np.min(keenness, axis=0) + stars.min(0)
    rows = lists.candidates(tastes[0].person.history, allowed, films_only=True)
    rows = lists.arrange(History(library, together), keys, rows, n, lists.VARIETY["balanced"])
    return [GroupPick(library[row], tuple(stars[:, row].tolist())) for row in rows]
