"""Pages of what the person has rated and saved."""

from collections.abc import Callable
from typing import Any

from recsys_tui.chat.commands import command
from recsys_tui.chat.describe.rows import row
from recsys_tui.chat.intent import Intent
from recsys_tui.chat.lines import Line, dim, spans
from recsys_tui.chat.listing import Listing
from recsys_tui.chat.reply import Page, Reply, View
from recsys_tui.chat.session import Session
from recsys_tui.library import Film
from recsys_tui.profile import Entry

Order = tuple[str, Callable[[Entry, float], Any], bool]
"""A name, a key from an entry and its predicted stars, and whether the greatest comes first."""

LATEST: Order = ("latest first", lambda entry, _: entry.date or "", True)
BEST: Order = ("best first", lambda entry, predicted: entry.stars or predicted - 5, True)
WORST: Order = ("worst first", lambda entry, predicted: entry.stars or predicted + 5, False)
TITLE: Order = ("by title", lambda entry, _: entry.title.casefold().removeprefix("the "), False)
YEAR: Order = ("by year", lambda entry, _: entry.year or 0, True)


@command("ratings", "", "Sort, filter and edit your ratings and marks", key="f4")
def ratings(session: Session, _: Intent) -> Reply:
    def wanted(entry: Entry) -> bool:
        return bool(entry.stars or entry.seen or entry.liked or entry.declined)

    empty = "Nothing yet. Try “alien 5”, /cards or /import."
    return _history(session, "Your ratings", wanted, [LATEST, BEST, WORST, TITLE, YEAR], empty)


@command("watchlist", "", "Sort, filter and edit your watchlist", key="f5")
def watchlist(session: Session, _: Intent) -> Reply:
    orders, empty = [BEST, LATEST, TITLE, YEAR], "Nothing yet. Try “add Heat to my watchlist”."
    return _history(session, "Your watchlist", lambda entry: entry.watchlist, orders, empty)


def _history(
    session: Session, title: str, wanted: Callable[[Entry], bool], orders: list[Order], empty: str
) -> Reply:
    def dated(subject: Film | Entry) -> Line:
        entry = session.diary.entry(subject) if isinstance(subject, Film) else subject
        usual = row(session, subject)
        return usual._replace(right=spans(usual.right, dim(f"  {entry.date or '':10}")))

    places: dict[int, dict[int, Any]] = {}
    """By order, each row's key as first seen, so that an edit does not move it from the cursor."""

    def page(view: View) -> Page:
        name, key, descending = orders[view.order % len(orders)]
        diary, predicted = session.diary, session.taste.person.star_model.stars
        keys = places.setdefault(view.order, {})
        rows = [r for r, entry in diary.matched.items() if wanted(entry)][::-1]
        keys |= {r: key(diary.matched[r], predicted[r]) for r in rows if r not in keys}
        rows.sort(key=keys.__getitem__, reverse=descending)
        unmatched = [entry for entry in diary.unmatched.values() if wanted(entry)]
        listing = Listing(session.library, rows, view.query, unmatched)
        return Page(title, (), None, name.capitalize(), listing, dated, empty, has_orders=True)

    return Reply(page=page)
