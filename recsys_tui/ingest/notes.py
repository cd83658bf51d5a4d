"""Read the model-labelled film notes, whose format seed_data/README.md describes."""

from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path
from typing import Literal

from recsys_tui.catalog.features import ATTRIBUTES, CERTIFICATES, Kind
from recsys_tui.catalog.vocabulary import SEED_DATA, coded, items, languages, moods
from recsys_tui.errors import UserError
from recsys_tui.ingest.record import Record, Reference
from recsys_tui.stars import HIGHEST, LOWEST
from recsys_tui.text import clean, listed, split_year, titled

CREDIT = "model-labelled notes"
FOLDER = SEED_DATA / "notes"
HEADER = (
    "movielens|title|aliases|year|kind|genres|directors|leads|cast|composers|runtime|language|"
    "countries|studios|awards|attributes|series|follows|certificate|age|kids|warnings|watched|"
    "rating|premise|moods|admirers love|about"
)
COLUMNS = HEADER.split("|")
KINDS = {kind.label.lower(): kind for kind in Kind}
GENRES = (
    *("action", "adventure", "animation", "children", "comedy", "crime", "documentary", "drama"),
    *("fantasy", "film-noir", "horror", "musical", "mystery", "romance", "sci-fi", "thriller"),
    *("war", "western"),
)
YEARS = range(1870, 2101)
MINUTES = range(1, 100_000)
IDS = range(1, 1_000_000)
AGES = range(1, 19)
THOUSANDS = range(1, 20_001)
MOOD_WEIGHTS = range(1, 4)


def read(folder: Path = FOLDER) -> list[Record]:
    """People extend these tables by hand, so a mistake is reported with its file and line."""
    records, places = [], dict[int | str, str]()
    for place, line in _lines(folder):
        try:
            record = _record(_cells(line))
            film = record.movielens or titled(record.title, record.year)
            if places.setdefault(film, place) != place:
                raise ValueError(f"this film already has a note ({places[film]})")
        except ValueError as mistake:
            raise _refusal(place, str(mistake)) from mistake
        records.append(record)
    return records


def _lines(folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.glob("*.psv")):
        header, *lines = path.read_bytes().splitlines() or [b""]
        if clean(header.decode(errors="replace")) != HEADER:
            raise _refusal(f"{path}, line 1", f"a table must open with {HEADER}")
        yield from ((f"{path}, line {n}", line) for n, line in enumerate(lines, 2) if line.strip())


def _refusal(place: str, mistake: str) -> UserError:
    return UserError(f"{place}: {mistake}. {SEED_DATA / 'README.md'} describes the format.")


def _cells(line: bytes) -> dict[str, str]:
    try:
        text = line.decode()
    except UnicodeDecodeError:
        raise ValueError("the file must be saved as UTF-8") from None
    cells = (text if text.isprintable() else clean(text)).split("|")
    if len(cells) != len(COLUMNS):
        raise ValueError(f"a row needs {len(COLUMNS)} fields, and this has {len(cells)}")
    return dict(zip(COLUMNS, map(str.strip, cells), strict=True))


def _record(row: dict[str, str]) -> Record:
    def optional(column: str, allowed: range) -> int:
        return _number(row[column], column, allowed) if row[column] else 0

    if not row["title"]:
        raise ValueError("the title is blank")
    if row["language"] and row["language"] not in languages():
        raise ValueError(f"the language {row['language']!r} is not in languages.psv")
    follows = _references(row, "follows", most=1)
    return Record(
        row["title"],
        _number(row["year"], "year", YEARS),
        items(row["aliases"]),
        movielens=optional("movielens", IDS),
        kind=KINDS[_choice(row["kind"], "kind", KINDS)],
        genres=[_choice(genre, "a genre", GENRES) for genre in row["genres"].split()],
        directors=items(row["directors"]),
        leads=items(row["leads"]),
        runtime=optional("runtime", MINUTES),
        language=languages().get(row["language"], ""),
        series=row["series"],
        follows=follows[0] if follows else None,
        kids=_choice(row["kids"], "kids", ("y", "n")) == "y" if row["kids"] else False,
        premise=row["premise"],
        moods=dict(map(_mood, row["moods"].split())),
        plot=row["about"],
        cast=items(row["cast"]),
        composers=items(row["composers"]),
        countries=list(_decoded(row["countries"], "countries")),
        studios=items(row["studios"]),
        awards=list(_decoded(row["awards"], "awards")),
        attributes=[
            ATTRIBUTES[_choice(a, "an attribute", ATTRIBUTES)] for a in row["attributes"].split()
        ],
        certificate=row["certificate"] and _choice(row["certificate"], "certificate", CERTIFICATES),
        age=optional("age", AGES),
        warnings=list(_decoded(row["warnings"], "warnings")),
        watched=optional("watched", THOUSANDS),
        rating=_rating(row["rating"]) if row["rating"] else 0,
        admirers=_references(row, "admirers love", most=3),
        credits=[CREDIT],
    )


def _number(text: str, what: str, allowed: range) -> int:
    if not (text.isdecimal() and int(text) in allowed):
        raise ValueError(
            f"{what} must be a number from {allowed[0]} to {allowed[-1]}, not {text!r}"
        )
    return int(text)


def _choice(text: str, what: str, allowed: Collection[str]) -> str:
    if text not in allowed:
        raise ValueError(f"{what} must be {listed(allowed, 'or')}, not {text!r}")
    return text


@cache
def _decoded(cell: str, table: Literal["awards", "countries", "warnings"]) -> tuple[str, ...]:
    if unknown := [code for code in cell.split() if code not in coded(table)]:
        raise ValueError(f"the code {unknown[0]!r} is not in {table}.psv")
    return tuple(coded(table)[code].name for code in cell.split())


@cache
def _rating(text: str) -> float:
    if not (text.replace(".", "", 1).isdecimal() and LOWEST <= float(text) <= HIGHEST):
        raise ValueError(f"rating must be a number from {LOWEST} to {HIGHEST:g}, not {text!r}")
    return float(text)


@cache
def _mood(text: str) -> tuple[str, float]:
    term, _, weight = text.partition(":")
    if term not in moods():
        raise ValueError(f"the mood {term!r} is not in moods.psv")
    return term, _number(weight, "a mood's weight", MOOD_WEIGHTS) / MOOD_WEIGHTS[-1]


def _references(row: dict[str, str], column: str, most: int) -> list[Reference]:
    films = items(row[column])
    if len(films) > most:
        raise ValueError(f"{column} names {len(films)} films, and takes at most {most}")
    return [_reference(film) for film in films]


@cache
def _reference(film: str) -> Reference:
    title, year = split_year(film)
    if not year:
        raise ValueError(f"{film!r} must be written as a title and year, like Alien (1979)")
    return title, year
