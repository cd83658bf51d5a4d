"""Read one line of a list, such as `- [Heat (1995)](https://…) 9/10 - the diner scene`."""

import re
from typing import NamedTuple

from recsys_tui.exchange.sheet import Knows

_LINK = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*\])+)\]\((\S+)\)")
_ADDRESS = re.compile(r"<?(https?://[^\s>]+)>?")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3}|~~)(?=[^\s*_])(.+?)(?<=\S)\1(?![\w*])")
_WIKI_LINK = re.compile(r"\[\[([^\[\]|]+)(?:\|[^\[\]]*)?\]\]")
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
_DAY = (
    r"\d{4}-\d\d?-\d\d?|\d\d?[/.-]\d\d?[/.-]\d{2,4}"
    rf"|(?:\d\d? {_MONTH}|{_MONTH} \d\d?),? \d{{4}}"
)
_GAP = r"(?:\s+[-–—|]+\s+|[,;:]\s+|\t+)"
_YEAR = r"(?:18[89]|19\d|20\d)\d"
_PLAIN_RATING = r"\d{1,3}(?:[.,]\d\d?)?½?"
_MARKED_RATING = (
    rf"[★⭐][★⭐☆\ufe0f]*½?|\*{{1,5}}½?|{_PLAIN_RATING}"
    r"(?: ?(?:/|out of) ?(?:5|10|20|100)\b(?: stars)?| ?stars?\b| ?[★⭐%])"
)
_LEADING_DAY = re.compile(rf"({_DAY})(?:{_GAP}|\s+)(?=\S)")
_TITLE_END = re.compile(
    rf"\s*[(\[](?P<bracketed>{_YEAR})(?:[)\]]|,[^()]*\))|{_GAP}(?P<year>{_YEAR})(?=$|{_GAP})"
    rf"|(?={_GAP}(?:{_PLAIN_RATING}|{_DAY})(?:$|{_GAP}))"
    rf"|(?=(?:{_GAP}|\s+)[(\[]?(?:{_MARKED_RATING})(?!\w))"
)
_RATING = re.compile(
    rf"(?:^|\s)[(\[]?({_MARKED_RATING})[)\]]?(?!\w)|^[(\[]?({_PLAIN_RATING})[)\]]?(?=$|{_GAP})"
)
_VIEWING = re.compile(rf"[(\[]?(?:(?:watched|seen)(?: on)? )?\b({_DAY})\b[)\]]?", re.IGNORECASE)
_BARE_YEAR = re.compile(rf"(.+) ({_YEAR})")
_BARE_RATING = re.compile(r"(.+) (10|\d(?:[.,]\d)?)")
_COMMENT = re.compile(r"(.+?) [-–—] (.+)")
_EDGES = " \t-–—|,;:"


class Item(NamedTuple):
    """Its fields are named as headings, for the table that a list becomes."""

    title: str
    year: str = ""
    my_rating: str = ""
    watched_on: str = ""
    imdb: str = ""
    notes: str = ""
    status: str = ""


def plain(markdown: str) -> str:
    """The text, without its links and emphasis."""
    return _EMPHASIS.sub(r"\2", _WIKI_LINK.sub(r"\1", _LINK.sub(r"\1", markdown))).strip()


def read_item(line: str, knows: Knows) -> Item:
    imdb = found[0] if (found := re.search(r"(?<=imdb\.com/title/)tt\d+", line)) else ""
    text = _ADDRESS.sub("", plain(line)).strip(_EDGES)
    day = ""
    if found := _LEADING_DAY.match(text):
        day, text = found[1], text[found.end() :]
    title, year, rest = _split(text, knows)
    if found := _VIEWING.search(rest):
        day, rest = found[1], _without(found)
    rating = ""
    if found := _RATING.search(rest):
        rating, rest = found[1] or found[2], _without(found)
    return Item(title.strip('"“”'), year, rating, day, imdb, rest)


def with_bare_rating(item: Item, knows: Knows) -> Item:
    """`Alien 5` as Alien, rated 5."""
    found = None if item.my_rating or item.year else _BARE_RATING.fullmatch(item.title)
    if not found or (knows(item.title) and not knows(found[1])):
        return item
    rated = read_item(found[1], knows)
    return item._replace(title=rated.title, year=rated.year, my_rating=found[2])


def _split(text: str, knows: Knows) -> tuple[str, str, str]:
    """The title, the year and whatever follows them."""
    title, year, rest = text, "", ""
    if (end := _TITLE_END.search(text, 1)) and (end["bracketed"] or not knows(text)):
        title, year = text[: end.start()], end["bracketed"] or end["year"] or ""
        rest = text[end.end() :].strip(_EDGES)
    if year or knows(title):
        return title, year, rest
    # After a capital, it may be the subtitle of a sequel that the library lacks.
    if (found := _COMMENT.fullmatch(title)) and found[2][0].islower():
        title, rest = found[1], f"{rest} - {found[2]}".strip(_EDGES)
    if (found := _BARE_YEAR.fullmatch(title)) and knows(f"{found[1]} ({found[2]})"):
        return found[1], found[2], rest
    return title, year, rest


def _without(found: re.Match[str]) -> str:
    before, after = found.string[: found.start()], found.string[found.end() :]
    return f"{before.strip(_EDGES)} {after.strip(_EDGES)}".strip()
