"""Time one rating and the explained top ten that follows it, for histories of several lengths.

python benchmarks/engine_speed.py [bundled|full]
"""

import statistics
import sys
import time

import numpy as np

from recsys_tui.library import Library
from recsys_tui.recommender import Taste

REPEATS = 60


def median_milliseconds(library: Library, ratings: int) -> float:
    random = np.random.default_rng(0)
    odds = library.fame.astype(float)
    rows = random.choice(len(library), ratings + REPEATS, replace=False, p=odds / odds.sum())
    stars = np.rint(2 * random.normal(library.model.means[rows], 0.8)).clip(1, 10) / 2
    taste, times = Taste(library), []
    for count, (row, given) in enumerate(zip(rows, stars.tolist(), strict=True)):
        start = time.thread_time()
        taste.rate(library[row], given)
        if count >= ratings:
            taste.picks(10)
            times.append(time.thread_time() - start)
    return 1000 * statistics.median(times)


if __name__ == "__main__":
    library = Library.open(*sys.argv[1:])
    print(f"{len(library):,} films, {library.viewer_count:,} viewers")
    for ratings in (10, 200, 1000, 2000, 5000):
        print(f"{ratings:>5,} ratings: {median_milliseconds(library, ratings):5.1f} ms")
