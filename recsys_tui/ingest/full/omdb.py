"""Turn omdb.org's tables into one record for each film."""

import re
import struct
from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from functools import cache
from operator import itemgetter
from urllib.parse import unquote

from recsys_tui.catalog.features import Kind
from recsys_tui.catalog.vocabulary import coded, languages
from recsys_tui.ingest.full.omdb_categories import Categories
from recsys_tui.ingest.full.omdb_tables import FILMS, OmdbTables
from recsys_tui.ingest.record import Record
from recsys_tui.text import clean

CREDIT = "omdb.org"
DIRECTORS, ACTORS = {"21", "300"}, {"15", "267", "835"}
"""Job ids: director and co-director; actor, and two kinds of voice."""
MOST_LEADS, MOST_CAST = 4, 8
LONGEST_SHORT = 40

HOME_LANGUAGES = {
    country: language
    for language, countries in {
        "en": "US GB AU CA NZ IE ZA",
        "es": "MX AR CL CO CU PE UY",
        "zh": "CN HK TW",
        "de": "AT CH DD",
        "ar": "EG LB MA SA PS TN DZ",
        **{"ja": "JP", "ko": "KR", "sv": "SE", "da": "DK", "hi": "IN", "pt": "BR", "fa": "IR"},
        **{"he": "IL", "el": "GR", "cs": "CZ", "ru": "SU", "fr": "BE", "uk": "UA"},
    }.items()
    for country in countries.split()
}
"""For the countries whose code is not also their language's."""
_CREDIT_ROW = struct.Struct("=ii?")
"""Place in the billing, person, and whether as a director."""
_UNBILLED = 10**9
_IMDB_ID = re.compile(r"tt(\d{1,9})\b")
_YOUTUBE_KEY = re.compile(r"[\w-]{11}", re.ASCII)
_DISAMBIGUATION = re.compile(r" \([^()]*\)$")


@dataclass
class OmdbFilms:
    films: list[Record] = field(default_factory=list)
    shows: list[Record] = field(default_factory=list)
    """TV series and episodes. They only describe the entries that MovieLens has for them."""
    translations: dict[Record, list[str]] = field(default_factory=dict)
    """Titles in other languages, kept apart because many are also another film's own title."""


def read(tables: OmdbTables) -> OmdbFilms:
    if not (films := tables.rows(FILMS)):
        return OmdbFilms()
    shows = tables.rows("all_series")
    records = {
        key: Record(clean(name), _year(date), credits=[CREDIT], identity=f"{CREDIT} {key}")
        for key, name, _, date in films + shows
    }
    for key, *_ in shows:
        records[key].kind = Kind.TV

    links, aliases = tables.rows("movie_links"), _aliases(tables)
    articles = {
        key: page for site, page, key, language in links if (site, language) == ("wikipedia", "en")
    }
    _add_imdb_ids(records, links)
    _add_people(records, tables)
    series = {
        key: _english(aliases[key]) or clean(name) for key, name in tables.rows("all_movieseries")
    }
    for key, _, parent, _ in films:
        records[key].series = series.get(parent, "")

    spoken, countries = tables.grouped("movie_languages"), tables.grouped("movie_countries")
    categories = Categories(tables)
    translations = {}
    for key, record in records.items():
        categories.describe(key, record)
        translated = _english(aliases[key]) not in ("", record.title)
        _add_languages(record, spoken[key], countries[key], translated)
        known = coded("countries")
        record.countries = [known[code].name for code in countries[key] if code in known]
        _add_english_titles(record, aliases[key], articles.get(key, ""))
        translations[record] = [a.name for a in aliases[key] if a.official and a.language != "en"]
    _add_details(records, tables)
    _add_trailers(records, tables)

    episodes = {_imdb_id(page) for site, page, _, _ in links if site == "imdbepisode"} - {0}
    return OmdbFilms(
        [
            records[key]
            for key, *_ in films
            if records[key].title and not _is_marked_duplicate(records[key])
        ],
        [records[key] for key, *_ in shows]
        + [
            Record("", imdb=episode, kind=Kind.TV, credits=[CREDIT]) for episode in sorted(episodes)
        ],
        translations,
    )


@dataclass(slots=True)
class _Alias:
    name: str
    language: str
    official: bool


