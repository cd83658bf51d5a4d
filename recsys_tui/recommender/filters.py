"""Filters on films: what each is called, and which films pass it."""

from abc import abstractmethod
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Self

import numpy as np

from recsys_tui.catalog import Feature, FeatureKind, Kind
from recsys_tui.catalog.arrays import Array
from recsys_tui.catalog.search import search
from recsys_tui.library import Library
from recsys_tui.model.feedback import STARS
from recsys_tui.recommender.history import History, Mark
from recsys_tui.recommender.signals.gems import unheard_of

STRONG = 0.5
"""A film passes for a mood from this weight up. Any trace of it fails the negation."""
WELL_KNOWN = 0.07
ACCLAIMED_STARS, ACCLAIMED_TODAY = 3.9, 3.8
PRIOR_RATINGS, PRIOR_STARS = 5, 3.3
"""Added to each film, so that one enthusiast is not acclaim."""
FAME_STEP_UP, FAME_STEP_DOWN = 1.5, 0.5
FOUNDER_FAME = 0.3
"""The share of its series' greatest fame that a film needs, to count as starting it."""
UNBOUNDED = 9999.0
_KNOWN_BY = {
    **{kind: kind for kind in (FeatureKind.LANGUAGE, FeatureKind.COUNTRY, FeatureKind.MOOD)},
    **{kind: kind for kind in (FeatureKind.CERTIFICATE, FeatureKind.WARNING)},
    FeatureKind.ATTRIBUTE: FeatureKind.MOOD,
}
"""A film is only known to be free of a feature if it has some feature of this kind."""
_WARNINGS_BY_MOOD = {
    "gory": "gore",
    "violent": "gore",
    "scary": "frightening scenes",
    "sexy": "sex",
}
_PREFIXES = {
    FeatureKind.DIRECTOR: "by ",
    FeatureKind.ACTOR: "with ",
    FeatureKind.COMPOSER: "music by ",
    FeatureKind.COUNTRY: "from ",
    FeatureKind.CERTIFICATE: "rated ",
}
_COMPARATIVES = {
    "runtimes": ("shorter", "longer"),
    "years": ("older", "newer"),
    "fame": ("less famous", "better known"),
}


@dataclass(frozen=True, kw_only=True)
class Filter:
    """Abstract, but no `ABC`, which would make the parser's `isinstance` calls far slower."""

    negated: bool = False

    def __str__(self) -> str:
        return f"not {self.name()}" if self.negated else self.name()

    def __invert__(self) -> Self:
        return replace(self, negated=not self.negated)

    @abstractmethod
    def name(self) -> str: ...

    def subject(self) -> str:
        """Its name as a thing that one likes: `Agnès Varda`, not `by Agnès Varda`."""
        return self.name().removeprefix("by ").removeprefix("with ")

    @abstractmethod
    def mask(self, history: History) -> Array:
        """Whether each film in the library passes."""

    def replaces(self, other: "Filter") -> bool:
        return other in (self, ~self)


@dataclass(frozen=True)
class Having(Filter):
    """Any one of these features."""

    features: tuple[Feature, ...]
    called: str = field(default="", compare=False)
    """A name for them all, such as `an Oscar winner`."""

    def __str__(self) -> str:
        if self.negated and self.kinds == {FeatureKind.WARNING}:
            return f"without: {self.name()}"
        return super().__str__()

    def name(self) -> str:
        names = " or ".join(dict.fromkeys(feature.name for feature in self.features))
        prefix = _PREFIXES.get(self.features[0].kind, "") if len(self.kinds) == 1 else ""
        return self.called or prefix + names

    @property
    def kinds(self) -> set[FeatureKind]:
        return {feature.kind for feature in self.features}

    @property
    def is_name(self) -> bool:
        """Of a person or a studio."""
        return self.kinds <= {
            FeatureKind.DIRECTOR,
            FeatureKind.ACTOR,
            FeatureKind.COMPOSER,
            FeatureKind.STUDIO,
        }

    @property
    def is_exclusive(self) -> bool:
        """A film has one decade and one language, so a second cannot narrow the first."""
        return not self.negated and self.kinds in ({FeatureKind.DECADE}, {FeatureKind.LANGUAGE})

    def mask(self, history: History) -> Array:
        library = history.library
        strengths: Array = np.max([library.strengths(each) for each in self.features], axis=0)
        if not self.negated:
            return strengths >= STRONG
        lacking: Array = strengths == 0
        for feature in self.features:
            if feature.kind is FeatureKind.MOOD and feature.name in _WARNINGS_BY_MOOD:
                warning = Feature(FeatureKind.WARNING, _WARNINGS_BY_MOOD[feature.name])
                lacking &= Having((warning,), negated=True).mask(history)
        for kind in self.kinds & _KNOWN_BY.keys():
            lacking &= library.has_any(_KNOWN_BY[kind])
        return lacking

    def replaces(self, other: Filter) -> bool:
        if self.is_exclusive and isinstance(other, Having) and other.is_exclusive:
            return self.kinds == other.kinds
        if isinstance(other, Having) and self.negated != other.negated:
            return not {*self.features}.isdisjoint(other.features)
        return super().replaces(other)


