"""One line for each pick, from the same arithmetic as its score."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from recsys_tui.catalog import FeatureKind, Film
from recsys_tui.recommender.history import History, Mark
from recsys_tui.recommender.ranking import Breakdown
from recsys_tui.recommender.rerank import PAGE
from recsys_tui.recommender.signals.popularity import reception
from recsys_tui.stars import LIKED_STARS

WIDTH = 44
COMMONPLACE = 0.4
"""A feature of more films than this, such as English, is no reason for any of them."""

FEWEST_ADMIRERS = 5
REQUESTED, REPEATED_FORM = -9, 0.6
_COSTS = {
    **{"rewatch": REQUESTED, "series": -1, "fans": 0.2, "watchlist": 0.5, "viewer": 0.5},
    **{"crowd": 0.7, "liked": 0.9, "unlike": 1, "watched": 1.2, "kind": 1.6, "popularity": 4},
}
"""By the form of a reason. These order the wording alone, and were set by reading lists."""
_WORDING: dict[int, tuple[str, float]] = {
    FeatureKind.GENRE: ("{}", 0.6),
    FeatureKind.DECADE: ("{}", 0),
    FeatureKind.MOOD: ("{}", 1),
    FeatureKind.DIRECTOR: ("by {}", 2),
    FeatureKind.ACTOR: ("with {}", 1),
    FeatureKind.LANGUAGE: ("in {}", 0.5),
    FeatureKind.KEYWORD: ("{}", 0.7),
    FeatureKind.COUNTRY: ("from {}", 0.2),
    FeatureKind.STUDIO: ("from {}", 0.3),
}
"""How to name each kind of feature, and how much it tells a reader."""


class Candidate(NamedTuple):
    """A true thing to say. The lower its `cost`, the better a reason it makes."""

    cost: float
    form: str
    subject: str
    text: str
    complete: bool = False
    """Whether it names a feature already."""


def _candidate(form: str, subject: str, text: str, *, complete: bool = False) -> Candidate:
    return Candidate(_COSTS[form], form, subject, text, complete)


class Phrase(NamedTuple):
    column: int
    text: str
    salience: float


class Reasons:
    """Words the picks of one list in turn, avoiding what it has said lately."""

    def __init__(self, history: History, like: Sequence[Film] = ()) -> None:
        self._history, self._like = history, like
        self._library = history.library
        self._said: deque[tuple[str, ...]] = deque(maxlen=PAGE - 1)

    def __call__(self, breakdown: Breakdown) -> str:
        used = list(chain.from_iterable(self._said))
        # Where none counted for it, the film's own features still help to tell it apart.
        phrases = (self._phrases(breakdown.matches) or self._own_phrases(breakdown.film))[:3]
        endings = sorted(phrases, key=lambda each: used.count(each.text))
        candidates = sorted(
            self._candidates(breakdown, phrases),
            key=lambda c: c.cost + REPEATED_FORM * used.count(c.form) + used.count(c.subject),
        )
        for candidate in candidates:
            for phrase in [*(each.text for each in endings if not candidate.complete), ""]:
                text = f"{candidate.text} · {phrase}" if phrase else candidate.text
                if len(text) <= WIDTH and text not in used:
                    self._said.append(
                        tuple(filter(None, (candidate.form, candidate.subject, phrase, text)))
                    )
                    return text
        text = reception(self._library, breakdown.film.row)
        text += f" · {breakdown.film}" * (text in used)
        self._said.append((text,))
        return text

    def _candidates(self, breakdown: Breakdown, phrases: list[Phrase]) -> Iterator[Candidate]:
        film = breakdown.film
        if "rewatch" in breakdown.values:
            yield _candidate("rewatch", "", breakdown.parts[-1].label)
        for text in breakdown.requested:
            yield Candidate(2 * REQUESTED, "request", "", text, complete=True)
        if self._history.codes.item(film.row) & Mark.WATCHLIST.value:
            yield _candidate("watchlist", "watchlist", "on your watchlist")
        for film_named in self._like:
            yield from self._likeness(film_named, self._own_phrases(film), REQUESTED)
        if breakdown.leave_one_out.max(initial=0) > 0:
            yield from self._from_source(breakdown, phrases)
        if breakdown.values.get("neighbours", 0) > 0:
            yield from self._from_viewers(breakdown)
        if breakdown.values.get("content", 0) > 0 and breakdown.matches and phrases:
            kind = ", ".join(each.text for each in phrases[:2])
            yield _candidate("kind", phrases[0].text, f"your kind of film: {kind}", complete=True)
        if breakdown.values.get("popularity", 0) > 0:
            yield _candidate("popularity", "", breakdown.parts[0].label)

    def _from_source(self, breakdown: Breakdown, phrases: list[Phrase]) -> Iterator[Candidate]:
        """Only the film that the score owes most to is ever named."""
        entry = int(breakdown.leave_one_out.argmax())
        source, model = self._history.film(entry), self._library.model
        film, title = breakdown.film, source.title
        if not self._history.liked[entry]:
            if self._history.interest[entry] < 0:
                yield _candidate("unlike", title, f"far from {title}")
            elif self._history.seen[entry] and not self._history.dislike[entry]:
                yield _candidate("watched", title, f"because you watched {title}")
            return
        if breakdown.values.get("series", 0) > 0 and film.series == source.series:
            yield _candidate("series", title, f"same series as {title}")
        if breakdown.matches:
            yield from self._likeness(source, phrases, 0)
        # Only ratings can show that two films have fans in common.
        if breakdown.values.get("fans", 0) > 0 and all(map(model.count, (film.row, source.row))):
            yield _candidate("fans", title, f"for fans of {title}")
        yield _candidate("liked", title, f"because you liked {title}")

    def _from_viewers(self, breakdown: Breakdown) -> Iterator[Candidate]:
        for vote in breakdown.votes[:2]:
            if vote.stars >= LIKED_STARS:
                viewer = f"viewer {self._library.model.user_ids.item(vote.viewer)}"
                yield _candidate("viewer", viewer, f"{viewer} gave it ★{vote.stars:g}")
        if breakdown.admirers >= FEWEST_ADMIRERS:
            yield _candidate("crowd", "", f"{breakdown.admirers} close viewers liked it")

    def _likeness(self, other: Film, phrases: list[Phrase], cost: float) -> Iterator[Candidate]:
        columns, title = self._library.features[other.row][0].tolist(), other.title
        for column, phrase, salience in phrases:
            if column in columns:
                text = f"{phrase}, like {title}"
                yield Candidate(cost + 1 - salience, "like", title, text, complete=True)

    def _own_phrases(self, film: Film) -> list[Phrase]:
        columns, strengths = self._library.features[film.row]
        plain = self._library.feature_kinds[columns] <= FeatureKind.MOOD.value
        return self._phrases(zip(columns[plain].tolist(), strengths[plain].tolist(), strict=True))

    def _phrases(self, features: Iterable[tuple[int, float]]) -> list[Phrase]:
        """The features that count for a film, the best reason first."""
        library, found = self._library, []
        for column, value in features:
            wording, salience = _WORDING[library.feature_kinds.item(column)]
            if salience and library.model.feature_rates.item(column) < COMMONPLACE:
                found.append((value * salience, column, wording, salience))
        return [
            Phrase(column, wording.format(library.feature_names[column]), salience)
            for _, column, wording, salience in sorted(found, reverse=True)
        ]
