"""Every service whose files can be imported, as data. To add one, add a row to `FORMATS`."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from recsys_tui.exchange.headings import COLUMNS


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
    is_diary: bool = False
    """It keeps every viewing, so one that it no longer has was a mistake."""
    streamed: bool = False
    """It has no years or ids, and mixes episodes with films."""
    html_notes: bool = False
    columns: Mapping[str, str] = field(default_factory=dict)
    """Where it departs from `COLUMNS`."""

    def headings(self, fact: str) -> list[str]:
        return self.columns[fact].split() if fact in self.columns else COLUMNS[fact]


_LETTERBOXD = "name year letterboxduri"
_IMDB = {"date": "daterated created", "year": "year", "note": "description"}
_TRAKT = {"date": "ratedat listedat", "title": "movietitle showtitle", "year": "movieyear"}
_MOVIELENS = "movieid imdbid averagerating"
_MOVIE_ID = {"movielens": "movieid"}
_YAMTRACK = {"tmdb": "mediaid", "provider": "source", "watched": "enddate"}
_OURS = {"watched": "viewings watcheddate", "note": "notes", "path": "path"}

# fmt: off
FORMATS = (
    # A diary's address is that of the viewing, and not of the film.
    Format("Letterboxd", f"{_LETTERBOXD} rewatch", scales=(5,), meaning="seen", outranked=True,
           is_diary=True, html_notes=True, columns={"uri": ""}),
    Format("Letterboxd", f"{_LETTERBOXD} rating", scales=(5,), meaning="seen"),
    Format("Letterboxd", _LETTERBOXD),
    Format("Letterboxd", "position name year url", meaning="list", html_notes=True,
           columns={"uri": "url", "note": "description"}),
    Format("Letterboxd", "imdbid tmdbid title rating watcheddate", scales=(5,), meaning="seen"),
    Format("IMDb", "const position yourated", scales=(10,), columns=_IMDB),
    Format("IMDb", "const position", scales=(10,), meaning="list", columns=_IMDB),
    Format("IMDb", "const yourrating", scales=(10,), meaning="seen", columns=_IMDB),
    Format("TMDB", "tmdbid type name", scales=(10,), columns={"rating": "yourrating"}),
    Format("MovieLens", f"{_MOVIELENS} rating", scales=(5,), meaning="seen", columns=_MOVIE_ID),
    Format("MovieLens", _MOVIELENS, meaning="watchlist", columns=_MOVIE_ID),
    Format("Criticker", "filmname minireview", scales=(10, 100), zero_is_rating=True,
           meaning="seen"),
    Format("Simkl", "simklid", scales=(10,), columns={"tmdb": "tmdb"}),
    Format("Simkl", "movietitle status userrating", scales=(10,)),
    Format("Trakt", "movieidsimdb listedat", scales=(10,), meaning="list", columns=_TRAKT),
    Format("Trakt", "movieidsimdb", scales=(10,), meaning="seen", columns=_TRAKT),
    Format("Yamtrack", "mediaid source mediatype", scales=(10,), columns=_YAMTRACK),
    Format("Movary", "title year tmdbid imdbid userrating", only=True, scales=(10,),
           meaning="seen"),
    Format("iCheckMovies", "imdburl checked", columns={"date": "checked"}),
    Format("Douban", "pubdate star startime", scales=(5,), meaning="seen",
           columns={"rating": "star", "date": "startime", "year": "pubdate"}),
    Format("recsys-tui", "title stars declined matchable", scales=(5,), columns=_OURS),
    Format("Netflix", "profilename starttime duration", meaning="seen", streamed=True,
           columns={"watched": "starttime", "duration": "duration"}),
    Format("Netflix", "profilename titlename thumbsvalue", scales=(5,), streamed=True,
           columns={"rating": "starvalue", "date": "eventutcts"}),
    Format("Netflix", "profilename titlename utctitleadddate", meaning="watchlist", streamed=True,
           columns={"date": "utctitleadddate"}),
    Format("Netflix", "title date", only=True, meaning="seen", streamed=True,
           columns={"watched": "date", "date": ""}),
    Format("Prime Video", "datewatched type title episodetitle", meaning="seen", streamed=True),
)
# fmt: on
OWN = Format("your own list", "", is_diary=True)


def recognise(headings: list[str]) -> Format:
    for format in FORMATS:
        signs = format.signs.split()
        if set(signs) <= set(headings) and not (format.only and len(headings) > len(signs)):
            return format
    return OWN
