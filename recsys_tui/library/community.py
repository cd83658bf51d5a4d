"""The community's ratings, arranged for the ranking."""

import numpy as np

from recsys_tui.library import algebra
from recsys_tui.library.algebra import sums
from recsys_tui.library.arrays import Array, Arrays, Sparse
from recsys_tui.library.film import FeatureKind
from recsys_tui.library.patterns import interest, learn
from recsys_tui.library.standing import STARS, halves, measure

PANEL = 16_000
"""The most viewers who can be someone's neighbours. Film statistics count everybody."""

APPROVAL = np.pad(interest(STARS).clip(0), (1, 0)).astype(np.float32)
"""How far a viewer vouches for a film, by the number of half stars given."""


class Community:
    """Arrays have one element for each film, unless they say otherwise."""

    def __init__(self, arrays: Arrays) -> None:
        self.histograms = arrays["histograms"]
        """How many people gave each film half a star, one star, and so on."""
        self.means = arrays["means"]
        """Stars from a typical viewer: the mean, allowing for harsh raters and thin evidence."""
        self.reach = arrays["reach"]
        """The share who saw each film, of the viewers who were still rating when it came out."""
        self.approval = arrays["approval"]
        """Reach, with each viewer counted by how much they liked the film."""

        self.viewer_ids = arrays["viewer_ids"]
        """The panel's MovieLens user ids, ascending. Elsewhere a viewer is a place in this."""
        self.horizons = arrays["horizons"]
        """The year of the newest film that each viewer rated."""
        self.viewer_bearings = arrays["viewer_bearings"]
        """Each viewer's taste as a unit vector, along the first few of `directions`."""
        self.viewer_lengths = arrays["viewer_lengths"]
        """The length of each viewer's whole vector of ratings."""
        self.by_film = Sparse.load(arrays, "by_film")
        """The panel's ratings, in half stars."""
        self.by_viewer = Sparse.load(arrays, "by_viewer")

        self.slots = arrays["slots"]
        """Each film's place in the next five arrays, which `patterns` describes."""
        self.directions = arrays["directions"]
        self.pulls = arrays["pulls"]
        self.pushes = arrays["pushes"]
        self.traits = arrays["traits"]
        self.quirks = Sparse.load(arrays, "quirks")
        self.noted = arrays["noted"]
        """The rows of the films that are known by their notes, for want of ratings."""
        self.stand_ins = Sparse.load(arrays, "stand_ins")
        """For each of `noted`, the rated films that speak for it."""

        self.feature_rates = arrays["feature_rates"]
        """For each feature, its mean strength in the films that people watch."""
        self.feature_shares = arrays["feature_shares"]
        """The library's `features.values`, scaled so that a long list of one kind earns no more."""
        self.undescribed = arrays["undescribed"]
        """Whether each film has no moods noted."""

    def is_noted(self, rows: Array) -> Array:
        return np.less(self.noted.searchsorted(rows), self.noted.searchsorted(rows, "right"))

    def count(self, row: int) -> int:
        """How many people rated a film."""
        return sum(self.histograms[row].tolist())

    def mean(self, row: int) -> float | None:
        """The plain mean of a film's ratings, if it has any."""
        counts = self.histograms[row].tolist()
        total = sum(count * half for half, count in enumerate(counts, 1))
        return total / sum(counts) / 2 if total else None


def summarise(films: Arrays, viewers: Array, rows: Array, stars: Array) -> dict[str, Array]:
    """Arrays for `Community`, and each film's `fame`, from one element for each rating."""
    standing = measure(films, viewers, rows, stars)
    panel, by_film = _panel(viewers, rows, stars, len(standing.fame))
    counts = standing.histograms.sum(1)
    vouched = (standing.histograms @ APPROVAL[1:] + interest(standing.means)) / (counts + 1)
    return {
        "fame": standing.fame,
        "histograms": standing.histograms,
        "means": standing.means,
        "reach": standing.reach,
        "approval": (standing.reach * vouched.clip(0)).astype(np.float32),
        "viewer_ids": panel,
        "horizons": standing.horizons[panel],
        "viewer_lengths": np.sqrt(sums(by_film.columns, (by_film.values / 2) ** 2, len(panel))),
        **by_film.pack("by_film"),
        **algebra.transposed(by_film, len(panel)).pack("by_viewer"),
        **learn(films, standing, by_film, panel),
        **_feature_statistics(films, standing.reach),
    }


def _panel(viewers: Array, rows: Array, stars: Array, films: int) -> tuple[Array, Sparse]:
    """Everybody, or a fair sample of a large community, with their ratings by film."""
    present = np.zeros(viewers.max() + 1, bool)
    present[viewers] = True
    panel = np.sort(np.random.default_rng(0).permutation(np.flatnonzero(present))[:PANEL])
    chosen = np.flatnonzero(np.isin(np.arange(len(present)), panel)[viewers])
    places = np.searchsorted(panel, viewers[chosen])
    return panel, Sparse.from_cells(rows[chosen], places, halves(stars[chosen]), films)


def _feature_statistics(films: Arrays, reach: Array) -> dict[str, Array]:
    features, kinds = Sparse.load(films, "features"), films["feature_kinds"]
    rows = algebra.owners(features)
    rates = sums(features.columns, features.values * reach[rows], len(kinds)) / reach.sum()
    lists = rows * (int(kinds.max()) + 1) + kinds[features.columns]
    shares = features.values / np.sqrt(np.bincount(lists, features.values).clip(1))[lists]
    moods = sums(rows, kinds[features.columns] == FeatureKind.MOOD, len(features))
    return {
        "feature_rates": rates.astype(np.float32),
        "feature_shares": shares.astype(np.float32),
        "undescribed": moods == 0,
    }
