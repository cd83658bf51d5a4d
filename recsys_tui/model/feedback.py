"""Ratings as implicit feedback (Hu, Koren and Volinsky, 2008): watching at all is evidence."""

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.stars import HALF_STARS

STARS = np.array(HALF_STARS)
INTEREST_BY_STARS = {0.5: -0.25, 1.5: 0.05, 2.5: 0.55, 3.5: 0.8, 4.5: 1, 5: 1.05}


def interest(stars: Array) -> Array:
    """How much a rating says "more of this"."""
    strength: Array = np.interp(stars, list(INTEREST_BY_STARS), list(INTEREST_BY_STARS.values()))
    return strength.astype(np.float32)


def halves(stars: Array) -> Array:
    """Ratings as counts of half stars, which fit in a byte."""
    return np.asarray(np.rint(2 * stars).clip(1, len(STARS)), np.uint8)


LIKE_WEIGHTS = np.pad(interest(STARS).clip(0), (1, 0)).astype(np.float32)
"""How much a rating counts as a like, by its number of half stars."""
