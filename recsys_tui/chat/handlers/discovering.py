"""Finding films without the recommender: search, release order, and following."""

import datetime

import numpy as np

from recsys_tui.chat.clarifying import unknown_words
from recsys_tui.chat.commands import command
from recsys_tui.chat.filters import REWATCH, Filter, Having
from recsys_tui.chat.intent import Intent
from recsys_tui.chat.listing import Listing
from recsys_tui.chat.reply import Page, Reply, View, said
from recsys_tui.chat.request import Request
from recsys_tui.chat.session import Session
from recsys_tui.errors import UserError
from recsys_tui.library import Feature, FeatureKind
from recsys_tui.library.arrays import Array
from recsys_tui.library.search import search
from recsys_tui.text import listed

_FOLLOWING = "following "
"""Starts the name of a setting for each feature that is followed."""


@command("search", "{text}", "Search titles, premises, moods and people")
def find(session: Session, intent: Intent) -> Reply:
    if not len(rows := search(session.library, intent.text)):
        raise UserError(f"Nothing in this library mentions “{intent.text}”.")
    return _browse(session, f"Search: {intent.text}", rows, ["best match", "newest", "oldest"])


@command("newest", "[{wish}]", "Browse in release order")
def newest(session: Session, intent: Intent) -> Reply:
    library = session.library
    filters = intent.wish.filters
    released = (library.years > 0) & (library.years <= datetime.date.today().year)
    rows = np.flatnonzero(Request(filters).mask(session.diary) & released & library.pickable)
    title = " · ".join(["In release order", *map(str, filters)])
    return _browse(session, title, rows, ["newest", "oldest"]) + unknown_words(intent.wish)


@command("follow", "{wish}", "Follow a director, actor or genre, and list their unseen films")
def follow(session: Session, intent: Intent) -> Reply:
    features = _features(intent)
    names = listed(dict.fromkeys(feature.name for feature in features))
    with session.profile.changing(f"following {names}") as change:
        change.settings |= {_setting(feature): feature.name for feature in features}
    return said(f"Following {names}.") + _unseen(session, names, features)


@command("unfollow", "{wish}", "Stop following")
def unfollow(session: Session, intent: Intent) -> Reply:
    names = {feature.name for feature in _features(intent)}
    if not (followed := [each for each in _followed(session) if each.name in names]):
        raise UserError(f"You do not follow {listed(names)}.")
    with session.profile.changing(f"unfollowing {listed(names)}") as change:
        for feature in followed:
            del change.settings[_setting(feature)]
    return said(f"No longer following {listed(names)}.")


@command("following", "", "Unseen films from everything that you follow")
def following(session: Session, _: Intent) -> Reply:
    if not (features := _followed(session)):
        return said("You follow nobody yet. Try “follow Miyazaki”.")
    return _unseen(session, listed(dict.fromkeys(each.name for each in features)), features)


def _features(intent: Intent) -> list[Feature]:
    filters: tuple[Filter, ...] = intent.wish.filters
    features = [f for each in filters if isinstance(each, Having) for f in each.features]
    if intent.wish.unknown or not features or any(each.negated for each in filters):
        name = " ".join(intent.wish.unknown) or listed(map(str, filters))
        raise UserError(f"This library has no director, actor or genre called “{name}”.")
    return features


def _setting(feature: Feature) -> str:
    return f"{_FOLLOWING}{feature.kind.name.lower()} {feature.name}"


def _followed(session: Session) -> list[Feature]:
    settings = session.profile.settings
    possible = (
        Feature(kind, name) for name in dict.fromkeys(settings.values()) for kind in FeatureKind
    )
    return [feature for feature in possible if _setting(feature) in settings]


def _unseen(session: Session, names: str, features: list[Feature]) -> Reply:
    rows = np.flatnonzero(Request((Having(tuple(features)), ~REWATCH)).mask(session.diary))
    return _browse(session, f"Unseen: {names}", rows, ["best known", "newest", "oldest"])


def _browse(session: Session, title: str, rows: Array, orders: list[str]) -> Reply:
    library = session.library
    years, fame = library.years[rows], library.fame[rows]
    keys = {
        "best match": (np.arange(len(rows)),),
        "best known": (-fame,),
        "newest": (-fame, -years),
        "oldest": (-fame, years),
    }

    def page(view: View) -> Page:
        order = orders[view.order % len(orders)]
        listing = Listing(library, rows[np.lexsort(keys[order])], view.query)
        return Page(title, heading=f"{order.capitalize()} first", subjects=listing, has_orders=True)

    return Reply(page=page)
