"""Requests in people's own words, each with the films that would answer it.

Weights are fitted on the even lines of each file, and figures are taken on the odd lines.
"""

import datetime
import json
from pathlib import Path
from typing import NamedTuple

import protocol

from recsys_tui import Library
from recsys_tui.catalog.vocabulary import read_table

MESSAGES = protocol.DATA.parent / "messages"
FAMOUS_PLOTS = Path(__file__).with_name("famous-plots.psv")
"""Model-written, without a look at the notes."""
WRITTEN = {"redial": 2018, "reddit": 2020, "famous": 2025}
"""Nobody could have meant a later film."""
EVEN, ODD, ALL = slice(0, None, 2), slice(1, None, 2), slice(None)


class Case(NamedTuple):
    text: str
    answers: set[int]
    """Library rows."""
    today: datetime.date


def cases(library: Library, lines: slice) -> dict[str, list[Case]]:
    """By source. A description counts only if the library has its film."""

    def case(text: str, films: list[int], source: str) -> Case:
        rows = {row for film in films for row in _rows(library, film)}
        return Case(text, rows, datetime.date(WRITTEN[source], 12, 31))

    def requests(source: str, field: str) -> list[Case]:
        own = (row for row in _read("requests")[lines] if row["source"] == source)
        return [case(row[field], row["films"], source) for row in own]

    described = (case(row["text"], [row["film"]], "reddit") for row in _read("descriptions")[lines])
    famous = [
        case(row["description"], [], "famous")._replace(
            answers={film.row for film in library.candidates(row["title"], int(row["year"]))}
        )
        for row in list(read_table(FAMOUS_PLOTS))[lines]
    ]
    return {
        "ReDial requests": requests("redial", "text"),
        "Forum posts": requests("reddit", "text"),
        "Their headlines": requests("reddit", "headline"),
        "Half-remembered films": [each for each in described if each.answers],
        "Famous plots": famous,
    }


def _read(name: str) -> list[dict]:
    with (MESSAGES / f"{name}.jsonl").open(encoding="utf-8") as file:
        return list(map(json.loads, file))


def _rows(library: Library, movielens: int) -> list[int]:
    if film := library.film(movielens=movielens):
        return [film.row]
    listed = protocol.sample_films().get(movielens)
    namesakes = library.candidates(listed.title, listed.year) if listed and listed.year else []
    return [film.row for film in namesakes if len(namesakes) == 1]
