"""The person beside other viewers: who is closest, and where they agree."""

import numpy as np

from recsys_tui.catalog import Film
from recsys_tui.catalog.arrays import Array
from recsys_tui.model.linalg import top_k
from recsys_tui.recommender.history import History, Mark
from recsys_tui.recommender.results import Comparison, Neighbour
from recsys_tui.recommender.similarity_measures import MEASURES, Overlap
from recsys_tui.stars import LIKED_STARS

SIMILARITIES = {
    "cosine": "the angle between two people's ratings",
    "pearson": "whether ratings rise and fall together, however harsh the rater",
    "euclidean": "the straight-line distance between ratings of the same films",
    "manhattan": "the summed differences between ratings of the same films",
    "jaccard": "the share of films that both have rated, whatever the stars",
}
NEIGHBOUR_LIMIT, SPARE_NEIGHBOURS, SHARED_LOVES = 50, 20, 3
LEAST_OVERLAP = 2
OVERLAP_QUANTILE = 0.15
"""The minimum overlap is one that this share of the viewers reach."""


def guarded_similarities(history: History, name: str) -> Array:
    """A textbook similarity for every viewer: shrunk for a small overlap, and 0 for a tiny one."""
    model = history.library.model
    judged = history.rated | history.liked
    if not judged.any():
        judged = history.interest > 0
    stars = np.where(history.rated, history.stars, LIKED_STARS)[judged]
    entries, viewers, halves = model.by_film.gather(history.rows[judged])
    counts = np.diff(model.by_user.indptr)
    overlap = Overlap(viewers, stars[entries], halves / 2, stars, counts, model.user_norms)

    shared, similarities = overlap.shared, MEASURES[name](overlap)
    if name in ("cosine", "jaccard"):  # these already grow with the overlap
        return np.where(shared >= min(LEAST_OVERLAP, shared.max()), similarities, 0)
    enough = np.sort(shared)[-max(int(OVERLAP_QUANTILE * len(shared)), 1)]
    return np.where(shared >= enough, similarities * shared / (shared + enough / 2 + 1), 0)


def closest(history: History, similarities: Array, count: int) -> list[Neighbour]:
    """Those who share a film with the person; failing that, those whose taste is simply alike."""
    viewers = top_k(similarities, 2 * count + SPARE_NEIGHBOURS)
    found = _neighbours(history, similarities, viewers[similarities[viewers] > 0])
    overlapping = [neighbour for neighbour in found if neighbour.shared]
    return (overlapping if len(overlapping) >= count else found)[: max(count, 0)]


def compare(history: History, similarities: Array, viewer_id: int) -> Comparison | None:
    library = history.library
    viewers = np.flatnonzero(library.model.user_ids == viewer_id)
    if not len(viewers):
        return None
    rows, halves = library.model.by_user[viewers[0]]
    order = np.lexsort((-library.fame[rows], -halves.astype(int)))
    rows, stars = rows[order], halves[order] / 2
    mine, spent = history.stars_of(rows), history.mask(Mark.SEEN | Mark.DECLINED)[rows]
    return Comparison(
        _neighbours(history, similarities, viewers)[0],
        [(library[rows[i]], mine.item(i), stars.item(i)) for i in np.flatnonzero(mine)],
        [
            (library[rows[i]], stars.item(i))
            for i in np.flatnonzero((stars >= LIKED_STARS) & ~spent)
        ],
    )


def both_loved(history: History, viewer: int) -> tuple[Film, ...]:
    """A few shared favourites, the best loved first, and of those the least obvious."""
    library = history.library
    rows, halves = library.model.by_user[viewer]
    loved = (halves >= 2 * LIKED_STARS) & np.isin(rows, history.rows[history.liked], kind="table")
    rows = rows[loved]
    keys = halves[loved] / 2 + history.stars_of(rows) - library.fame[rows]
    return tuple(library[row] for row in rows[top_k(keys, SHARED_LOVES)])


def _neighbours(history: History, similarities: Array, viewers: Array) -> list[Neighbour]:
    model = history.library.model
    places, rows, _ = model.by_user.gather(viewers)
    shared = np.bincount(places[history.stars_of(rows) > 0], minlength=len(viewers))
    columns = (model.user_ids[viewers], similarities[viewers].clip(-1, 1), shared)
    return list(map(Neighbour, *(column.tolist() for column in columns)))
