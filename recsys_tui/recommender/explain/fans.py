"""What the viewers who love the person's favourites made of a film."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from recsys_tui.catalog import Film
from recsys_tui.library import Library
from recsys_tui.recommender.explain.kinship import REMEMBERED
from recsys_tui.stars import LIKED_STARS

FEWEST_FANS = 5


class Verdict(NamedTuple):
    viewers: int
    stars: float
    """Their mean."""


@lru_cache(maxsize=REMEMBERED)
def fans_verdict(library: Library, film: Film, *loved: Film) -> Verdict | None:
    """From the viewers who gave four stars or more to all of `loved`, if enough of them saw it."""
    model = library.model
    loves = np.zeros(len(model.user_ids), np.int8)
    for each in loved:
        viewers, halves = model.by_film[each.row]
        loves[viewers[halves >= 2 * LIKED_STARS]] += 1
    viewers, halves = model.by_film[film.row]
    given = halves[loves[viewers] == len(loved)].tolist()
    return Verdict(len(given), sum(given) / len(given) / 2) if len(given) >= FEWEST_FANS else None
