"""Finish the title that a half-typed message ends with."""

import re
from typing import NamedTuple

from recsys_tui.catalog import Film
from recsys_tui.catalog.normalize import words
from recsys_tui.library import Library

MOST_WORDS, SHORTEST, SHOWN = 8, 2, 5


class Completion(NamedTuple):
    film: Film
    text: str
    """The whole message, with the title finished."""


def complete(text: str, library: Library) -> list[Completion]:
    starts = [found.start() for found in re.finditer(r"(?<![^\s,])[^\s,]", text)]
    for start in starts[-MOST_WORDS:]:
        typed = words(text[start:])
        if _could_be_title(typed) and (matches := library.titles.complete(text[start:])):
            films = [library[match.row] for match in matches[:SHOWN]]
            return [
                Completion(film, f"{text[:start]}{_unmistakable(library, film)} ") for film in films
            ]
    return []


def _could_be_title(typed: list[str]) -> bool:
    """Not a rating, and not the words of a request: "comedy" needs no King of Comedy."""
    from recsys_tui.nlu.lexicon import lexicon

    usual = all(word in lexicon().everyday or word.isdigit() for word in typed)
    return len("".join(typed)) >= SHORTEST and not (usual and len(typed) < 3)


def _unmistakable(library: Library, film: Film) -> str:
    alone = len(library.titles.named(film.title)) == 1
    return film.title if alone and not film.title[-1].isdigit() else str(film)
