"""Read the filters out of a request, left to right, always taking the longest term."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from recsys_tui.catalog import Feature, FeatureKind, Kind, vocabulary
from recsys_tui.catalog.normalize import words
from recsys_tui.nlu.chart_parser import Chart, Notation
from recsys_tui.nlu.intent import Wish
from recsys_tui.nlu.names import longest_name
from recsys_tui.nlu.readings import Discourse
from recsys_tui.recommender.filters import (
    Beyond,
    Filter,
    Flagged,
    Having,
    InSeries,
    Mentioning,
    OfKind,
    Within,
)

LONGEST_NAME = 4
MOST_PICKS = 100

Meaning = Filter | str | Callable[..., "Filter | _Lately"]
"""A filter, a word of structure such as `not`, or a function from the slots to a filter."""


class Lexeme(NamedTuple):
    end: int
    meaning: Meaning
    values: list[Any]


def _having(kind: FeatureKind, name: str) -> Having:
    return Having((Feature(kind, name),))


def _years(*years: Any) -> Filter:
    return Within("years", *sorted(years if len(years) > 1 else years[0]))


class _Lately(NamedTuple):
    """So many years back from today."""

    years: float = 8


MEASURES: dict[str, Callable[..., Filter | _Lately]] = {
    "decade": lambda decade: _having(FeatureKind.DECADE, f"{decade}s"),
    "early": lambda decade: _years(decade, decade + 4),
    "late": lambda decade: _years(decade + 5, decade + 9),
    "year": lambda year: _years(year, year),
    "years": _years,
    "after": lambda year: Within("years", low=year + 1),
    "after-decade": lambda decade: Within("years", low=decade + 10),
    "since": lambda year: Within("years", low=year),
    "before": lambda year: Within("years", high=year - 1),
    "lately": _Lately,
    "this-year": lambda: _Lately(2),
    "classic": lambda: Within("years", high=1979),
    "under": lambda minutes: Within("runtimes", high=minutes),
    "over": lambda minutes: Within("runtimes", low=minutes),
    "about": lambda minutes: Within("runtimes", max(minutes - 15, 1), minutes + 15),
    "short": lambda: Within("runtimes", high=95),
    "long": lambda: Within("runtimes", low=135),
    "foreign": lambda: ~_having(FeatureKind.LANGUAGE, "English"),
}


class Terms:
    """Every term of filters.toml, and of the mood and language tables."""

    def __init__(
        self, data: Mapping[str, Mapping[str, str]], notation: Notation, ordinary: Collection[str]
    ) -> None:
        self.everyday = notation.words
        self.comparatives = data["follow-ups"]["comparatives"].split("|")
        terms = [*_terms(data), ("|".join(sorted(ordinary)), "filler")]
        self._any = notation.choice(
            "term", ((source, rank) for rank, (source, _) in enumerate(terms))
        )
        self._meanings = [meaning for _, meaning in terms]

    def longest(self, chart: Chart, start: int, end: int) -> Lexeme | None:
        """Of two terms that are equally long, the earlier in the table wins."""
        steps = [
            (stop, -slots[-1][1], slots)
            for stop, slots in chart.match(self._any, start)
            if stop <= end
        ]
        if not steps:
            return None
        stop, rank, slots = max(steps, key=lambda step: step[:2])
        return Lexeme(stop, self._meanings[-rank], [value for _, value in slots[:-1]])


def _terms(data: Mapping[str, Mapping[str, str]]) -> Iterator[tuple[str, Meaning]]:
    for genre, source in data["genres"].items():
        yield source, _having(FeatureKind.GENRE, genre)
    for flag, source in data["flags"].items():
        yield source, Flagged(flag)
    for mood, others in vocabulary.moods().items():
        names = [" ".join(words(name)) for name in (mood, *others)]
        forms = [name[:-1] if name.endswith("s") else f"{name}s" for name in names]
        extra = data["moods"].get(mood, names[0])
        yield "|".join([*names, *forms, extra]), _having(FeatureKind.MOOD, mood)
    for language in vocabulary.languages().values():
        source = f"{language.lower()}|{data['languages'].get(language, language.lower())}"
        yield source, _having(FeatureKind.LANGUAGE, language)
    for kind, source in data["kinds"].items():
        yield source, OfKind(Kind[kind])
    for name, source in data["comparisons"].items():
        measure, direction = name.split()
        yield source, Beyond(measure, direction == "up")
    for name, source in data["measures"].items():
        yield source, MEASURES[name]
    for name, source in data["structure"].items():
        yield source, name


@dataclass
class _WishBuilder:
    filters: list[Filter] = field(default_factory=list)
    structure: list[str] = field(default_factory=list)
    """The words of structure since the last filter."""
    cues: set[str] = field(default_factory=set)
    unknown: list[str] = field(default_factory=list)
    count: int | None = None

    def add(self, new: Filter) -> None:
        last = self.filters[-1] if self.filters else None
        alternative = "or" in self.structure
        if "not" in self.structure or (alternative and last and last.negated):
            new = ~new
        elif isinstance(new, Having) and isinstance(last, Having) and not last.negated:
            either = alternative or (new.is_exclusive and new.kinds == last.kinds)
            if either and not new.negated:
                new = Having(last.features + new.features)
                self.filters.pop()
        self.filters.append(new)
        self.structure.clear()

    def wish(self) -> Wish:
        # A subject (a genre, mood or person) starts a new request, unless it is worded as more.
        subject = any(
            isinstance(each, Having | InSeries | Mentioning | OfKind | Flagged)
            and not each.negated
            and not getattr(each, "is_exclusive", False)
            for each in self.filters
        )
        relative = any(isinstance(each, Beyond) for each in self.filters)
        fresh = ("fresh" in self.cues or subject) and "opens refining" not in self.cues
        refines = bool(self.filters) and (relative or not fresh)
        asks = "fresh" in self.cues or bool(self.count)
        return Wish(tuple(self.filters), refines, asks, self.count, tuple(self.unknown))


def read_wish(chart: Chart, skipped: Collection[int], terms: Terms, context: Discourse) -> Wish:
    reading, position = _WishBuilder(), 0
    while position < len(chart.words):
        if position in skipped:
            position += 1
            continue
        end = min((each for each in skipped if each > position), default=len(chart.words))
        term = terms.longest(chart, position, end)
        stops = range(min(end, position + LONGEST_NAME), term.end if term else position, -1)
        if named := longest_name(
            chart, position, stops, reading.structure, context.library, terms.everyday
        ):
            position = named[0]
            reading.add(named[1])
            continue
        if not term:
            token = chart.tokens[position]
            reading.unknown.append(chart.text[token.start : token.end])
            reading.structure.clear()  # or "no blorp comedies" would rule out comedies
            position += 1
            continue
        stop, meaning, values = term
        if meaning == "count":
            reading.count = min(max(int(values[0]), 1), MOST_PICKS)
        elif isinstance(meaning, str):
            reading.structure.append(meaning)
            opens = meaning == "refining" and not reading.filters
            reading.cues.add("opens refining" if opens else meaning)
        else:
            if chart.word(position) in terms.comparatives:
                reading.cues.add("opens refining")
            found = meaning if isinstance(meaning, Filter) else meaning(*values)
            if isinstance(found, _Lately):
                found = Within("years", low=context.today.year - found.years)
            reading.add(found)
        position = stop
    return reading.wish()
