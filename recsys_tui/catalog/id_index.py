"""Find a film's row by one kind of id. A dict would take longer to make than a launch can spare."""

from bisect import bisect_right

import numpy as np

from recsys_tui.catalog.arrays import Array, Arrays

SCHEMES = ("movielens", "imdb", "tmdb", "keys")


class IdIndex:
    def __init__(self, arrays: Arrays, scheme: str) -> None:
        self._ids, self._rows = arrays[f"{scheme}.sorted"].data, arrays[f"{scheme}.rows"].data

    @staticmethod
    def pack(scheme: str, ids: Array, rows: Array) -> dict[str, Array]:
        order = np.argsort(ids, kind="stable")
        return {f"{scheme}.sorted": ids[order], f"{scheme}.rows": rows[order].astype(np.int32)}

    def get(self, number: int) -> int | None:
        place = bisect_right(self._ids, number) - 1
        return self._rows[place] if self._ids[place] == number else None
