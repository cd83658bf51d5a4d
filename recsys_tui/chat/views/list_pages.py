"""Pages that list films: what the person has rated and saved, and what a search found."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.chat.person import Person
from recsys_tui.chat.reply import Page
from recsys_tui.chat.views.listing import Listing
from recsys_tui.chat.views.page_source import PageSource, View
from recsys_tui.profile import Entry
from recsys_tui.recommender import Query
from recsys_tui.stars import HIGHEST

FAME_STARS = 1.0
"""Breaks near ties in predicted stars towards the films that most is known of."""


class Order(NamedTuple):
    name: str
    key: Callable[[Entry, float], Any]
    """From an entry and its predicted stars."""
    descending: bool


LATEST = Order("latest first", lambda entry, _: entry.date or "", True)
BEST = Order("best first", lambda entry, predicted: entry.stars or predicted - HIGHEST, True)
UNSEEN = Order(
    "unseen and best first",
    lambda entry, predicted: (not (entry.stars or entry.seen), entry.stars or predicted),
    True,
)
WORST = Order("worst first", lambda entry, predicted: entry.stars or predicted + HIGHEST, False)
TITLE = Order("by title", lambda entry, _: entry.title.casefold().removeprefix("the "), False)
YEAR = Order("by year", lambda entry, _: entry.year or 0, True)


@dataclass
class EntriesPage(PageSource):
    title: str
    wanted: Callable[[Entry], object]
    orders: Sequence[Order]
    empty: str

    def page(self, person: Person, query: Query, view: View) -> Page:
        name, key, descending = self.orders[view.order % len(self.orders)]
        now, (then, predicted) = person.matches.matched, view.sorted_by
        rows = [row for row, entry in now.items() if self.wanted(entry)][::-1]
        rows.sort(
            key=lambda row: key(then.get(row, now[row]), predicted.item(row)), reverse=descending
        )
        unmatched = list(filter(self.wanted, person.matches.unmatched.values()))
        saved = self is WATCHLIST
        listing = Listing(person, rows, view.filter, unmatched, dated=not saved, all_saved=saved)
        heading = name.capitalize()
        return Page(self.title, (), None, heading, listing, self.empty, True, can_filter=True)


RATINGS = EntriesPage(
    "Your ratings",
    lambda entry: entry.stars or entry.seen or entry.liked or entry.declined,
    [LATEST, BEST, WORST, TITLE, YEAR],
    "Nothing yet. Try “alien 5”, /cards or /import.",
)
WATCHLIST = EntriesPage(
    "Your watchlist",
    lambda entry: entry.watchlist,
    [UNSEEN, LATEST, TITLE, YEAR],
    "Nothing yet. Try “add Heat to my watchlist”.",
)


def named_list(name: str) -> EntriesPage:
    return EntriesPage(
        f"Your {name} list", lambda entry: entry.is_on(name), WATCHLIST.orders, "Nothing is on it."
    )


@dataclass(eq=False)
class FoundPage(PageSource):
    title: str
    rows: Array
    orders: Sequence[str]

    def page(self, person: Person, query: Query, view: View) -> Page:
        years, fame = person.library.years[self.rows], person.library.fame[self.rows]
        keys = {
            "best match": (np.arange(len(self.rows)),),
            "best for you": (-view.sorted_by.predicted[self.rows] - FAME_STARS * fame,),
            "best known": (-fame,),
            "newest": (-fame, -years),
            "oldest": (-fame, years),
        }
        order = self.orders[view.order % len(self.orders)]
        listing = Listing(person, self.rows[np.lexsort(keys[order])], view.filter)
        heading = f"{order.capitalize()} first"
        return Page(self.title, heading=heading, rows=listing, can_sort=True, can_filter=True)
