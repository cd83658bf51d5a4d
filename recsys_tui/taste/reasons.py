"""One line for each pick, from the same arithmetic as its score."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from recsys_tui.library import FeatureKind, Film
from recsys_tui.taste.history import LIKED_STARS, History, Mark
from recsys_tui.taste.ranking import Breakdown
from recsys_tui.taste.signals.popularity import standing

WIDTH = 44
PAGE = 10
COMMONPLACE = 0.4
"""A feature of more films than this, such as English, is no reason for any of them."""

_WORDING: dict[int, tuple[str, float]] = {
    FeatureKind.GENRE: ("{}", 0.6),
    FeatureKind.DECADE: ("{}", 0),
    FeatureKind.MOOD: ("{}", 1),
    FeatureKind.DIRECTOR: ("by {}", 2),
    FeatureKind.ACTOR: ("with {}", 1),
    FeatureKind.LANGUAGE: ("in {}", 0.5),
    FeatureKind.KEYWORD: ("{}", 0.7),
}
"""How to name each kind of feature, and how much it tells a reader."""


class Lead(NamedTuple):
    """A true thing to say. The lower its `cost`, the better a reason it makes."""

    cost: float
    form: str
    subject: str
    text: str
    complete: bool = False
    """Whether it names a feature already."""


class Trait(NamedTuple):
    column: int
    phrase: str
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
        traits = (self._traits(breakdown.matches) or self._own_traits(breakdown.film))[:3]
        endings = sorted(traits, key=lambda trait: used.count(trait.phrase))
        leads = sorted(
            self._leads(breakdown, traits),
            key=lambda lead: lead.cost + 0.6 * used.count(lead.form) + used.count(lead.subject),
        )
        for lead in leads:
            for phrase in [*(trait.phrase for trait in endings if not lead.complete), ""]:
                text = f"{lead.text} · {phrase}" if phrase else lead.text
                if len(text) <= WIDTH and text not in used:
                    self._said.append(tuple(filter(None, (lead.form, lead.subject, phrase, text))))
                    return text
        text = standing(self._library, breakdown.film.row)
        text += f" · {breakdown.film}" * (text in used)
        self._said.append((text,))
        return text

    def _leads(self, breakdown: Breakdown, traits: list[Trait]) -> Iterator[Lead]:
        film = breakdown.film
        if "rewatch" in breakdown.values:
            yield Lead(-9, "rewatch", "", breakdown.parts[-1].label)
        if self._history.codes.item(film.row) & Mark.WATCHLIST.value:
            yield Lead(0.5, "watchlist", "watchlist", "on your watchlist")
        for model in self._like:
            yield from self._likeness(model, self._own_traits(film), -9)
        if breakdown.drops.max(initial=0) > 0:
            yield from self._from_source(breakdown, traits)
        if breakdown.values.get("neighbours", 0) > 0:
            yield from self._from_viewers(breakdown)
        if breakdown.values.get("content", 0) > 0 and breakdown.matches and traits:
            kind = ", ".join(trait.phrase for trait in traits[:2])
            yield Lead(1.6, "kind", traits[0].phrase, f"your kind of film: {kind}", complete=True)
        if breakdown.values.get("popularity", 0) > 0:
            yield Lead(4, "standing", "", breakdown.parts[0].label)

    def _from_source(self, breakdown: Breakdown, traits: list[Trait]) -> Iterator[Lead]:
        """Only the film that the score owes most to is ever named."""
        entry = int(breakdown.drops.argmax())
        source, community = self._history.film(entry), self._library.community
        film, title = breakdown.film, source.title
        if not self._history.liked[entry]:
            if self._history.interest[entry] < 0:
                yield Lead(1, "unlike", title, f"far from {title}")
            elif self._history.seen[entry] and not self._history.dislike[entry]:
                yield Lead(1.2, "watched", title, f"because you watched {title}")
            return
        if breakdown.values.get("series", 0) > 0 and film.series == source.series:
            yield Lead(-1, "series", title, f"same series as {title}")
        if breakdown.matches:
            yield from self._likeness(source, traits, 0)
        # Only ratings can show that two films have fans in common.
        if breakdown.values.get("fans", 0) > 0 and all(
            map(community.count, (film.row, source.row))
        ):
            yield Lead(0.2, "fans", title, f"for fans of {title}")
        yield Lead(0.9, "liked", title, f"because you liked {title}")

    def _from_viewers(self, breakdown: Breakdown) -> Iterator[Lead]:
        for vote in breakdown.votes[:2]:
            if vote.stars >= LIKED_STARS:
                viewer = f"viewer {self._library.community.viewer_ids.item(vote.viewer)}"
                yield Lead(0.5, "viewer", viewer, f"{viewer} gave it ★{vote.stars:g}")
        if breakdown.admirers >= 5:
            yield Lead(0.7, "crowd", "", f"{breakdown.admirers} close viewers liked it")

    def _likeness(self, model: Film, traits: list[Trait], cost: float) -> Iterator[Lead]:
        columns, title = self._library.features[model.row][0].tolist(), model.title
        for column, phrase, salience in traits:
            if column in columns:
                text = f"{phrase}, like {title}"
                yield Lead(cost + 1 - salience, "like", title, text, complete=True)

    def _own_traits(self, film: Film) -> list[Trait]:
        columns, strengths = self._library.features[film.row]
        plain = self._library.feature_kinds[columns] <= FeatureKind.MOOD.value
        return self._traits(zip(columns[plain].tolist(), strengths[plain].tolist(), strict=True))

    def _traits(self, features: Iterable[tuple[int, float]]) -> list[Trait]:
        """The features that count for a film, the best reason first."""
        library, found = self._library, []
        for column, value in features:
            wording, salience = _WORDING[library.feature_kinds.item(column)]
            if salience and library.community.feature_rates.item(column) < COMMONPLACE:
                found.append((value * salience, column, wording, salience))
        return [
            Trait(column, wording.format(library.feature_names[column]), salience)
            for _, column, wording, salience in sorted(found, reverse=True)
        ]
