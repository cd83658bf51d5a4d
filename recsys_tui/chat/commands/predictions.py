"""Questions about particular films."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from recsys_tui.catalog import Feature, FeatureKind, Film
from recsys_tui.catalog.arrays import Array
from recsys_tui.chat.command import Context, Outcome, said
from recsys_tui.chat.commands import pages
from recsys_tui.chat.commands.links import CANNOT_KNOW, LOOK_IT_UP
from recsys_tui.chat.lines import BLANK, Line, Span, dim, expected, line, named
from recsys_tui.chat.person import Person
from recsys_tui.chat.state import Topic
from recsys_tui.chat.views import films
from recsys_tui.chat.views.rows import marks
from recsys_tui.chat.views.why import working
from recsys_tui.errors import UserError
from recsys_tui.nlu.intent import Intent, Wish
from recsys_tui.recommender import Query
from recsys_tui.recommender.filters import Having
from recsys_tui.text import listed

TOSS_UP = 0.1
"""Predicted stars this close are no reason to prefer either film."""
SUPERLATIVES: dict[str, tuple[str | Feature, int]] = {
    **dict.fromkeys(["shortest", "shorter", "quickest"], ("runtimes", -1)),
    **dict.fromkeys(["longest", "longer"], ("runtimes", 1)),
    **dict.fromkeys(["newest", "newer", "latest", "recent"], ("years", 1)),
    **dict.fromkeys(["oldest", "older", "earliest"], ("years", -1)),
    **dict.fromkeys(["rated", "highest", "reviewed"], ("rating_today", 1)),
    "obscure": ("fame", -1),
    **dict.fromkeys(["popular", "famous"], ("fame", 1)),
    **dict.fromkeys(["funniest", "funnier"], (Feature(FeatureKind.GENRE, "comedy"), 1)),
    **dict.fromkeys(["scariest", "scarier"], (Feature(FeatureKind.MOOD, "scary"), 1)),
    **dict.fromkeys(["lightest", "lighter"], (Feature(FeatureKind.MOOD, "feel-good"), 1)),
    **dict.fromkeys(["darkest", "darker"], (Feature(FeatureKind.MOOD, "dark"), 1)),
}
"""What each word measures, and which way."""


def why(context: Context, intent: Intent) -> Outcome:
    if (
        intent.by_key and context.state.pages
    ):  # the card has it in full, and Esc returns to the list
        return pages.film(context, intent)
    person, film = context.person, intent.film
    explanation = person.recommender.explain(film, context.state.query)
    guests = [
        line(
            f"{name} would give it about ",
            expected(taste.stars(film)),
            dim(f" · {taste.rank([film])[0].reason}"),
        )
        for name, taste in person.recommender.guests.items()
    ]
    return Outcome([*_verdict(person, film), *guests, *working(person, explanation)])


def why_not(context: Context, intent: Intent) -> Outcome:
    person, film, query = context.person, intent.film, context.state.query
    explanation = person.recommender.explain(film, query)
    shown = [pick.film for pick in person.recommender.picks(query)]
    if film in shown:
        summary = [line(f"It is there: pick {shown.index(film) + 1}.")]
    else:
        failed = [
            f
            for f in [*query.filters, *person.recommender.limits(query)]
            if not f.mask(person.taste.user.history)[film.row]
        ]
        causes = [f"it fails the filter “{each}”" for each in failed] + explanation.held_back
        summary = [line(f"By score alone it is number {explanation.rank:,}.")]
        summary += [line(Span("· ", "bad"), cause) for cause in causes]
    return Outcome([*_verdict(person, film), *summary, *working(person, explanation)])


def predict(context: Context, intent: Intent) -> Outcome:
    person, lines = context.person, []
    for pick in person.taste.rank(intent.films):
        lines += [*_verdict(person, pick.film), *films.kept(person, pick.film)]
        if not person.matches.entry(pick.film).seen:
            lines.append(line(dim(pick.reason)))
    topic = Topic(intent.films[-1], films=intent.films)
    return Outcome(lines, context.state._replace(topic=topic) if intent.films[1:] else None)


def unseen(context: Context, intent: Intent) -> Outcome:
    lines = list(predict(context, intent).lines)
    for film in intent.films:
        if (entry := context.person.matches.entry(film)).seen:
            lines.append(line("You have it as ", marks(entry), f". “forget {film}” clears that."))
    return Outcome([*lines, line(dim("Nothing was stored."))])


def compare(context: Context, intent: Intent) -> Outcome:
    if len(intent.films) < 2:
        raise UserError("Name two films to compare, as in “Heat or Casino”.")
    person, words = context.person, intent.text.split()
    if word := next((a for a, b in pairwise(words) if a in SUPERLATIVES and b == "than"), ""):
        return _by_measure(person, intent.films, word)
    stars = {f: person.matches.entry(f).stars or person.taste.stars(f) for f in intent.films}
    best, second, *_ = sorted(stars, key=lambda film: -stars[film])
    if stars[best] - stars[second] < TOSS_UP:
        verdict = line("Too close to call, with a slight edge to ", named(best), ".")
    else:
        verdict = line("Go with ", named(best), ".")
    lines = [verdict, *predict(context, intent).lines, BLANK]
    for film, rival in (best, second), (second, best):
        rivals = rival.genres + rival.moods
        if own := [name for name in film.genres + film.moods if name not in rivals]:
            lines.append(line(dim(f"Only {film.title}: "), listed(own[:4])))
    state = context.state._replace(topic=Topic(best, films=intent.films))
    return Outcome(lines if lines[-1].spans else lines[:-1], state)


def superlative(context: Context, intent: Intent) -> Outcome:
    """Which of the picks is the shortest, say."""
    if not (shown := context.state.numbered):
        raise UserError("No picks are showing. Ask for some first.")
    if intent.wish.streaming:
        return said(f"{CANNOT_KNOW} {LOOK_IT_UP}")
    if {"least", "most"} & {*intent.text.split()} and (found := _extreme(context, intent)):
        return found
    if not (word := next((each for each in intent.text.split() if each in SUPERLATIVES), "")):
        return _passing(context, intent.wish) if intent.wish.terms else _first(context)
    values, sign = _measure(context.person, word)
    if not (known := [film for film in shown if values[film.row]]):
        return said("None of them stands out that way.")
    return _foremost(context, known, sign * values.astype(float))


def _extreme(context: Context, intent: Intent) -> Outcome | None:
    """`The least depressing`, or `the most famous`."""
    person, words = context.person, intent.text.split()
    sign, kinds = -1 if "least" in words else 1, intent.wish.filters
    if word := next((each for each in words if each in SUPERLATIVES or each == "known"), ""):
        values, way = _measure(person, word if word in SUPERLATIVES else "famous")
        return _foremost(context, context.state.numbered, sign * way * values.astype(float))
    features = [f for each in kinds if isinstance(each, Having) for f in each.features]
    if not features:
        return None
    strengths = np.sum([person.library.strengths(each) for each in features], axis=0)
    return _foremost(context, context.state.numbered, sign * strengths)


def _foremost(context: Context, known: Sequence[Film], values: Array) -> Outcome:
    film, shown = max(known, key=lambda each: values[each.row]), context.state.numbered
    lines = [line(f"Pick {shown.index(film) + 1}: ", films.headline(film).spans)]
    if (ties := sum(values[each.row] == values[film.row] for each in known)) > 1:
        lines.append(line(dim(f"I cannot tell {ties} of them apart that way, so it is the first.")))
    return Outcome(lines, context.state._replace(topic=Topic(film)))


def _measure(person: Person, word: str) -> tuple[Array, int]:
    """Every film's value, and whether the word asks for more of it or less."""
    library, (measure, sign) = person.library, SUPERLATIVES[word]
    if isinstance(measure, Feature):
        return library.strengths(measure), sign
    return getattr(library, measure), sign


