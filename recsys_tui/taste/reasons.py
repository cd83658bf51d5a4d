"""One line for each pick, from the same arithmetic as its score."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from recsys_tui.library import Feature, FeatureKind, Film
from recsys_tui.taste.history import LIKED_STARS, History, Mark
from recsys_tui.taste.ranking import Breakdown
from recsys_tui.taste.signals.popularity import standing

WIDTH = 44
PAGE = 10

_PHRASES = {
    FeatureKind.DIRECTOR: "by {}",
    FeatureKind.ACTOR: "with {}",
    FeatureKind.LANGUAGE: "in {}",
}
_DULLNESS = {FeatureKind.GENRE: 0.5, FeatureKind.DECADE: 0.15, FeatureKind.LANGUAGE: 0.7}
"""Nearly every film has these, so they make a poorer reason than their value suggests."""


class Line(NamedTuple):
    """A true thing to say. The lower its `cost`, the better a reason it makes."""

    cost: float
    form: str
    subject: str
    text: str


class Reasons:
    """Words the picks of one list in turn, avoiding what it has said lately."""

    def __init__(self, history: History, like: Sequence[Film] = ()) -> None:
        self._history, self._like = history, like
        self._library = history.library
        self._said: deque[Line] = deque(maxlen=PAGE - 1)

    def __call__(self, breakdown: Breakdown) -> str:
        used = Counter(key for line in self._said for key in line[1:])

        def cost(line: Line) -> float:
            staleness = 0.6 * used[line.form] + used[line.subject] + 100 * used[line.text]
            return line.cost + staleness + 20 * (len(line.text) > WIDTH)

        line = min(self._lines(breakdown), key=cost)
        self._said.append(line)
        return line.text

    def _lines(self, breakdown: Breakdown) -> Iterator[Line]:
        film = breakdown.film
        features = self._telling(breakdown.features)
        phrases = [_phrase(feature) for _, feature in features[:3]]
        for cost, form, subject, text in self._leads(breakdown):
            yield Line(cost + 0.9, form, subject, text)
            for place, phrase in enumerate(phrases):
                yield Line(cost + 0.3 * place, form, subject, f"{text} · {phrase}")
        if source := self._source(breakdown):
            yield from self._likenesses(film, source, features, 0.0)
        for model in self._like:
            yield from self._likenesses(film, model, self._telling(self._own(film)), -3.0)
        if len(phrases) > 1:
            yield Line(1.5, "features", phrases[0], f"your kind of film: {', '.join(phrases[:2])}")
        yield from self._standings(film)

    def _leads(self, breakdown: Breakdown) -> Iterator[Line]:
        film, community = breakdown.film, self._library.community
        if self._history.codes[film.row] & Mark.WATCHLIST.value:
            yield Line(0.5, "watchlist", "your watchlist", "on your watchlist")
        for part in breakdown.parts:
            if part.kind == "rewatch":
                yield Line(-5, "rewatch", part.label, part.label)
        if source := self._source(breakdown):
            if film.series and film.series == source.series:
                yield Line(-0.8, "series", source.title, f"same series as {source.title}")
            both_rated = community.count(film.row) and community.count(source.row)
            if both_rated and breakdown.value("fans") > 0:
                yield Line(0.1, "fans", source.title, f"for fans of {source.title}")
            yield Line(1.2, "liked", source.title, f"you liked {source.title}")
        if breakdown.value("neighbours") > 0:
            for place, vote in enumerate(breakdown.votes[:2]):
                if vote.stars >= LIKED_STARS:
                    viewer = f"viewer {community.viewer_ids[vote.viewer]}"
                    yield Line(
                        0.5 + place / 2, "viewer", viewer, f"{viewer} gave it ★{vote.stars:g}"
                    )
            if breakdown.admirers >= 5:
                crowd = f"{breakdown.admirers} close viewers"
                yield Line(0.7, "crowd", crowd, f"{crowd} liked it")

    def _likenesses(
        self, film: Film, model: Film, features: list[tuple[int, Feature]], cost: float
    ) -> Iterator[Line]:
        columns = self._library.features[model.row][0].tolist()
        shared = [feature for column, feature in features if column in columns]
        for place, feature in enumerate(shared[:3]):
            phrase = _phrase(feature)
            extra = (
                0.3 * place + (feature.kind in _DULLNESS) - (feature.kind is FeatureKind.DIRECTOR)
            )
            yield Line(cost + extra, "like", model.title, f"{phrase}, like {model.title}")

    def _standings(self, film: Film) -> Iterator[Line]:
        """What can be said of any film, to anyone."""
        lead = standing(self._library, film.row)
        names = [*film.moods[:2], *film.genres[:2], str(film.year or film.title)]
        for place, name in enumerate(names):
            yield Line(6 + 0.1 * place, "standing", name, f"{lead} · {name}")
        yield Line(30, "standing", lead, f"{lead} · {film}")

    def _source(self, breakdown: Breakdown) -> Film | None:
        """The film that the score owes most to, if it is one that the person liked."""
        if not len(breakdown.drops):
            return None
        entry = int(breakdown.drops.argmax())
        telling = breakdown.drops[entry] > 0 and self._history.liked[entry]
        return self._history.film(entry) if telling else None

    def _own(self, film: Film) -> list[tuple[int, float]]:
        columns, strengths = self._library.features[film.row]
        return list(zip(columns.tolist(), strengths.tolist(), strict=True))

    def _telling(self, features: list[tuple[int, float]]) -> list[tuple[int, Feature]]:
        """The features that count for a film, the best reason first."""
        rates = self._library.community.feature_rates
        found = [
            (value, column, self._library.feature(column))
            for column, value in features
            if value > 0 and rates.item(column) < 0.4
        ]
        found.sort(key=lambda item: -item[0] * _DULLNESS.get(item[2].kind, 1))
        return [(column, feature) for _, column, feature in found]


def _phrase(feature: Feature) -> str:
    return _PHRASES.get(feature.kind, "{}").format(feature.name)
