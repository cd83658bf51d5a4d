"""Every format that can be imported, as data. To add one, add a row to `FORMATS`."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from recsys_tui.catalog.normalize import words

COLUMNS = {
    "title": "title name film movie filmtitle movietitle filmname moviename titel titre titulo "
    "titolo pelicula filme films movies showtitle",
    "original": "originaltitle",
    "year": "year releaseyear movieyear filmyear yearreleased yearofrelease yr jahr annee ano anno "
    "jaar released releasedate",
    "rating": "yourrating yourated myrating myscore mystars userrating personalrating rating stars "
    "starrating score bewertung note nota voto puntuacion grade rate namedrating",
    "date": "daterated ratedat ratingdate ratedon date datum fecha data dateadded listedat created",
    "watched": "watcheddate datewatched watchedon watchedat lastwatchedat dateseen seenon",
    "imdb": "const imdbid imdb tconst movieidsimdb showidsimdb imdburl imdblink",
    "tmdb": "tmdbid movieidstmdb",
    "movielens": "movielensid",
    "uri": "letterboxduri",
    "kind": "titletype type mediatype",
    "seen": "seen watched status",
    "liked": "liked favourite favorite",
    "watchlist": "watchlist towatch",
    "declined": "declined",
    "matchable": "matchable",
}
"""The headings that each fact goes by, as `heading` spells them. The first that is filled wins."""


@dataclass(frozen=True)
class Format:
    name: str
    signs: str
    """The headings that a file must have, to be of this format."""
    only: bool = False
    """Whether it must have no others."""
    scales: tuple[int, ...] = (5, 10, 100)
    """What its ratings can be out of."""
    zero_is_rating: bool = False
    meaning: str | None = None
    """What a row with no rating means, where the file's name does not say."""
    outranked: bool = False
    """Whether another file's rating of the same film is the more current."""
    series_titles: str = ""
    """A pattern for episodes' titles, where no column marks them."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """Where it departs from `COLUMNS`."""

    def headings(self, fact: str) -> list[str]:
        return self.columns.get(fact, COLUMNS[fact]).split()


_LETTERBOXD = "name year letterboxduri"
_IMDB = {"date": "daterated created", "year": "year"}
_TRAKT = {"date": "ratedat listedat", "title": "movietitle showtitle", "year": "movieyear"}
_MOVIELENS = "movieid imdbid averagerating"
_MOVIE_ID = {"movielens": "movieid"}

FORMATS = (
    # A diary's address is that of the viewing, and not of the film.
    Format(
        "Letterboxd",
        f"{_LETTERBOXD} rewatch",
        scales=(5,),
        meaning="seen",
        outranked=True,
        columns={"uri": ""},
    ),
    Format("Letterboxd", f"{_LETTERBOXD} rating", scales=(5,), meaning="seen"),
    Format("Letterboxd", _LETTERBOXD),
    Format("Letterboxd", "position name year url", columns={"uri": "url"}),
    Format("Letterboxd", "imdbid tmdbid title rating watcheddate", scales=(5,), meaning="seen"),
    Format("IMDb", "const position", scales=(10,), columns=_IMDB),
    Format("IMDb", "const yourrating", scales=(10,), meaning="seen", columns=_IMDB),
    Format("TMDB", "tmdbid type name", scales=(10,), columns={"rating": "yourrating"}),
    Format("MovieLens", f"{_MOVIELENS} rating", scales=(5,), meaning="seen", columns=_MOVIE_ID),
    Format("MovieLens", _MOVIELENS, meaning="watchlist", columns=_MOVIE_ID),
    Format(
        "Criticker",
        "score filmname minireview",
        scales=(10, 100),
        zero_is_rating=True,
        meaning="seen",
    ),
    Format("Trakt", "movieidsimdb listedat", scales=(10,), columns=_TRAKT),
    Format("Trakt", "movieidsimdb", scales=(10,), meaning="seen", columns=_TRAKT),
    Format("recsys-tui", "title stars declined matchable", scales=(5,)),
    Format(
        "Netflix",
        "title date",
        only=True,
        meaning="seen",
        series_titles=r": .+: |: (Season|Series|Limited Series|Episode)\b",
    ),
)
OWN = Format("your own list", "")

MEMBERS = re.compile(
    r"(ratings|watched|watchlist|diary|likes/films)\.csv"
    r"|(ratings/|watched/|lists/)?"
    r"(ratings-movies|watched-movies|(lists-)?watchlist(-movies)?)(-\d+)?\.json",
    re.IGNORECASE,
)
"""The files worth reading in an archive or a folder."""
MEMBER_FOLDERS = ("likes", "ratings", "watched", "lists")

FILE_NAMES = {
    "watchlist": r"watch.?list|wish.?list|to.?(watch|see)\b|un(seen|watched)",
    "liked": r"likes/films|\b(likes|liked|favou?rites)\b",
    "seen": r"\b(watched|seen|ratings|diary)\b|history",
}
"""What a file's name says about its unrated rows."""

FILM_KINDS = re.compile(r"movie|film|feature|pelicula|short|cort|court|curta|video$|documentary")
OTHER_KINDS = re.compile(
    r"^tv$|show$|seri[ea]|episod|folge|aflevering|season|podcast|book$"
    r"|game$|spiel$|gioco|juego|jeu|musicvideo|musikvideo|videomusic|clip"
)
"""IMDb translates its types, so these are stems, and a type that fits neither is a doubt."""

_KNOWN = {
    name
    for columns in (COLUMNS, *(format.columns for format in FORMATS))
    for names in columns.values()
    for name in names.split()
} | {sign for format in FORMATS for sign in format.signs.split()}
_NAMING = {name for fact in ("title", "original", "imdb") for name in COLUMNS[fact].split()}
_RATING = re.compile(r"(rating|score|stars)\d*$")
_CROWD = re.compile(r"imdb|tmdb|^rt|rotten|tomato|meta|critic|audience|av[eg]|mean|community|mpaa")
_REMARK = re.compile(r"\(.*|\[.*|/ ?\d.*|\bout of\b.*|\b[01] ?(-|to) ?\d.*", re.IGNORECASE)


def heading(written: str) -> str:
    """`My Rating (out of 10)` is `myrating`. `Sam's score` is `namedrating`. Others are empty."""
    name = "".join(words(_REMARK.sub("", written[:100])))
    if name in _KNOWN:
        return name
    return "namedrating" if _RATING.search(name) and not _CROWD.search(name) else ""


def names_films(headings: Collection[str]) -> bool:
    return not _NAMING.isdisjoint(headings)


def recognise(headings: list[str]) -> Format:
    for format in FORMATS:
        signs = format.signs.split()
        if set(signs) <= set(headings) and not (format.only and len(headings) > len(signs)):
            return format
    return OWN
