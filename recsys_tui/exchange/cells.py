"""Read one cell. Each reader raises `ValueError`, with the reason, for what it cannot read."""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from recsys_tui.catalog.normalize import words
from recsys_tui.stars import nearest_half_star
from recsys_tui.text import clean

FORMULA = re.compile(r"'*[=+\-@]")
"""A spreadsheet would run a cell that starts so, unless an apostrophe goes before it."""
NOTHING = frozenset({"", "-", "–", "—", "?", "n/a", "na", "#n/a", "null", "none", "nan", "\\n"})
HIGHEST_RATING = 100
UNKNOWN_DAY = "1970-01-01"
"""What a service writes where it has no date."""

_RATING = re.compile(
    r"(\d{1,3}(?:[.,]\d*)?|[.,]\d+) ?(½)? ?"
    r"(?:(%)|(?:/|out of|of) ?([1-9]\d{0,2}))? ?(stars?|[★*])?"
)
_GLYPHS = re.compile(r"([★⭐*]{0,5})(½| ?1/2)?☆*")
_YEAR = re.compile(r"(?<!\d)(?:1[89]|2[01])\d\d(?!\d)")
_VAGUE_YEAR = re.compile(r"0|tb[ad]|unknown|\d\d?[-/. ]\w+[-/. ]\d\d", re.IGNORECASE)
_WHOLE = re.compile(r"(\d{1,9})(?:[.,]0+)?")
_GROUPING = re.compile(r"(?<=\d)[,.' ](?=\d{3}(?!\d))")
_IMDB = re.compile(r"\btt(\d{1,9})\b", re.IGNORECASE)
_YES = re.compile(r"y(es)?|true|1|x|[✓✔✅☑♥❤]\ufe0f?|ja|oui|s[iíì]|sim|tak|да|是|wahr|vrai")
_NO = re.compile(r"no?|false|0|[✗✘❌☐]|nein|non|nee|nej|n[aã]o|nie|нет|否|falsch|faux")
_FILM_KINDS = re.compile(
    r"movie|film|feature|pelicula|short|cort|court|curta|video$|documentary|spe[cz]ial"
)
_OTHER_KINDS = re.compile(
    r"^tv$|shows?$|seri[ea]|episod|folge|aflevering|season|podcast|books?$|^anime$|manga|comic"
    r"|games?$|spiel$|gioco|juego|jeu|musicvideo|musikvideo|videomusic|clip"
)
"""IMDb translates its types, so these are stems, and a type that fits neither is a doubt."""
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_UNIX_TIME = re.compile(r"(\d{9,10})(\d{3})?")
_SPREADSHEET_DAY = re.compile(r"([2-6]\d{4})([.,]\d+)?")
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)
_DEFAULTS = datetime.datetime(4, 1, 1), datetime.datetime(8, 3, 2)
_DAY_LEADS = re.compile(r"\d\d?(\D)")


class Rating(NamedTuple):
    value: float
    scale: int | None
    """What it is out of, if the cell itself says."""


def shown(text: str) -> str:
    return clean(text)[:60]


def has_year(text: str) -> bool:
    """As `Heat (1995)` has."""
    return bool(re.search(r"\(\d{4}\)", text))


def has_figures(text: str) -> bool:
    return any(map(str.isdecimal, text))


def minutes(text: str) -> float:
    """From `01:42:07`."""
    if not (found := re.fullmatch(r"(\d{1,3}):(\d\d):(\d\d)", text)):
        raise ValueError(f"“{text[:30]}” is not a length of time")
    return int(found[1]) * 60 + int(found[2]) + int(found[3]) / 60


def without_tags(review: str) -> str:
    """Only those that Letterboxd allows, since a review may as well say `<3` or `<spoiler>`."""
    return re.sub(r"(?i)</?(?:[bi]|em|strong|blockquote|a(?: [^<>]*)?)>", "", review)


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


@lru_cache(maxsize=1024)
def year(text: str) -> int | None:
    """From a year, or a whole date."""
    if found := _YEAR.search(text) or _YEAR.search(_GROUPING.sub("", text)):
        return int(found[0])
    if text.casefold() in NOTHING or _VAGUE_YEAR.fullmatch(text):
        return None
    raise ValueError(f"“{text[:30]}” is not a year")


