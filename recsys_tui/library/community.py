"""The community's ratings, arranged for the ranking."""

import numpy as np

from recsys_tui.library.arrays import Array, Arrays, Sparse

RENOWN_FAME = np.array([0, 0.002, 0.007, 0.025, 0.08, 0.2])
"""The share of viewers taken to have seen a film at each level of renown in the notes."""


def summarise(films: Arrays, viewers: Array, rows: Array, stars: Array) -> dict[str, Array]:
    """Arrays for `Community`, and each film's `fame`, from one element for each rating."""
    size = len(films["years"])
    viewer_ids, viewers = np.unique(viewers, return_inverse=True)
    halves = np.rint(2 * stars).astype(np.uint8)
    histograms = np.bincount(rows * 10 + halves - 1, minlength=10 * size).reshape(size, 10)
    fame = np.maximum(histograms.sum(1) / len(viewer_ids), RENOWN_FAME[films["renown"]])
    return {
        "fame": fame.astype(np.float32),
        "viewer_ids": viewer_ids,
        "histograms": histograms.astype(np.int32),
        **Sparse.from_cells(rows, viewers, halves, size).pack("by_film"),
        **Sparse.from_cells(viewers, rows, halves, len(viewer_ids)).pack("by_viewer"),
    }


class Community:
    def __init__(self, arrays: Arrays) -> None:
        self.viewer_ids = arrays["viewer_ids"]
        self.histograms = arrays["histograms"]
        """For each film, how many people gave it half a star, one star, and so on."""
        self.by_film = Sparse.load(arrays, "by_film")
        self.by_viewer = Sparse.load(arrays, "by_viewer")
