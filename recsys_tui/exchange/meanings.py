"""What a status, a heading in a list or a file's name says about its films."""

import re
from functools import lru_cache
from pathlib import PurePosixPath

from recsys_tui.catalog.normalize import words

VERDICTS = {"loved": 5.0, "liked": 4.0, "ok": 3.0, "disliked": 2.0, "hated": 1.0}
"""The stars that the chat gives the same words."""

_PHRASES = {
    "watchlist": r"(watch|wish|bucket) ?list|wish|(\w+ )?to ?(be )?(re)?(watch(ed)?|see|seen|do)"
    r"( \w+)?|un(seen|watched)|(not|never|havent|hasnt|didnt)( yet)? (seen?|watch(ed)?|started)"
    r"( yet)?|not yet|ready to start"
    r"|plan(ned|ning|towatch)?|backlog|up next|next|queued?|(watch )?later|pending"
    r"|must (see|watch)|want(ed)?|(currently )?watching|in progress|paused|(on )?hold"
    r"|ungesehen|nicht gesehen|merkliste|geplant|a voir|pas vus?|pendientes?|(por|para) ver"
    r"|da vedere|quero ver|do obejrzenia|хочу посмотреть|буду смотреть|想看",
    "seen": r"(re)?watched|seen|saw|viewed|done|completed?|finished|(watch(ed)? |viewing )?history"
    r"|diary|ratings?|rated|checkins|gesehen|vus?|vist[aoi]s?|assistidos?|gezien|obejrzan[ey]"
    r"|просмотрено|看过",
    "liked": r"likes|favou?rites?|faves|favs|favoriten|favoris|favorit[ao]s",
    "declined": r"dropped|abandoned|dnf|(did not|didnt) finish|not ?interest(ed|ing)|not for me"
    r"|never|avoid",
    "loved": r"loved?",
    "ok": r"ok(ay)?|meh|fine|so so",
    "disliked": r"disliked?|(did not|didnt|dont) like",
    "hated": r"hated?",
}
_PATTERNS = {meaning: re.compile(phrases) for meaning, phrases in _PHRASES.items()}
_FILLER = re.compile(
    r"\b(my|our|the|i|ive|we|have|that|already|all|time|recently|really|of|in|so far|films?|movies?"
    r"|lists?|copy|export|letterboxd|imdb|netflix|trakt|tmdb|csv|\d+)\b"
)
_WATCHLIST = re.compile(r"watch ?list|wish ?list|\bto ?(watch|see)\b|\bun(seen|watched)")
_COPY = re.compile(r" ?\(\d+\)$")


@lru_cache(maxsize=1024)
def status(text: str) -> str | None:
    """A mark or one of `VERDICTS`. Every word must fit: `Film history gaps` is no history."""
    phrase = " ".join(_FILLER.sub("", " ".join(words(text[:100]))).split())
    if phrase == "liked":
        return phrase
    return next((meaning for meaning, sign in _PATTERNS.items() if sign.fullmatch(phrase)), None)


def stem(name: str) -> str:
    """Of a file's name, less what a browser adds to a second download."""
    return _COPY.sub("", PurePosixPath(name).stem)


def meaning_of_name(name: str) -> str | None:
    if name.lower().startswith("likes/"):
        return "liked"
    spaced = " ".join(words(re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", stem(name))))
    meaning = "watchlist" if _WATCHLIST.search(spaced) else status(spaced)
    return meaning if meaning in ("seen", "watchlist", "liked") else None
