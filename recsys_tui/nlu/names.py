"""Find the library's own names in a request: people, studios and series."""

import re
from functools import lru_cache

from recsys_tui.catalog import Catalog, FeatureKind
from recsys_tui.catalog.normalize import title_key, words
from recsys_tui.catalog.search import person, series
from recsys_tui.nlu.chart_parser import Chart
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.terms import Lexeme, having
from recsys_tui.nlu.tokens import POST, STOPS
from recsys_tui.recommender.filters import Filter, Having, InSeries
from recsys_tui.text import word_set

LONGEST_NAME = 4
HOUSEHOLD_NAME = {FeatureKind.DIRECTOR: 4, FeatureKind.ACTOR: 20, FeatureKind.COMPOSER: 40}
"""How many films a person needs, for a lone word to be taken as their surname."""
FEWEST_FILMS = 5
"""For a studio to be asked for by name."""
COMMON_WORD = 3
"""A word in this many premises is a name only where something says so: `a Hammer film`."""
GIVEN_NAME = 25
"""A word in this many names may be part of one, whatever else it means: Mark, Grace."""
_SMALL = word_set("a the of and de will film films pictures")
ROLES = {
    "director": (FeatureKind.DIRECTOR,),
    "actor": (FeatureKind.ACTOR,),
    "composer": (FeatureKind.COMPOSER,),
}
_FILM_WORDS = word_set("movie movies")
"""After a word they mean films of that kind: scary movies are not Scary Movie."""
_SIBLINGS = word_set("brothers bros sisters")
_AFTER_NAME = word_set("film films movie movies series franchise trilogy")


def longest_name(
    chart: Chart, after: Lexeme, end: int, cue: str, catalog: Catalog
) -> Lexeme | None:
    """A name that starts where a term does, and is longer. `cue` may be a role, as after "by"."""
    start, everyday = after.start, lexicon().ordinary
    if chart.word(start) in STOPS or (chart.word(start) in everyday and end == start + 1):
        return None
    if chart.words[start + 1 : start + 3] == ["movie", "night"]:
        return None
    is_lower = not chart.text[chart.tokens[start].start].isupper()
    if is_lower and len(chart.words) >= POST and chart.word(start) in lexicon().everyday:
        return None
    for stop in range(min(end, start + LONGEST_NAME), after.end if after.meaning else start, -1):
        if chart.word(stop - 1) in STOPS or "," in chart.words[start:stop]:
            continue
        typed = re.sub(r"['’]s?$", "", chart.typed(start, stop))
        name = words(typed)
        if everyday.issuperset(name) or (name[0].isdecimal() and name[-1].isdecimal()):
            continue
        if stop - start > 1 and (name[0] in ("the", "a", "an", "and") or name[-1] in _FILM_WORDS):
            continue
        is_word = len(name) == 1 and catalog.premise_words.count(name[0]) >= COMMON_WORD
        is_marked = cue == "director" or chart.word(stop) in _AFTER_NAME or typed[0].isupper()
        is_marked |= chart.word(start - 1) == "from" and title_key(typed) in _studios(catalog)
        if len(name) == 1 and name[0] in lexicon().classes:
            continue
        beside = (start - 1, stop) if typed == chart.typed(start, stop) else (start - 1,)
        if len(name) == 1 and any(_is_name_word(chart.word(i), catalog) for i in beside):
            continue  # Susan Simmons is not J. K. Simmons
        text = " ".join(name)
        may_be_plural = name[1:] or not {"all", "both"}.isdisjoint(
            chart.words[max(start - 2, 0) : start]
        )
        forms = [text, text[:-1]] if may_be_plural and text[-1] == "s" else [text]  # "Tom Cruises"
        for form in forms if is_marked or not is_word else ():
            if found := _named(catalog, form, cue):
                return Lexeme(start, stop + (chart.word(stop) in _SIBLINGS), found)
    return None


@lru_cache(maxsize=4096)
def _named(catalog: Catalog, name: str, cue: str) -> Filter | None:
    if studio := _studios(catalog).get(title_key(name)):
        return having(FeatureKind.STUDIO, studio)
    if all(word in catalog.feature_words for word in name.split()):
        if cue in ROLES and (features := person(catalog, name, ROLES[cue])):
            return Having(tuple(features))
        features = person(catalog, name)
        if all(catalog.premise_words.count(word) >= COMMON_WORD for word in name.split()):
            features = [each for each in features if each.kind is not FeatureKind.COMPOSER]  # bands
        is_full_name = " " in name and any(_fits(name, feature.name) for feature in features)
        famous = any(catalog.strengths(f).sum() >= HOUSEHOLD_NAME[f.kind] for f in features)
        if is_full_name or (famous and " " not in name):
            return Having(tuple(features))
    number = series(catalog, name)
    return None if number is None else InSeries(number, catalog.series_names[number])


def _is_name_word(word: str, catalog: Catalog) -> bool:
    known = word in lexicon().spellings or catalog.premise_words.count(word) >= COMMON_WORD
    is_given = catalog.feature_words.count(word) >= GIVEN_NAME and word not in _SMALL
    return word.isalpha() and (is_given or not known)


def _fits(typed: str, name: str) -> bool:
    """`de niro` and `samuel jackson` do, but not two words of a name in any order."""
    parts, whole = typed.split(), words(name)
    return parts[-1] == whole[-1] or (len(parts) == len(whole) and "-" in name)


@lru_cache(maxsize=1)
def _studios(catalog: Catalog) -> dict[str, str]:
    studios: dict[str, str] = {}
    for column in catalog.columns_of(FeatureKind.STUDIO):
        if len(catalog.films_by_feature[column][0]) >= FEWEST_FILMS:
            name = catalog.feature_names[column]
            studios |= {title_key(name): name, title_key(name.removeprefix("Studio ")): name}
    return studios