def number(text: str) -> int | None:
    """An id. A film with a spoilt one can still be found by its title."""
    found = _WHOLE.fullmatch(_GROUPING.sub("", text)) if text else None
    return int(found[1]) or None if found else None


def imdb(text: str) -> str | None:
    """From `tt0078748`, an address, or the `78748` that a spreadsheet leaves."""
    found = _IMDB.search(text)
    digits = number(found[1] if found else text) or 0
    # In a person's own table, a small number under "IMDb" is the crowd's rating.
    return f"tt{digits:07d}" if digits > (0 if found else HIGHEST_RATING) else None


@lru_cache(maxsize=1024)
def rating(text: str) -> Rating | None:
    """From `4,5`, `9/10`, `80%`, `3½ stars` or `★★★★`."""
    written = text.casefold().replace("\ufe0f", "").replace("．", ".")
    if written in NOTHING or written in ("unrated", "not rated"):
        return None
    if found := _GLYPHS.fullmatch(written):
        return Rating(len(found[1]) + 0.5 * bool(found[2]), 5)
    if found := _RATING.fullmatch(written):
        digits, half, percent, out_of, stars = found.groups()
        value = float(digits.replace(",", ".")) + 0.5 * bool(half)
        if value <= HIGHEST_RATING:
            in_stars = 5 if stars and value <= 5 else None
            return Rating(value, 100 if percent else int(out_of) if out_of else in_stars)
    raise ValueError(f"“{text[:30]}” is not a rating")


def plain_ratings(texts: Iterable[str]) -> list[float]:
    """The ratings among some cells that depend on their file's scale."""
    values = []
    for text in texts:
        with suppress(ValueError):
            if (found := rating(text)) and found.value and not found.scale:
                values.append(found.value)
    return values


@lru_cache(maxsize=1024)
def stars(value: float, scale: float) -> float:
    """To the nearest half star, and never below one half."""
    if value > scale:
        raise ValueError(f"{value:g} is not a rating out of {scale:g}")
    return nearest_half_star(value, scale)


@lru_cache(maxsize=256)
def flag(text: str) -> bool | None:
    """None for anything but a plain yes or no."""
    written = text.casefold()
    return True if _YES.fullmatch(written) else False if _NO.fullmatch(written) else None


@lru_cache(maxsize=256)
def is_film(kind: str) -> bool | None:
    """None for a type that we do not know."""
    written = "".join(words(kind))
    if _OTHER_KINDS.search(written):
        return False
    return True if not written or _FILM_KINDS.search(written) else None


def days(text: str) -> list[str]:
    """A cell may list several viewings."""
    found = _ISO_DAY.findall(text)
    return found if len(found) > 1 else [text]


def day(text: str, day_first: bool) -> str | None:
    """None for what is no date, or is in the future, where it would outrank every new rating."""
    try:
        date = _date(text, day_first)
    except (ValueError, ArithmeticError):
        return None
    tomorrow = datetime.date.today() + datetime.timedelta(days=1)  # which it is, somewhere
    is_real = datetime.date(1900, 1, 1) <= date <= tomorrow and date.isoformat() != UNKNOWN_DAY
    return date.isoformat() if is_real else None


def _date(text: str, day_first: bool) -> datetime.date:
    if found := _ISO_DAY.match(text):
        return datetime.date.fromisoformat(found[0])
    if found := _UNIX_TIME.fullmatch(text):
        return datetime.datetime.fromtimestamp(int(found[1]), datetime.UTC).date()
    if found := _SPREADSHEET_DAY.fullmatch(text):
        return _SPREADSHEET_EPOCH + datetime.timedelta(int(found[1]))
    from dateutil.parser import parse

    leads = _DAY_LEADS.match(text)  # only then is the order open, and dots mean the day is first
    day_first = bool(leads and (day_first or leads[1] == "."))
    text = re.sub("[年月]", "-", text[:60]).replace("日", "")
    # A part that is missing shows as a difference: `2019` is no day on which a film was seen.
    one, other = (
        parse(text, default=each, dayfirst=day_first, ignoretz=True) for each in _DEFAULTS
    )
    if one != other:
        raise ValueError
    return one.date()
