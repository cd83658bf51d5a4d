"""What a message can refer back to."""

import datetime
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from recsys_tui.catalog import Catalog, Film
from recsys_tui.nlu.intent import Mention
from recsys_tui.text import word_set

PLURAL = word_set("them those these both")


@dataclass(frozen=True)
class Discourse:
    catalog: Catalog
    picks: Sequence[Film] = ()
    """The numbered picks, while they are showing."""
    topic: Film | None = None
    """The film last spoken of."""
    topic_rated: bool = False
    topics: Sequence[Film] = ()
    """All the films that the last message stored."""
    profiles: Collection[str] = ()
    today: datetime.date = field(default_factory=datetime.date.today)
    guests: Sequence[str] = ()
    """The other profiles who are watching."""

    def pick(self, number: int) -> Mention:
        """A pick by its number, or with -1 the last."""
        if not self.picks or not (number == -1 or 1 <= number <= len(self.picks)):
            return Mention(f"pick {number}", numbered=True)
        film = self.picks[number - 1 if number > 0 else -1]
        return Mention(f"pick {number}", (film,), sure=True, numbered=True)

    @property
    def in_view(self) -> set[int]:
        return {film.row for film in (*self.picks, self.topic) if film}

    def preferred(self, mention: Mention) -> Mention:
        """Of the films that a name could mean, the one that is on the screen."""
        shown = [film for film in mention.films if film.row in self.in_view]
        if mention.sure or len(shown) != 1:
            return mention
        films = tuple(dict.fromkeys([*shown, *mention.films]))
        return replace(mention, films=films, sure=True, unlisted=None)

    def meant_by(self, pronoun: str) -> Sequence[Film]:
        is_plural = pronoun in PLURAL and len(self.topics) > 1
        return self.topics if is_plural else [self.topic] if self.topic else []

    def first(self) -> Mention:
        """Straight after a sequel is rated, "the first one" may be the film that it follows."""
        row = self.catalog.follows[self.topic.row] if self.topic and self.topic_rated else -1
        films = (self.catalog[int(row)], *self.picks[:1]) if row >= 0 else ()
        return Mention("first one", films) if films else self.pick(1)

    def pronoun(self, *, rates_anew: bool = False) -> Mention:
        """What "it" means: the film last spoken of, or else the film called It."""
        # Straight after one rating, another is as likely a new film's as a change of heart.
        if self.topic and not (rates_anew and self.topic_rated):
            return Mention.of(self.topic)
        namesakes = [self.catalog[match.row] for match in self.catalog.titles.named("It")[:2]]
        films = (*filter(None, [self.topic]), *(namesakes if rates_anew else ()))
        return Mention("it", films, pronoun=True)
