"""The person beside other viewers: who is closest, and where they agree."""

import numpy as np

from recsys_tui.library import Film
from recsys_tui.library.algebra import best, cells
from recsys_tui.library.arrays import Array
from recsys_tui.taste.formulas import MEASURES, Overlap
from recsys_tui.taste.history import LIKED_STARS, History, Mark
from recsys_tui.taste.results import Comparison, Neighbour

SIMILARITIES = {
    "cosine": "the angle between two people's ratings",
    "pearson": "whether ratings rise and fall together, however harsh the rater",
    "euclidean": "the straight-line distance between ratings of the same films",
    "manhattan": "the summed differences between ratings of the same films",
    "jaccard": "the share of films that both have rated, whatever the stars",
}
NEIGHBOUR_LIMIT = 50
WELL_ACQUAINTED = 0.15
"""The minimum overlap is one that this share of the viewers reach."""


def guarded_similarities(history: History, name: str) -> Array:
    """A textbook similarity for every viewer: shrunk for a small overlap, and 0 for a tiny one."""
    community = history.library.community
    judged = history.rated | history.liked
    if not judged.any():
        judged = history.interest > 0
    stars = np.where(history.rated, history.stars, LIKED_STARS)[judged]
    entries, viewers, halves = cells(community.by_film, history.rows[judged])
    counts = np.diff(community.by_viewer.starts)
    overlap = Overlap(viewers, stars[entries], halves / 2, stars, counts, community.viewer_lengths)

    shared, similarities = overlap.shared, MEASURES[name](overlap)
    if name in ("cosine", "jaccard"):  # these already grow with the overlap
        return np.where(shared >= min(2, shared.max()), similarities, 0)
    enough = np.sort(shared)[-max(int(WELL_ACQUAINTED * len(shared)), 1)]
    return np.where(shared >= enough, similarities * shared / (shared + enough / 2 + 1), 0)


def closest(history: History, similarities: Array, count: int) -> list[Neighbour]:
    """Those who share a film with the person; failing that, those whose taste is simply alike."""
    viewers = best(similarities, 2 * count + 20)
    found = _neighbours(history, similarities, viewers[similarities[viewers] > 0])
    acquainted = [neighbour for neighbour in found if neighbour.shared]
    return (acquainted if len(acquainted) >= count else found)[: max(count, 0)]


def compare(history: History, similarities: Array, viewer_id: int) -> Comparison | None:
    library = history.library
    viewers = np.flatnonzero(library.community.viewer_ids == viewer_id)
    if not len(viewers):
        return None
    rows, halves = library.community.by_viewer[viewers[0]]
    order = np.lexsort((-library.fame[rows], -halves.astype(int)))
    rows, stars = rows[order], halves[order] / 2
    mine, spent = history.stars_of(rows), history.everywhere(Mark.SEEN | Mark.DECLINED)[rows]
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
    rows, halves = library.community.by_viewer[viewer]
    loved = (halves >= 2 * LIKED_STARS) & np.isin(rows, history.rows[history.liked])
    rows = rows[loved]
    warmth = halves[loved] / 2 + history.stars_of(rows) - library.fame[rows]
    return tuple(library[row] for row in rows[best(warmth, 3)])


def _neighbours(history: History, similarities: Array, viewers: Array) -> list[Neighbour]:
    community = history.library.community
    owners, rows, _ = cells(community.by_viewer, viewers)
    shared = np.bincount(owners[history.stars_of(rows) > 0], minlength=len(viewers))
    columns = (community.viewer_ids[viewers], similarities[viewers].clip(-1, 1), shared)
    return list(map(Neighbour, *(column.tolist() for column in columns)))
