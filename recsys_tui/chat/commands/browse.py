"""Finding films without the recommender: search, release order, and following."""

import numpy as np

from recsys_tui.catalog import Feature, FeatureKind
from recsys_tui.catalog.search import search_by_meaning
from recsys_tui.chat.command import Context, Outcome, said
from recsys_tui.chat.commands.help import unknown_words
from recsys_tui.chat.views.list_pages import FoundPage
from recsys_tui.errors import UserError
from recsys_tui.nlu.intent import Intent
from recsys_tui.profile import Rule
from recsys_tui.recommender.filters import REWATCH, Filter, Having
from recsys_tui.recommender.query import Query
from recsys_tui.text import listed


def find(context: Context, intent: Intent) -> Outcome:
    library = context.person.library
    if not len(rows := search_by_meaning(library, library.text_index(), intent.text)):
        raise UserError(f"Nothing in this library mentions “{intent.text}”.")
    return context.opening(
        FoundPage(f"Search: {intent.text}", rows, ["best match", "newest", "oldest"])
    )


def newest(context: Context, intent: Intent) -> Outcome:
    library = context.person.library
    filters = intent.wish.filters
    released = (library.years > 0) & (library.years <= context.person.today.year)
    rows = np.flatnonzero(
        context.person.recommender.mask(Query(filters)) & released & library.pickable
    )
    title = " · ".join(["In release order", *map(str, filters)])
    return context.opening(FoundPage(title, rows, ["newest", "oldest"])).plus(
        unknown_words(intent.wish)
    )


def follow(context: Context, intent: Intent) -> Outcome:
    features = _features(intent)
    names = listed(dict.fromkeys(feature.name for feature in features))
    with context.person.changing(f"following {names}") as change:
        change.rules += map(_liking, features)
    return said(f"Following {names}.").plus(_unseen(context, names, features))


def unfollow(context: Context, intent: Intent) -> Outcome:
    names = {feature.name for feature in _features(intent)}
    if not (followed := [each for each in _followed(context) if each.name in names]):
        raise UserError(f"You do not follow {listed(names)}.")
    with context.person.changing(f"unfollowing {listed(names)}") as change:
        change.rules = [rule for rule in change.rules if rule not in map(_liking, followed)]
    return said(f"No longer following {listed(names)}.")


def following(context: Context, _: Intent) -> Outcome:
    if not (features := _followed(context)):
        return said("You follow nobody yet. Try “follow Miyazaki”.")
    return _unseen(context, listed(dict.fromkeys(each.name for each in features)), features)


def _features(intent: Intent) -> list[Feature]:
    filters: tuple[Filter, ...] = intent.wish.filters
    features = [f for each in filters if isinstance(each, Having) for f in each.features]
    if intent.wish.unknown or not features or any(each.negated for each in filters):
        name = " ".join(intent.wish.unknown) or listed(map(str, filters))
        raise UserError(f"This library has no director, actor or genre called “{name}”.")
    return features


def _liking(feature: Feature) -> Rule:
    return Rule("liking", {"features": [[feature.kind.name.lower(), feature.name]]})


def _followed(context: Context) -> list[Feature]:
    return [
        Feature(FeatureKind[kind.upper()], name)
        for rule in context.person.profile.rules
        if rule.kind == "liking"
        for kind, name in rule.value.get("features", ())
    ]


def _unseen(context: Context, names: str, features: list[Feature]) -> Outcome:
    rows = np.flatnonzero(
        context.person.recommender.mask(Query((Having(tuple(features)), ~REWATCH)))
    )
    return context.opening(FoundPage(f"Unseen: {names}", rows, ["best known", "newest", "oldest"]))
