"""Finding films without the recommender: search, and release order."""

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.catalog.search import search_by_meaning
from recsys_tui.chat.command import Context, Outcome, said
from recsys_tui.chat.views.dashboard import rule_labels
from recsys_tui.chat.views.list_pages import FoundPage
from recsys_tui.errors import UserError
from recsys_tui.nlu.intent import Intent
from recsys_tui.recommender.filters import Having, InSeries
from recsys_tui.recommender.query import Query


def find(context: Context, intent: Intent) -> Outcome:
    library = context.person.library
    if not len(rows := search_by_meaning(library, library.text_index(), intent.text)):
        raise UserError(f"Nothing in this library mentions “{intent.text}”.")
    return _suitable(context, f"Search: {intent.text}", rows, ["best match", "newest", "oldest"])


def newest(context: Context, intent: Intent) -> Outcome:
    library = context.person.library
    filters = intent.wish.filters
    released = (library.years > 0) & (library.years <= context.person.today.year)
    rows = np.flatnonzero(
        context.person.recommender.mask(Query(filters)) & released & library.pickable
    )
    title = " · ".join(["In release order", *map(str, filters)])
    return context.opening(FoundPage(title, rows, ["newest", "oldest"]))


def having(context: Context, intent: Intent) -> Outcome:
    """Where a link on a card leads."""
    assert isinstance(intent.term, Having)
    person, query = context.person, Query((intent.term,))
    rows = np.flatnonzero(person.recommender.mask(query) & person.library.pickable)
    title = " · ".join([f"Films: {intent.term}", *rule_labels(person, query)])
    page = FoundPage(title, rows, ["best for you", "best known", "newest", "oldest"])
    return context.opening(page, by_link=True)


def order(context: Context, intent: Intent) -> Outcome:
    library, filters = context.person.library, intent.wish.filters
    if intent.mentions:
        if not (film := intent.film).series:
            return said(f"{film} stands alone, as far as this library knows.")
        filters = (InSeries(int(library.series[film.row]), film.series),)
    rows = np.flatnonzero(Query(filters).mask(context.person.taste.user.history))
    title = " · ".join([*map(str, filters), "in release order"])
    return _suitable(context, title, rows, ["oldest", "newest"])


def _suitable(context: Context, title: str, rows: Array, orders: list[str]) -> Outcome:
    """What is asked for by name is listed despite a ban, but not despite an age limit."""
    recommender = context.person.recommender
    title += f" · {recommender.age_limit}" if recommender.age_limit else ""
    return context.opening(FoundPage(title, rows[recommender.suitable[rows]], orders))
