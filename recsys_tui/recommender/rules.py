"""Lasting rules: what a person never wants, what they like, and who the profile is for."""

from collections.abc import Iterator
from typing import NamedTuple

from recsys_tui.catalog.normalize import words
from recsys_tui.recommender.filters import Filter, Having, Mentioning, SuitsAge
from recsys_tui.recommender.history import History
from recsys_tui.recommender.query import Query

MOSTLY = 0.7
"""A request names a banned thing if the ban would take this share of what it asks for."""


class Rules(NamedTuple):
    bans: tuple[Filter, ...] = ()
    """Each passes the films that are banned."""
    likings: tuple[Filter, ...] = ()
    age: SuitsAge | None = None

    def limits(self, query: Query, history: History) -> Iterator[Filter]:
        """The filters that they add to a request. An age limit never gives way."""
        waived = self.waived(query, history)
        yield from (~ban for ban in self.bans if ban not in waived)
        yield from filter(None, [self.age])

    def waived(self, query: Query, history: History) -> list[Filter]:
        """The bans on something that the request asks for by name."""
        return [ban for ban in self.bans if _is_named(ban, query, history)]


def _is_named(ban: Filter, query: Query, history: History) -> bool:
    wanted = [each for each in query.described if not each.negated]
    if any(each.identifies for each in wanted):
        return True
    if isinstance(ban, Mentioning):
        return any(ban.text.removesuffix("s") in " ".join(words(each.text)) for each in wanted)
    for asked in query.filters:
        if asked.negated:
            continue
        if (
            isinstance(asked, Having)
            and isinstance(ban, Having)
            and {*asked.features} & {*ban.features}
        ):
            return True
        passing = asked.mask(history)
        if (passing & ban.mask(history)).sum() > MOSTLY * passing.sum():
            return True
    return False
