"""Tell films of one name apart: `the new one`, `the Tarkovsky one`, `the animated version`."""

from collections.abc import Sequence

from recsys_tui.catalog import Film
from recsys_tui.catalog.normalize import words
from recsys_tui.text import word_set

_NEWEST = word_set("new newer newest latest recent remake reboot modern")
_OLDEST = word_set("old older oldest original earlier classic")
_FRAME = word_set("no nope sorry oh oops i meant mean the that one version film movie with by from")
_FRAME |= word_set("starring directed please obviously of course it its was actually")


def singled_out(text: str, films: Sequence[Film]) -> Film | None:
    """The film that all of these words point to, up to any `not the remake`."""
    said = words(text)
    said = said[: said.index("not", 1)] if "not" in said[1:] else said
    hint = {*said} - _FRAME - _shared(films)
    if not (hint and films):
        return None
    needed = hint - _NEWEST - _OLDEST
    fitting = [film for film in films if needed <= facts(film).union(words(film.title))]
    if fitting and hint & (_NEWEST | _OLDEST):
        oldest, *later = sorted(fitting, key=lambda film: film.year or 0)
        return max(later, key=lambda film: film.fame) if later and hint & _NEWEST else oldest
    return fitting[0] if len(fitting) == 1 else None


def _shared(films: Sequence[Film]) -> set[str]:
    """The words that are in all of their titles."""
    titles = [{*words(film.title)} for film in films]
    return set.intersection(*titles) if titles else set()


def facts(film: Film) -> set[str]:
    form = "animated cartoon anime" if "animation" in film.genres else "live action"
    year = film.year or 0
    years = f"{year} {year % 100:02} {year // 10 * 10}s {year % 100 // 10}0s"
    known = [*film.directors, *film.cast, *film.genres, film.language or "", form, years]
    return {*words(" ".join(known))}
