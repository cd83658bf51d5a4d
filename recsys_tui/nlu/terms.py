"""The terms of a request: each is a filter, or a word of structure such as `not`."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from recsys_tui.catalog import Feature, FeatureKind, Kind, vocabulary
from recsys_tui.catalog.features import ATTRIBUTES, CERTIFICATES, NO_WARNINGS
from recsys_tui.catalog.normalize import words
from recsys_tui.nlu.chart_parser import Chart, Notation
from recsys_tui.recommender.filters import (
    Beyond,
    Filter,
    Flagged,
    Having,
    OfKind,
    OnList,
    SuitsAge,
    Within,
)

TOP_RATING, RATING_SLACK = 4, 0.25
Data = Mapping[str, Mapping[str, str]]
Meaning = Filter | str | Callable[..., Filter]
"""A filter, a word of structure, or a function from this year and the slots to a filter."""


class Lexeme(NamedTuple):
    start: int
    end: int
    meaning: Filter | str
    """A word that is no term has the empty string."""
    number: float = 0


def having(kind: FeatureKind, *names: str, called: str = "") -> Having:
    return Having(tuple(Feature(kind, name) for name in names), called)


def rated(stars: float) -> Filter:
    return Within("rating_today", low=min(stars - RATING_SLACK, TOP_RATING))


def _years(*years: Any) -> Filter:
    return Within("years", *sorted(years if len(years) > 1 else years[0]))


MEASURES: dict[str, Callable[..., Filter]] = {
    "decade": lambda _, decade: having(FeatureKind.DECADE, f"{decade}s"),
    "early": lambda _, decade: _years(decade, decade + 4),
    "mid": lambda _, decade: _years(decade + 3, decade + 7),
    "late": lambda _, decade: _years(decade + 5, decade + 9),
    "year": lambda _, year: _years(year, year),
    "years": lambda _, *years: _years(*years),
    "after": lambda _, year: Within("years", low=year + 1),
    "after-decade": lambda _, decade: Within("years", low=decade + 10),
    "since": lambda _, year: Within("years", low=year),
    "before": lambda _, year: Within("years", high=year - 1),
    "last-years": lambda now, years=8: Within("years", low=now - years),
    "last-decades": lambda now, decades=1: Within("years", low=now - 10 * decades),
    "this-decade": lambda now: Within("years", low=now // 10 * 10),
    "this-year": lambda now: Within("years", low=now - 2),  # the notes run a year or so behind
    "classic": lambda _: Within("years", high=1979),
    "under": lambda _, minutes: Within("runtimes", high=minutes),
    "over": lambda _, minutes: Within("runtimes", low=minutes),
    "about": lambda _, minutes: Within("runtimes", max(minutes - 15, 1), minutes + 15),
    "short": lambda _: Within("runtimes", high=95),
    "long": lambda _: Within("runtimes", low=135),
    "older-than": lambda now, years: Within("years", high=now - years - 1),
    "rated": lambda _, score: rated(score / 2 if score > 5 else score),
    "middling": lambda _: Within("rating_today", 2.5, 3.5),
    "poor": lambda _: Within("rating_today", high=2.5),
    "age": lambda _, *ages: SuitsAge(max(int(min(ages)), 3)),
    "adult": lambda _: ~Flagged("for kids"),
    "toddler": lambda _: SuitsAge(4),
    "foreign": lambda _: ~having(FeatureKind.LANGUAGE, "English"),
    "standalone": lambda _: ~Flagged("in a series"),
    "live-action": lambda _: ~having(FeatureKind.GENRE, "animation"),
    "colour": lambda _: ~having(FeatureKind.ATTRIBUTE, ATTRIBUTES["black-and-white"]),
    "owned": lambda _: OnList("owned"),
    "unrated": lambda _: Flagged("with no certificate"),
}


class Terms:
    """Every term of filters.toml, and of the tables in seed_data."""

    def __init__(self, data: Data, notation: Notation) -> None:
        terms = [*_worded(data), *_tabled(data)]
        self._any = notation.choice("term", ((source, i) for i, (source, _) in enumerate(terms)))
        self._meanings = [meaning for _, meaning in terms]

    def longest(self, chart: Chart, start: int, end: int, today: datetime.date) -> Lexeme:
        """Of two terms that are equally long, the earlier in the table wins."""
        found = chart.match(self._any, start)
        if not (steps := [(at, -slots[-1][1], slots) for at, slots in found if start < at <= end]):
            return Lexeme(start, start + 1, "")
        stop, rank, slots = max(steps, key=lambda step: step[:2])
        meaning, values = self._meanings[-rank], [value for _, value in slots[:-1]]
        if isinstance(meaning, str):
            return Lexeme(start, stop, meaning, *values[:1])
        wanted = meaning if isinstance(meaning, Filter) else meaning(today.year, *values)
        return Lexeme(start, stop, wanted)


def _worded(data: Data) -> Iterator[tuple[str, Meaning]]:
    for genre, source in data["genres"].items():
        yield source, having(FeatureKind.GENRE, genre)
    for flag, source in data["flags"].items():
        yield source, Flagged(flag)
    for attribute, source in data["attributes"].items():
        yield source, having(FeatureKind.ATTRIBUTE, ATTRIBUTES[attribute])
    for place, name in enumerate(CERTIFICATES):
        source = data["certificates"][name]
        yield source, having(FeatureKind.CERTIFICATE, name)
        yield f"not rated ({_spelt(name)})", ~having(FeatureKind.CERTIFICATE, name)
        at_most = having(FeatureKind.CERTIFICATE, *CERTIFICATES[: place + 1])
        yield f"({source}) <or-under> | <at-most> ({source}|{_spelt(name)})", at_most
    for kind, source in data["kinds"].items():
        yield source, OfKind(Kind[kind])
    for name, source in data["comparisons"].items():
        measure, direction = name.split()
        yield source, Beyond(measure, direction == "up")
    for name, source in data["measures"].items():
        yield source, MEASURES[name]
    for name, source in data["structure"].items():
        yield source, name


def _tabled(data: Data) -> Iterator[tuple[str, Meaning]]:
    for mood, others in vocabulary.moods().items():
        names = [_spelt(name) for name in (mood, *others)]
        forms = [name[:-1] if name.endswith("s") else f"{name}s" for name in names]
        extra = data["moods"].get(mood, names[0])
        yield "|".join([*names, *forms, extra]), having(FeatureKind.MOOD, mood)
    for language in vocabulary.languages().values():
        source = f"{language.lower()}|{data['languages'].get(language, language.lower())}"
        yield source, having(FeatureKind.LANGUAGE, language)
    countries = defaultdict(list)
    for name, others in vocabulary.coded("countries").values():
        for word in (name, *others):
            countries[word].append(name)
    for word, names in countries.items():
        called = word.title() if len(names) > 2 else ""
        yield _spelt(word), having(FeatureKind.COUNTRY, *names, called=called)
    awards = vocabulary.coded("awards").values()
    for name, others in awards:
        source = "|".join(map(_spelt, (name, *others)))
        yield f"[<oscar> [for]] ({source}) [<oscar>] [<winner>]", having(FeatureKind.AWARD, name)
    oscars = [name for name, _ in awards if name.startswith("Oscar")]
    yield "<oscar> [<winner>]", having(FeatureKind.AWARD, *oscars, called="an Oscar winner")
    any_prize = having(FeatureKind.AWARD, *(name for name, _ in awards), called="a prize winner")
    yield "(award|awards|prize) <winner>", any_prize
    for name, others in vocabulary.coded("warnings").values():
        if name != NO_WARNINGS:
            yield "|".join(map(_spelt, (name, *others))), having(FeatureKind.WARNING, name)


def _spelt(name: str) -> str:
    return " ".join(words(name))
