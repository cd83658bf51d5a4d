"""The trained model, read from a library's arrays. `training` makes them."""

from dataclasses import replace

import numpy as np

from recsys_tui.catalog.arrays import CSR, Array, Arrays
from recsys_tui.model.jagged import Jagged

BUNDLED_USERS = 671


def relative_size(users: int) -> float:
    """A community's size over the bundled one's. Settings that follow size are powers of this."""
    return users / BUNDLED_USERS


class Model:
    """Arrays have one element for each film, unless they say otherwise."""

    def __init__(self, arrays: Arrays) -> None:
        self.histograms = arrays["histograms"]
        """How many people gave each film half a star, one star, and so on."""
        self.means = arrays["means"]
        """Mean stars, less the raters' biases, and shrunk where there are few."""
        self.watch_rate = arrays["watch_rate"]
        """The share who saw each film, of the users who were still rating when it came out."""
        self.like_rate = arrays["like_rate"]
        """The watch rate, with each user counted by how much they liked the film."""

        self.user_ids = arrays["user_ids"]
        """The MovieLens ids of the possible neighbours, ascending. A user is an index into this."""
        self.last_active_year = arrays["last_active_year"]
        """By user, the year of the newest film rated."""
        self.user_factors = arrays["user_factors"]
        """By user, a unit vector along the first few of `item_factors`."""
        self.user_norms = arrays["user_norms"]
        """By user, the length of their whole vector of ratings."""
        self.by_film = CSR.load(arrays, "by_film")
        """Those users' ratings, in half stars."""
        self.by_user = CSR.load(arrays, "by_user")

        self.factor_index = arrays["factor_index"]
        """Each film's row in the next six. The long tail shares one blank row, at no cost."""
        self.item_factors = arrays["item_factors"]
        self.source_scale = arrays["source_scale"]
        self.target_scale = arrays["target_scale"]
        self.item_embedding = arrays["item_embedding"]
        self.item_directions = arrays["item_directions"]
        """The embedding as unit vectors: who likes a film, and what it is like."""
        self.bias_features = CSR.load(arrays, "bias_features")

        self.cold_items = arrays["cold_items"]
        """The rows of the films that are known by their notes, for want of ratings."""
        self.proxy_items = CSR.load(arrays, "proxy_items")
        """For each of `cold_items`, the rated films whose factors it borrows."""

        self.feature_rates = arrays["feature_rates"]
        """For each feature, its mean strength in the films that people watch."""
        self.feature_shares = replace(CSR.load(arrays, "features"), data=arrays["feature_shares"])
        """The catalog's `features`, scaled so that a long list of one kind earns no more."""
        self.lacks_moods = arrays["lacks_moods"]

        self.jagged_biases = Jagged(arrays, "bias_features")
        self.jagged_proxies = Jagged(arrays, "proxy_items")
        self.jagged_shares = Jagged(arrays, "feature_shares")
        """Those three matrices again, for products with a vector."""

    def is_cold(self, rows: Array) -> Array:
        cold = self.cold_items
        return np.less(cold.searchsorted(rows), cold.searchsorted(rows, "right"))

    def embedding(self, rows: Array | int) -> Array:
        vectors: Array = self.item_embedding[self.factor_index[rows]]
        return vectors

    def count(self, row: int) -> int:
        """How many people rated a film."""
        return sum(self.histograms[row].tolist())

    def mean(self, row: int) -> float | None:
        """The plain mean of a film's ratings, if it has any."""
        counts = self.histograms[row].tolist()
        total = sum(count * half for half, count in enumerate(counts, 1))
        return total / sum(counts) / 2 if total else None

    def half_stars(self, rows: Array, users: Array) -> Array:
        """A table of these films by these users, with 0 for no rating."""
        films, raters, halves = self.by_film.gather(rows)
        table = np.zeros((len(rows), len(self.user_ids)), np.uint8)
        table[films, raters] = halves
        return table[:, users]