def _aliases(tables: OmdbTables) -> defaultdict[str, list[_Alias]]:
    aliases = defaultdict(list)
    for key, name, language, official in tables.rows("all_movie_aliases_iso"):
        if (official == "1" or language == "en") and (name := clean(name)):
            aliases[key].append(_Alias(name, language, official == "1"))
    return aliases


def _english(aliases: list[_Alias]) -> str:
    return next((a.name for a in aliases if a.official and a.language == "en"), "")


def _add_english_titles(record: Record, aliases: list[_Alias], article: str) -> None:
    """omdb.org lists a film under its original title; this library speaks English."""
    record.aliases = [alias.name for alias in aliases if alias.language == "en"]
    if record.spoken[:1] != ["English"]:
        # An article's address with a # in it points into a page about something else.
        page = "" if "#" in article else clean(unquote(article).replace("_", " "))
        if title := _english(aliases) or _DISAMBIGUATION.sub("", page):
            record.rename(title)


def _add_languages(
    record: Record, codes: list[str], countries: list[str], translated: bool
) -> None:
    """The tables list every language heard, in no order of importance."""
    at_home = {HOME_LANGUAGES.get(country, country.lower()) for country in countries}
    codes = sorted(codes, key=lambda code: (code not in at_home, (code == "en") == translated))
    record.spoken = [languages()[code] for code in codes if code in languages()]


def _add_imdb_ids(records: dict[str, Record], links: list[list[str]]) -> None:
    for site, page, key, _ in links:
        if site == "imdbmovie" and key in records:
            records[key].imdb = records[key].imdb or _imdb_id(page)


def _add_details(records: dict[str, Record], tables: OmdbTables) -> None:
    for key, runtime, _, takings in tables.rows("movie_details"):
        if record := records.get(key):
            record.runtime = int(runtime) if runtime.isdecimal() and len(runtime) < 5 else 0
            if takings.strip("0") and record.kind is Kind.TV:
                record.kind = Kind.FILM  # `TV film` is also on cinema films that had a TV version
            if not record.kind and 0 < record.runtime <= LONGEST_SHORT:
                record.kind = Kind.SHORT
    for key, abstract in tables.rows("movie_abstracts_en"):
        if key in records:
            records[key].premise = clean(abstract)


def _add_trailers(records: dict[str, Record], tables: OmdbTables) -> None:
    for _, video, key, language, site in tables.rows("trailers"):
        record = records.get(key)
        if record and site == "youtube" and _YOUTUBE_KEY.fullmatch(video):
            record.trailer = video if language == "en" else record.trailer or video


def _add_people(records: dict[str, Record], tables: OmdbTables) -> None:
    casts = tables.stream("all_casts", lambda rows: _casts(rows, records))
    names = tables.paired("all_people") if casts else {}
    name_of = cache(lambda person: clean(names.get(str(person), "")))
    for key, cast in casts.items():
        record = records[key]
        for _, person, directs in sorted(_CREDIT_ROW.iter_unpack(cast), key=itemgetter(0)):
            if not (name := name_of(person)):
                continue
            if directs:
                record.directors.append(name)
            elif len(record.leads) < MOST_LEADS and name not in record.leads:
                record.leads.append(name)
            elif len(record.cast) < MOST_CAST:
                record.cast.append(name)


def _casts(rows: Iterable[list[str]], films: Container[str]) -> dict[str, bytearray]:
    """The directors and actors of each film. There are a million rows, so they are packed."""
    casts: defaultdict[str, bytearray] = defaultdict(bytearray)
    jobs = DIRECTORS | ACTORS
    for key, person, job, _, position in rows:
        if job in jobs and key in films and _is_number(person):
            billing = int(position) if _is_number(position) else _UNBILLED
            casts[key] += _CREDIT_ROW.pack(billing, int(person), job in DIRECTORS)
    return casts


def _is_number(cell: str) -> bool:
    return cell.isdecimal() and len(cell) < 10


def _is_marked_duplicate(record: Record) -> bool:
    return record.title.lower().endswith("(duplicate)")


def _imdb_id(page: str) -> int:
    return int(found[1]) if (found := _IMDB_ID.match(page)) else 0


def _year(date: str) -> int:
    return int(date[:4]) if date[:4].isdecimal() else 0
