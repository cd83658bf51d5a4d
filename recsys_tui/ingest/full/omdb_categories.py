"""What omdb.org's tree of categories says about a film. The numbers are its ids for them."""

import re
from collections import defaultdict
from functools import cache

from recsys_tui.catalog.features import Kind
from recsys_tui.ingest.full.omdb_tables import OmdbTables
from recsys_tui.ingest.record import Record
from recsys_tui.text import clean

GENRES = {
    "28": "action",
    "82": "action",
    "12": "adventure",
    "16": "animation",
    "869": "children",
    "35": "comedy",
    "80": "crime",
    "99": "documentary",
    "18": "drama",
    "14": "fantasy",
    "644": "film-noir",
    "27": "horror",
    "22": "musical",
    "79": "mystery",
    "19": "romance",
    "126": "romance",
    "878": "sci-fi",
    "53": "thriller",
    "31": "war",
    "37": "western",
}
"""By MovieLens's names. A film also belongs to every category above its own."""
KINDS = {"7931": Kind.TV, "3167": Kind.TV, "14453": Kind.CONCERT, "1122": Kind.SHORT}
"""TV show, TV film, concert film and short. Its `Sitcom` is also on many cinema comedies."""
EROTIC_GENRE, GENRE_ROOT = "2916", "1"
KEYWORD_WEIGHT, SUBGENRE_WEIGHT = 0.5, 0.8
_FILM_SUFFIX = re.compile(r"(?<!road)(?<!road )[ -]?(film|movie)s?$")


class Categories:
    def __init__(self, tables: OmdbTables) -> None:
        self._parents = tables.paired("all_categories")
        self._categories = tables.grouped("movie_categories")
        self._names = _english_names(tables.rows("category_names"))
        self._keywords = tables.grouped("movie_keywords")
        self._lineage = cache(self._find_lineage)

    def describe(self, film: str, record: Record) -> None:
        own = self._categories.get(film, [])
        every = {above for category in own for above in self._lineage(category)}
        record.genres = sorted({GENRES[category] for category in every & GENRES.keys()})
        record.erotic = EROTIC_GENRE in every
        record.kind = record.kind or next((KINDS[c] for c in KINDS if c in every), Kind.FILM)
        if record.kind is Kind.CONCERT and not {"documentary", "musical"} >= {*record.genres}:
            record.kind = Kind.FILM  # a story about a band
        for category in self._keywords.get(film, []):
            if name := self._names.get(category):
                record.keywords[name] = KEYWORD_WEIGHT
        for category in own:
            if GENRE_ROOT in self._lineage(category) and (name := self._names.get(category)):
                record.keywords[_FILM_SUFFIX.sub("", name)] = SUBGENRE_WEIGHT

    def _find_lineage(self, category: str) -> list[str]:
        lineage: list[str] = []
        while category and category not in lineage:
            lineage.append(category)
            category = self._parents.get(category, "")
        return lineage


def _english_names(rows: list[list[str]]) -> dict[str, str]:
    """Names filed as English include German synonyms, so those also filed as German come last."""
    names: dict[str, dict[str, list[str]]] = {"en": defaultdict(list), "de": defaultdict(list)}
    for category, name, language in rows:
        if language in names:
            names[language][category].append(clean(name).lower())
    return {
        category: min(english, key=names["de"][category].__contains__)
        for category, english in names["en"].items()
    }
