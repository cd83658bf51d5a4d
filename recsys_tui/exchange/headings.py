"""The headings that each fact about a film goes by."""

import re
from functools import lru_cache

from recsys_tui.catalog.normalize import words

_OWN_RATING = (
    "yourrating yourated myrating myscore mystars userrating personalrating meinebewertung manote "
    "minota mivoto ilmiovoto minhanota mojaocena моя_оценка 我的评分"
)
_WRITTEN = {
    "title": "title name film movie filmtitle movietitle filmname moviename titlename titel titre "
    "titulo titolo pelicula filme films movies showtitle filmtitel tytuł název название фильм "
    "назва 标题 片名 タイトル 제목",
    "original": "originaltitle originaltitel titreoriginal titulooriginal titolooriginale "
    "tytuł_oryginalny оригинальное_название akatitle",
    "year": "year releaseyear movieyear filmyear yearreleased yearofrelease yr jahr annee ano anno "
    "jaar år rok год рік yıl vuosi 年份 年 released releasedate",
    "rating": f"{_OWN_RATING} rating rating10 stars star starrating score bewertung note nota voto "
    "puntuacion calificacion valutazione avaliacao ocena hodnocení оценка оцінка betyg cijfer puan "
    "评分 評価 평점 grade rate namedrating",
    "date": "daterated ratedat ratingdate ratedon date datum fecha data дата dateadded addedat "
    "listedat created",
    "watched": "watcheddate datewatched watchedon watchedat lastwatchedat lastwatched dateseen "
    "seenon viewings gesehenam vule vistoel дата_просмотра",
    "imdb": "const imdbid imdb tconst movieidsimdb showidsimdb imdburl imdblink",
    "tmdb": "tmdbid movieidstmdb",
    "movielens": "movielensid",
    "uri": "letterboxduri",
    "url": "url",
    "kind": "titletype type mediatype",
    "status": "status state statut estado stato статус",
    "seen": "seen watched checked gesehen vu visto vista assistido gezien obejrzany просмотрено",
    "liked": "liked favourite favorite",
    "watchlist": "watchlist towatch",
    "declined": "declined disliked",
    "owned": "owned",
    "note": "review minireview notes mynotes comment comments memo thoughts kommentar notizen "
    "commentaire comentario commento komentarz комментарий",
    "lists": "lists tags",
    "rewatch": "rewatch",
    "whose": "profilename",
    "thumbs": "thumbsvalue",
    "duration": "",
    "supplement": "supplementalvideotype",
    "provider": "",
    "path": "",
    "matchable": "matchable",
}
_RATING = re.compile(r"(rating|score|stars)\d*$")
_CROWD = re.compile(
    r"imdb|tmdb|^rt|rotten|tomato|meta|critic|audience|av[eg]|mean|community|mpaa|public|global"
    r"|letterboxd|douban|kinopoisk|filmweb|site|age(rating)|content"
)
_OTHER_FACT = re.compile(
    r"id$|^(no|nr|n|num|number|index|order|pos|position|rank|priority|age|progress|source)$|runtime"
    r"|min(ute)?s?$|length|duration|votes|count|plays|times|season|episode|director|genre|cast|actor"
    r"|countr|language|price|budget|where|location|with|service|platform|format|updated|modified"
    r"|year(watched|seen)|(watched|seen|watch)year"
)
_REMARK = re.compile(r"\(.*|\[.*|/ ?\d.*|\bout of\b.*|\b[01] ?(-|to) ?\d.*", re.IGNORECASE)


@lru_cache(maxsize=4096)
def spelt(written: str) -> str:
    """`My Rating (out of 10)` is `myrating`."""
    return "".join(words(_REMARK.sub("", written[:100])))


COLUMNS = {fact: [*map(spelt, names.split())] for fact, names in _WRITTEN.items()}
"""The first that is filled wins. A fact with none is read only where a format names its heading."""
OWN_RATING = frozenset(map(spelt, _OWN_RATING.split()))
"""These say that the rating is the person's, where a plain `Rating` may be the crowd's."""
_KNOWN = {name for names in COLUMNS.values() for name in names}
_NAMING = {name for fact in ("title", "original", "imdb") for name in COLUMNS[fact]}


def heading(written: str) -> str:
    """As `COLUMNS` spells it. `Sam's score` is `namedrating`."""
    name = spelt(written)
    is_named = name not in _KNOWN and _RATING.search(name) and not _CROWD.search(name)
    return "namedrating" if is_named else name


def is_known(written: str) -> bool:
    return heading(written) in _KNOWN


def names_films(written: str) -> bool:
    return heading(written) in _NAMING


def is_beside_the_point(written: str) -> bool:
    """Whether it plainly heads something that we do not keep, such as the crowd's rating."""
    name = spelt(written)
    return written.strip() == "#" or bool(_CROWD.search(name) or _OTHER_FACT.search(name))