def _by_measure(person: Person, rivals: Sequence[Film], word: str) -> Outcome:
    values, sign = _measure(person, word)
    first, second, *_ = sorted(rivals, key=lambda film: -sign * float(values[film.row]))
    is_unknown = (
        not isinstance(SUPERLATIVES[word][0], Feature) and 0 in values[[first.row, second.row]]
    )
    if is_unknown or values[first.row] == values[second.row]:
        return said(f"I cannot tell which is {word}.")
    return Outcome([line(named(first), f" is {word}."), *map(films.headline, rivals)])


def _first(context: Context) -> Outcome:
    person, shown = context.person, context.state.numbered
    film = next((each for each in shown if not person.matches.entry(each).seen), shown[0])
    reason = person.taste.rank([film])[0].reason
    lines = [
        line(f"Pick {shown.index(film) + 1}: ", films.headline(film).spans),
        films.verdict(person, film),
    ]
    return Outcome([*lines, line(dim(reason))], context.state._replace(topic=Topic(film)))


def _passing(context: Context, wish: Wish) -> Outcome:
    """Which of the picks won an Oscar, say."""
    if wish.described and not wish.filters:
        raise UserError(
            f"I cannot tell that of them. Say “and {wish.described[0].gist}” to search."
        )
    passes = Query(wish.filters).mask(context.person.taste.user.history)
    shown, asked = context.state.numbered, listed(f"“{each}”" for each in wish.filters)
    if not (fitting := [(n, film) for n, film in enumerate(shown, 1) if passes[film.row]]):
        return said(f"None of them is known to fit {asked}.")
    return said(f"These fit {asked}: {listed(f'{n} {film.title}' for n, film in fitting)}.")


def _verdict(person: Person, film: Film) -> list[Line]:
    return [films.headline(film), films.verdict(person, film)]
