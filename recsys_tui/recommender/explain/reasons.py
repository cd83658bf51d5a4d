"""One line for each pick: of the true things to say, one that would persuade."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from recsys_tui.catalog import FeatureKind, Film
from recsys_tui.recommender.explain.fans import fans_verdict
from recsys_tui.recommender.explain.kinship import Phrase, matching, shared, traits
from recsys_tui.recommender.history import History, Mark
from recsys_tui.recommender.ranking import Breakdown
from recsys_tui.recommender.rerank import PAGE
from recsys_tui.recommender.standing import acclaim
from recsys_tui.stars import LIKED_STARS

WIDTH = 44
FEWEST_ADMIRERS = 5
REPEATED_FORM, REPEATED_SUBJECT = 0.25, 0.15
_COSTS = {
    **{"request": -18, "rewatch": -9, "requested like": -9, "series": -1, "director": -0.5},
    **{"watchlist": -0.4, "like": 0, "fans": 0.1, "kind": 1.6, "crowd": 2, "acclaim": 2.2},
}
"""By the form of a reason. These order the wording alone, and were set by reading lists."""
_PARTICULAR = (FeatureKind.MOOD, FeatureKind.DIRECTOR, FeatureKind.ACTOR)
"""A genre or a language alone is too broad to persuade."""
_PRIZES = {
    "Oscar: Best Picture": "won Best Picture",
    "Palme d'Or": "won the Palme d'Or",
    "Golden Lion": "won the Golden Lion",
    "Golden Bear": "won the Golden Bear",
}


class Argument(NamedTuple):
    """A true thing to say, in one or more wordings, the fullest first."""

    form: str
    subject: str
    texts: Sequence[str]


class Reasons:
    """Words the picks of one list in turn, avoiding what it has said lately."""

    def __init__(self, history: History, like: Sequence[Film] = ()) -> None:
        self._history, self._like = history, like
        self._library = history.library
        self._said: deque[tuple[str, ...]] = deque(maxlen=PAGE - 1)

    def __call__(self, breakdown: Breakdown) -> str:
        used = Counter(chain.from_iterable(self._said))

        def cost(each: Argument) -> float:
            repeats = REPEATED_SUBJECT * used[each.subject] if each.subject else 0
            return _COSTS[each.form] + REPEATED_FORM * used[each.form] + repeats

        # Each tier is worked out only if nothing before it will do.
        tiers = (sorted(tier(breakdown), key=cost) for tier in (self._asked_for, self._personal))
        for form, subject, texts in chain(
            chain.from_iterable(tiers), self._general(breakdown, used)
        ):
            for text in texts:
                if len(text) <= WIDTH and text not in used:
                    self._said.append((form, subject, text))
                    return text
        return f"{acclaim(self._library, breakdown.film.row)} · {breakdown.film}"

    def _asked_for(self, breakdown: Breakdown) -> Iterator[Argument]:
        film = breakdown.film
        for text in breakdown.requested:
            yield Argument("request", "", self._described(text, film))
        if "rewatch" in breakdown.values:
            yield Argument("rewatch", "", self._described(breakdown.parts[-1].label, film))
        for named in self._like:
            wordings = [
                *self._likenesses(film, named),
                *self._described(f"like {named.title}", film),
            ]
            yield Argument("requested like", named.title, wordings)

    def _personal(self, breakdown: Breakdown) -> Iterator[Argument]:
        if self._history.codes.item(breakdown.film.row) & Mark.WATCHLIST.value:
            yield Argument("watchlist", "", self._described("on your watchlist", breakdown.film))
        if breakdown.source:
            yield from self._from_source(breakdown, breakdown.source)

    def _from_source(self, breakdown: Breakdown, source: Film) -> Iterator[Argument]:
        film, title = breakdown.film, source.title
        if film.series and film.series == source.series:
            wordings = [f"same series as {title}", f"you liked {title}", f"more {film.series}"]
            yield Argument("series", title, wordings)
        likenesses = self._likenesses(film, source)
        by_director = bool(likenesses) and likenesses[0].startswith("by ")
        yield Argument("director" if by_director else "like", title, likenesses)
        fans = fans_verdict(self._library, film, source)
        if fans and fans.stars >= LIKED_STARS and "neighbours" in breakdown.values:
            text = f"{fans.viewers:,} fans of {title} gave it ★{fans.stars:.1f}"
            yield Argument("fans", title, [text])

    def _general(self, breakdown: Breakdown, used: Counter[str]) -> Iterator[Argument]:
        """Those that name no film."""
        film, found = breakdown.film, []
        if breakdown.values.get("content", 0) > 0:
            matches = matching(self._library, film, breakdown.matches)
            matches = [each for each in matches if each.kind != FeatureKind.ACTOR]
            if matches and matches[0].kind == FeatureKind.DIRECTOR:
                found.append(Argument("kind", "", self._described(f"more {matches[0].text}", film)))
            elif matches and matches[0].kind in _PARTICULAR:
                found.append(Argument("kind", "", _lists("your kind of film: ", matches)))
        if breakdown.values.keys() == {"neighbours"} and breakdown.admirers >= FEWEST_ADMIRERS:
            lead = f"{breakdown.admirers} close viewers liked it"
            found.append(Argument("crowd", "", self._described(lead, film)))
        awards = film.awards
        praise = next((words for prize, words in _PRIZES.items() if prize in awards), None)
        lead = praise or acclaim(self._library, film.row)
        found.append(Argument("acclaim", "", self._described(lead, film)))
        yield from sorted(found, key=lambda c: _COSTS[c.form] + REPEATED_FORM * used[c.form])

    def _likenesses(self, film: Film, other: Film) -> list[str]:
        common, title = shared(self._library, film, other), other.title
        if common and common[0].kind == FeatureKind.DIRECTOR:
            director = common[0].text
            return [
                f"{director}, like {title}",
                f"same director as {title}",
                *self._described(director, film),
            ]
        return _lists(f"like {title}: ", common)

    def _described(self, lead: str, film: Film) -> list[str]:
        fresh = [each for each in traits(self._library, film) if each.text not in lead]
        return [*_lists(f"{lead} · ", fresh), lead]


def _lists(lead: str, phrases: list[Phrase]) -> list[str]:
    """Two of the phrases if they will fit, or else one."""
    texts = [each.text for each in phrases]
    alone = [each.text for each in phrases if each.kind in _PARTICULAR]
    return [*(f"{lead}{texts[0]}, {other}" for other in texts[1:]), *(lead + t for t in alone)]
