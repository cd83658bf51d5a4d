"""Answer a chat's query: apply its filters, rules and guests, run the pipeline, and cache."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from recsys_tui.catalog import Feature, Film
from recsys_tui.catalog.arrays import Array
from recsys_tui.recommender.candidates import candidates
from recsys_tui.recommender.filters import HIDDEN_GEMS, REWATCH, WATCHLIST, Filter, Listed, SuitsAge
from recsys_tui.recommender.group import group_picks
from recsys_tui.recommender.query import Query
from recsys_tui.recommender.results import Explanation, Neighbour, Pick
from recsys_tui.recommender.rules import Rules
from recsys_tui.recommender.signals.base import Signal
from recsys_tui.recommender.signals.gems import GEMS
from recsys_tui.recommender.taste import Taste

CLOSEST, MOST_CACHED = 3, 32


@dataclass(frozen=True)
class Recommender:
    """It caches its answers, so make a new one whenever a taste changes."""

    taste: Taste
    variety: float
    gems: float
    guests: Mapping[str, Taste]
    rules: Mapping[str, Rules] = field(default_factory=dict)
    """The person's own under the empty name, and each guest's."""
    _cache: dict[Query, tuple[Pick, ...]] = field(default_factory=dict, init=False)

    def picks(self, query: Query) -> tuple[Pick, ...]:
        if query not in self._cache:
            if len(self._cache) == MOST_CACHED:
                self._cache.clear()
            end = query.skipped + query.count
            self._cache[query] = tuple(self._top(query, end)[query.skipped : end])
        return self._cache[query]

    def explain(self, film: Film, query: Query) -> Explanation:
        """A pick is explained as it was asked for, and any other film by taste alone."""
        pipeline, gems = self.taste.pipeline, self._gems(query)
        if not any(pick.film == film for pick in self.picks(query)):
            return pipeline.why(film, gems=gems)
        return pipeline.why(film, query.like, gems, self._asked(query), REWATCH in query.terms)

    def mask(self, query: Query) -> Array:
        """A group's watchlist is all of theirs together, and everyone's rules hold."""
        history = self.taste.user.history
        if query.guests and WATCHLIST in query.terms:
            everyone = [self.taste, *(self.guests[name] for name in query.guests)]
            saved = np.any([WATCHLIST.mask(each.user.history) for each in everyone], axis=0)
            return np.logical_and(saved, self.mask(query.without(WATCHLIST)))
        mask = query.mask(history)
        for limit in self.limits(query):
            mask &= limit.mask(history)
        return mask

    def limits(self, query: Query) -> list[Filter]:
        """What lasting rules add to a request. A list that the person gave is ranked whole."""
        if any(isinstance(term, Listed) for term in query.terms):
            return []
        history = self.taste.user.history
        return [limit for each in self._rules(query) for limit in each.limits(query, history)]

    @property
    def age_limit(self) -> SuitsAge | None:
        return self.rules.get("", Rules()).age

    @cached_property
    def suitable(self) -> Array:
        """Whether each film passes the profile's age limit, which holds for every list of films."""
        limit = self.age_limit
        return limit.mask(self.taste.user.history) if limit else self.taste.mask(None)

    def waived(self, query: Query) -> list[Filter]:
        history = self.taste.user.history
        return [ban for each in self._rules(query) for ban in each.waived(query, history)]

    def _rules(self, query: Query) -> list[Rules]:
        return [self.rules[name] for name in ("", *query.guests) if name in self.rules]

    @cached_property
    def affinities(self) -> list[tuple[Feature, float]]:
        return self.taste.affinities()

    @cached_property
    def closest(self) -> list[Neighbour]:
        return self.taste.neighbours(CLOSEST)

    def _top(self, query: Query, count: int) -> list[Pick]:
        taste, mask = self.taste, self.mask(query)
        if any(isinstance(term, Listed) for term in query.terms) and not query.guests:
            return taste.rank(mask)
        asked = self._asked(query)
        if any(each.identifies for each in query.described):
            rows = candidates(taste.user.history, mask, films_only=False)
            return taste.pipeline.rank(rows, asked, count)
        if query.guests:
            return self._for_group(query, count, mask, asked)
        # The list rules would hold back a sequel, which may be the very film that is described.
        variety = 0 if any(each.finds_one for each in asked) else self.variety
        rewatch = REWATCH in query.terms
        gems = self._gems(query)
        return taste.pipeline.picks(count, mask, variety, gems, query.like, rewatch, asked)

    def _for_group(self, query: Query, count: int, mask: Array, asked: list[Signal]) -> list[Pick]:
        tastes = [self.taste, *(self.guests[name] for name in query.guests)]
        shared = group_picks(tastes, count, mask, asked)
        rows = np.array([each.film.row for each in shared], np.intp)
        mine = {pick.film: pick for pick in self.taste.pipeline.rank(rows, asked)}
        picks = []
        for each in shared:
            stars = zip(["you", *query.guests], each.stars, strict=True)
            reason = " · ".join(f"{name} ★{value:.1f}" for name, value in stars)
            picks.append(mine[each.film]._replace(reason=reason))
        return picks

    def _asked(self, query: Query) -> list[Signal]:
        if not query.terms:  # a launch need not load what answers a request
            return []

        from recsys_tui.recommender.request_signals import request_signals

        return request_signals(self.taste, query, self._gems(query))

    def _gems(self, query: Query) -> float:
        return GEMS["gems"] if HIDDEN_GEMS in query.terms else self.gems