@dataclass(frozen=True)
class Within(Filter):
    """From `low` to `high` inclusive, by `years`, `runtimes`, `fame` or `rating_today`."""

    measure: str
    low: float = 0
    high: float = UNBOUNDED

    def __invert__(self) -> Self:
        if self.measure in ("fame", "rating_today") or (self.low and self.high != UNBOUNDED):
            return super().__invert__()
        if self.low:
            return replace(self, low=0, high=self.low - 1)
        return replace(self, low=self.high + 1, high=UNBOUNDED)

    def name(self) -> str:
        if self.measure == "fame":
            return _COMPARATIVES["fame"][bool(self.low)]
        if self.measure == "rating_today":
            top = "or more" if self.high == UNBOUNDED else f"to {self.high:g}"
            return f"rated ★{self.low:g} {top}" if self.low else f"rated up to ★{self.high:g}"
        unit = " min" if self.measure == "runtimes" else ""
        if self.high == UNBOUNDED:
            return f"{self.low:.0f}{unit} or {'longer' if unit else 'later'}"
        if not self.low:
            return f"up to {self.high:.0f}{unit}"
        return f"{self.low:.0f}{'' if self.low == self.high else f'–{self.high:.0f}'}{unit}"

    def mask(self, history: History) -> Array:
        values = getattr(history.library, self.measure)
        inside: Array = (values >= self.low) & (values <= self.high)
        known: Array = values > 0
        return known & (inside ^ self.negated)

    def replaces(self, other: Filter) -> bool:
        if not isinstance(other, Within) or other.measure != self.measure or self.negated:
            return super().replaces(other)
        # "After 1990" and "before 2000" stand together; a range on the same side gives way.
        open_ends = {bool(self.low), bool(other.low)} == {True, False}
        return not (open_ends and max(self.low, other.low) <= min(self.high, other.high))


@dataclass(frozen=True)
class Beyond(Filter):
    """`Shorter` or `newer` than some films or, until it is known which, than most."""

    measure: str
    upwards: bool

    def name(self) -> str:
        return _COMPARATIVES[self.measure][self.upwards]

    def mask(self, history: History) -> Array:
        return self.than(history.library, ()).mask(history)

    def than(self, library: Library, rows: Collection[int]) -> Within:
        values = getattr(library, self.measure)
        known = [value for row in rows if (value := values[row])] or values[values > 0]
        middle = float(np.median(known))
        if self.measure == "fame":
            low, high = min(FAME_STEP_UP * middle, 2 * WELL_KNOWN), FAME_STEP_DOWN * middle
        else:
            low, high = int(middle) + 1, int(middle) - 1
        if self.upwards != self.negated:
            return Within(self.measure, low=low)
        return Within(self.measure, high=high)


@dataclass(frozen=True)
class SuitsAge(Filter):
    age: int

    def name(self) -> str:
        return f"for age {self.age}"

    def mask(self, history: History) -> Array:
        ages = history.library.ages
        passing: Array = (ages > 0) & ((ages <= self.age) ^ self.negated)
        return passing

    def replaces(self, other: Filter) -> bool:
        return isinstance(other, SuitsAge)


