"""Keywords from MovieLens's tags and omdb.org, reduced to those that describe films."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

from recsys_tui.catalog import vocabulary
from recsys_tui.catalog.features import Kind
from recsys_tui.catalog.normalize import words
from recsys_tui.ingest.movielens_archive import MovieLensArchive
from recsys_tui.ingest.record import Record
from recsys_tui.text import clean

FEWEST_TAGGERS = 3
"""A tag that fewer people use, on any film, is someone's private filing."""
FEWEST_FILMS = 3
MOST_KEYWORDS, MOST_MOODS = 15, 6
LONGEST_KEYWORD = 40
INCIDENTAL = 0.5
"""A keyword no stronger than this sets no mood: a dog in one scene makes no animal film."""

# Tags about the tagger's shelves, verdicts and the like, where a keyword should be about the film.
_NOT_ABOUT_THE_FILM = re.compile(
    r"\b(seen?|watch(ed|list)?|own(ed)?|my|favou?rites?|library|dvd\w*|dvr|vhs|blu.?ray|bd.r|clv"
    r"|netflix|redbox|youtube|hulu|imdb|afi|registry|criterion|reviewed|top \d+|\w+rated|boring"
    r"|predictable|disappointing|stupid|pretentious|cliche\w*|too|not|bad|poor|great|best|worst"
    r"|excellent|awesome|amazing|masterpiece|than|nudity|nude|topless|breasts|easily confused"
    r"|\w*stinger|plot holes|acting|screenplay|script|title|raspberry)\b"
    r"|^(good(?! v)|interesting)\b"
    r"|^(ok|r|pg.*|plot|story(line)?|ending|long|original|present|dialogue|characters?|\d+s?)$"
)
_KINDS = {
    **dict.fromkeys(["miniseries", "tvseries", "tvminiseries"], Kind.TV),
    **dict.fromkeys(["standup", "standupcomedy"], Kind.STAND_UP),
    **dict.fromkeys(["concertfilm", "concertfootage"], Kind.CONCERT),
    **dict.fromkeys(["shortfilm", "animatedshort"], Kind.SHORT),
}


def add_tags(release: MovieLensArchive, records: Sequence[Record]) -> None:
    """Weigh each tag by how many people gave it to the film, against the film's commonest."""
    taggers: defaultdict[str, set[str]] = defaultdict(set)
    votes: defaultdict[str, list[str]] = defaultdict(list)
    with release.reading("tags.csv"):
        for viewer, film, written in release.rows("tags.csv", "userId", "movieId", "tag"):
            votes[film].append(sys.intern(written))  # two million strings, but few distinct
            if len(people := taggers[written]) < FEWEST_TAGGERS:
                people.add(viewer)
    tags = _shared_tags(taggers)
    for record in records:
        if not (given := votes.get(str(record.movielens))):
            continue
        counts = Counter(filter(None, map(tags.get, given)))
        commonest = counts.most_common(2 * MOST_KEYWORDS)
        record.keywords = {tag: (count / (commonest[0][1] + 2)) ** 0.5 for tag, count in commonest}


def _shared_tags(taggers: dict[str, set[str]]) -> dict[str, str]:
    """The tags worth keeping, in lower case, by each way in which they were written."""
    tags = {written: clean(written).lower() for written in taggers}
    people: defaultdict[str, set[str]] = defaultdict(set)
    for written, tag in tags.items():
        people[tag] |= taggers[written]
    return {
        w: tag for w, tag in tags.items() if len(people[tag]) >= FEWEST_TAGGERS and _is_telling(tag)
    }


def keep_english(records: Sequence[Record], others: Sequence[Record]) -> None:
    """omdb.org files many German keywords as English. Keep those whose words occur elsewhere."""
    texts = {r.premise for r in (*records, *others)} | {tag for r in others for tag in r.keywords}
    english = set(words(" ".join(texts)))
    is_english = cache(lambda keyword: english.issuperset(words(keyword)))
    for record in records:
        record.keywords = {k: weight for k, weight in record.keywords.items() if is_english(k)}


def settle(records: Sequence[Record]) -> None:
    """Spell each keyword one way, keep the telling ones, and turn those for moods into moods."""
    uses = Counter(keyword for record in records for keyword in record.keywords)
    stems = {keyword: _stem(keyword) for keyword in uses if _is_telling(keyword)}
    spellings: dict[str, str] = {}
    films: Counter[str] = Counter()
    for keyword, count in uses.most_common():
        if stem := stems.get(keyword):
            spellings.setdefault(stem, keyword)
            films[stem] += count
    moods = {_stem(word): mood for mood, others in vocabulary.moods().items() for word in others}
    terms = {_stem(mood): mood for mood in vocabulary.moods()}
    moods |= terms
    kinds = {_stem(name): kind for name, kind in _KINDS.items()}
    said_already = terms.keys() | {_stem(g) for g in {g for r in records for g in r.genres}}

    for record in records:
        weights: dict[str, float] = {}
        for keyword, weight in sorted(record.keywords.items(), key=lambda item: -item[1]):
            if stem := stems.get(keyword):
                weights.setdefault(stem, weight)
        if not weights:
            record.keywords = {}
            continue
        if not record.moods:  # a film with moods has a note, which knows better
            record.moods = _moods(weights, moods)
            leading = [stem for stem in list(weights)[:3] if weights[stem] > INCIDENTAL]
            record.kind = record.kind or next((kinds[s] for s in leading if s in kinds), Kind.FILM)
        people = {_stem(name) for name in record.directors + record.leads}
        kept = [
            s
            for s in weights
            if films[s] >= FEWEST_FILMS and s not in said_already and s not in people
        ]
        record.keywords = {spellings[stem]: weights[stem] for stem in kept[:MOST_KEYWORDS]}


def _moods(weights: dict[str, float], vocabulary: dict[str, str]) -> dict[str, float]:
    moods: dict[str, float] = {}
    for stem, weight in weights.items():
        if stem in vocabulary and weight > INCIDENTAL and len(moods) < MOST_MOODS:
            moods.setdefault(vocabulary[stem], weight)
    return moods


def _is_telling(keyword: str) -> bool:
    return len(keyword) <= LONGEST_KEYWORD and not _NOT_ABOUT_THE_FILM.search(keyword)


def _stem(keyword: str) -> str:
    """Equal for `Road Trip`, `road-trip` and `road trips`."""
    return "".join(words(keyword)).removesuffix("s")
