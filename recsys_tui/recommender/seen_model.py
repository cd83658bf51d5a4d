"""The chance that a person has seen a film without saying so: a logistic regression."""

from functools import cached_property, lru_cache

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.library import Library
from recsys_tui.recommender.centroid import Centroid
from recsys_tui.recommender.fitted import seen_coefficients
from recsys_tui.recommender.history import History, Mark
from recsys_tui.recommender.standing import FEWEST_WATCHED, TYPICAL_WATCHED, standing

FILM_TERMS = ("reach", "past reach", "this year", "nearness")
PERSON_TERMS = ("constant", "depth", "unrated", "length")
PRIOR_FILMS, USUAL_REACH, LONG_HISTORY = 3, 0.7, 30
CERTAIN = 20
"""Log odds."""


class SeenModel:
    """benchmarks/fit_default_list.py fits its coefficients."""

    def __init__(self, history: History) -> None:
        self._history = history
        coefficients = seen_coefficients(history.library.viewer_count)
        self._by_film = [np.float32(coefficients[name]) for name in FILM_TERMS]
        self._by_person = np.array([coefficients[name] for name in PERSON_TERMS], np.float32)
        self._centroid = Centroid(history, history.seen.astype(np.float32))
        reach = standing(history.library).reach[history.rows]
        tallies = [np.ones_like(reach), USUAL_REACH - reach, ~history.rated & ~history.liked]
        self._tallies = np.array(tallies, np.float32) * history.seen

    @cached_property
    def log_odds(self) -> Array:
        """For every film in the library."""
        history = self._history
        log_odds = np.full(len(history.library), self._by_person @ self.person_terms(), np.float32)
        for coefficient, term in zip(self._by_film, self.film_terms(), strict=True):
            log_odds += coefficient * term
        log_odds[history.rows[history.marked(Mark.WATCHLIST)]] = -CERTAIN
        log_odds[list(history.side.not_seen)] = -CERTAIN
        return log_odds

    def chances(self, rows: Array) -> Array:
        chances: Array = 1 / (1 + np.exp(-self.log_odds[rows]))
        return chances

    def film_terms(self) -> list[Array]:
        """By `FILM_TERMS`. What the community once watched has had years to reach everybody."""
        library = self._history.library
        this_year = library.years >= self._history.today.year
        return [standing(library).reach, _past_reach(library), this_year, self._centroid.cosines]

    def person_terms(self) -> Array:
        return _person_terms(self._tallies.sum(1))

    def leave_one_out(self, rows: Array) -> Array:
        """What each film's log odds would lose without each entry in the history."""
        without = _person_terms(self._tallies.sum(1, keepdims=True) - self._tallies)
        by_person = self._by_person @ (self.person_terms()[:, None] - without)
        losses: Array = self._by_film[-1] * self._centroid.leave_one_out(rows) + by_person
        return losses


def _person_terms(tallies: Array) -> Array:
    """By `PERSON_TERMS`, from the count of seen films, their obscurity and how many are unrated.

    Someone who names obscure films has seen more, and so has someone who keeps answering "seen".
    A long history is more likely to be the whole of it.
    """
    count, obscurity, unrated = tallies
    shrunk, length = count + PRIOR_FILMS, np.log(1 + count / LONG_HISTORY)
    return np.array([np.ones_like(count), obscurity / shrunk, unrated / shrunk, length])


@lru_cache(maxsize=2)
def _past_reach(library: Library) -> Array:
    reach: Array = np.log((library.model.watch_rate + 10 * FEWEST_WATCHED) / TYPICAL_WATCHED)
    return reach