@dataclass(frozen=True)
class OfKind(Filter):
    kind: Kind

    def name(self) -> str:
        return "short films" if self.kind is Kind.SHORT else self.kind.label

    def mask(self, history: History) -> Array:
        passing: Array = (history.library.kinds == self.kind) ^ self.negated
        return passing


@dataclass(frozen=True)
class InSeries(Filter):
    series: int
    title: str

    def name(self) -> str:
        return self.title

    def mask(self, history: History) -> Array:
        passing: Array = (history.library.series == self.series) ^ self.negated
        return passing


@dataclass(frozen=True)
class Flagged(Filter):
    flag: str
    """One of `FLAGS`."""

    def name(self) -> str:
        return self.flag

    def mask(self, history: History) -> Array:
        passing: Array = FLAGS[self.flag](history) ^ self.negated
        return passing


@dataclass(frozen=True)
class Listed(Filter):
    """The films of a list that the person gave."""

    rows: tuple[int, ...]

    def name(self) -> str:
        return "your list"

    def mask(self, history: History) -> Array:
        return _mask_of(history.library, self.rows)


@dataclass(frozen=True)
class OnList(Filter):
    """The films on one of the person's named lists."""

    list_name: str

    def name(self) -> str:
        return f"on your {self.list_name} list"

    def mask(self, history: History) -> Array:
        rows = history.side.lists.get(self.list_name.casefold(), ())
        passing: Array = _mask_of(history.library, rows) ^ self.negated
        return passing


@dataclass(frozen=True)
class Mentioning(Filter):
    """The films that a search for these words finds."""

    text: str

    def name(self) -> str:
        return f"“{self.text}”"

    def mask(self, history: History) -> Array:
        rows = search(history.library, self.text).tolist()
        passing: Array = _mask_of(history.library, rows) ^ self.negated
        return passing


def _mask_of(library: Library, rows: Collection[int]) -> Array:
    mask = np.zeros(len(library), bool)
    mask[list(rows)] = True
    return mask


@lru_cache(maxsize=2)
def _acclaimed(library: Library) -> Array:
    histograms = library.model.histograms
    means = (histograms @ STARS + PRIOR_RATINGS * PRIOR_STARS) / (histograms.sum(1) + PRIOR_RATINGS)
    acclaimed: Array = (means >= ACCLAIMED_STARS) | (library.rating_today >= ACCLAIMED_TODAY)
    return acclaimed


@lru_cache(maxsize=2)
def _sequels(library: Library) -> Array:
    """With prequels and reboots: all that came after a series' first well-known film."""
    series, years = library.series + 1, library.years  # 0 is for films in none
    greatest, start = np.zeros(series.max() + 1), np.full(series.max() + 1, UNBOUNDED)
    np.maximum.at(greatest, series, library.fame)
    is_known = (series > 0) & (library.fame >= FOUNDER_FAME * greatest[series])
    np.minimum.at(start, series[is_known], years[is_known])
    sequels: Array = (library.follows >= 0) | (years > start[series])
    return sequels


FLAGS: dict[str, Callable[[History], Array]] = {
    "for kids": lambda history: history.library.kids,
    "on your watchlist": lambda history: history.mask(Mark.WATCHLIST),
    "a rewatch": lambda history: history.mask(Mark.SEEN),
    "a sequel": lambda history: _sequels(history.library),
    "in a series": lambda history: history.library.series >= 0,
    "with no certificate": lambda history: ~history.library.has_any(FeatureKind.CERTIFICATE),
    "famous": lambda history: history.library.fame >= WELL_KNOWN,
    "hidden gems": unheard_of,
    "acclaimed": lambda history: _acclaimed(history.library),
}
WATCHLIST, ACCLAIMED = Flagged("on your watchlist"), Flagged("acclaimed")
REWATCH, HIDDEN_GEMS, KIDS = Flagged("a rewatch"), Flagged("hidden gems"), Flagged("for kids")


def is_for_a_child(term: object) -> bool:
    return term == KIDS or isinstance(term, SuitsAge)
