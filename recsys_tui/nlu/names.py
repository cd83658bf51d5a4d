"""Find the library's own names in a request: people, series and keywords."""

import re
from collections.abc import Iterable, Sequence

from recsys_tui.catalog import Feature, FeatureKind
from recsys_tui.catalog.normalize import words
from recsys_tui.catalog.search import person, search, series
from recsys_tui.library import Library
from recsys_tui.nlu.chart_parser import Chart
from recsys_tui.recommender.filters import Filter, Having, InSeries, Mentioning

HOUSEHOLD_NAME = {FeatureKind.DIRECTOR: 4, FeatureKind.ACTOR: 20, FeatureKind.COMPOSER: 40}
"""How many films a person needs, for a lone word to be taken as their surname."""
_ROLES = {"director": (FeatureKind.DIRECTOR,), "actor": (FeatureKind.ACTOR,)}


def longest_name(
    chart: Chart,
    start: int,
    stops: Iterable[int],
    cues: Sequence[str],
    library: Library,
    everyday: set[str],
) -> tuple[int, Filter] | None:
    """`cues` are the kinds of word that came before, such as `director` for "by"."""
    roles = next((_ROLES[cue] for cue in reversed(cues) if cue in _ROLES), ())
    for stop in stops:
        typed = words(re.sub(r"['’]s?$", "", chart.typed(start, stop)))
        plausible = len(set(typed)) >= stop - start and not everyday.issuperset(typed)
        if plausible and (found := _named(" ".join(typed), roles, "about" in cues, library)):
            return stop, found
    return None


def _named(
    name: str, roles: tuple[FeatureKind, ...], about: bool, library: Library
) -> Filter | None:
    if roles and (features := person(library, name, roles)):
        return Having(tuple(features))
    features = person(library, name)
    famous = any(library.strengths(f).sum() >= HOUSEHOLD_NAME[f.kind] for f in features)
    if features and (" " in name or roles or famous):
        return Having(tuple(features))
    if (number := series(library, name)) is not None:
        return InSeries(number, library.series_names[number])
    keyword = Feature(FeatureKind.KEYWORD, name)
    if library.strengths(keyword).any():
        return Having((keyword,))
    return Mentioning(name) if about and " " not in name and len(search(library, name)) else None
