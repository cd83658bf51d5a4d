"""What a message can refer back to."""

import datetime
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from recsys_tui.catalog import Catalog, Film
from recsys_tui.catalog.normalize import title_key
from recsys_tui.nlu.intent import Mention
from recsys_tui.nlu.numbers import ORDINALS
from recsys_tui.nlu.trust import FAMOUS
from recsys_tui.text import word_set

SHORTEST_PART = 6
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

    @property
    def awaits_stars(self) -> bool:
        return bool(self.topic) and not self.topic_rated

    def preferred(self, mention: Mention) -> Mention:
        """Of the films that a name could mean, the one that is on the screen."""
        is_faint = not (mention.films and mention.film.fame >= FAMOUS)
        shown = [film for film in mention.films if film.row in self.in_view]
        if is_faint and not shown:
            shown = [film for film in self.picks if _is_short_for(mention.text, film)]
        if (mention.sure and not is_faint) or len(shown) != 1:
            return mention
        films = tuple(dict.fromkeys([*shown, *mention.films]))
        return replace(mention, films=films, sure=True, unlisted=None)

    def meant_by(self, pronoun: str) -> Sequence[Film]:
        is_plural = pronoun in PLURAL and len(self.topics) > 1
        return self.topics if is_plural else [self.topic] if self.topic else []

    def instalment(self, number: int) -> Film | None:
        """Of the series that the topic is in, by what follows what."""
        follows, row = self.catalog.follows, self.topic.row if self.topic else -1
        if row < 0 or (follows[row] < 0 and row not in follows):
            return None
        earlier = {-1, row}  # a slip in the notes could make a circle
        while follows[row] not in earlier:
            earlier.add(row := int(follows[row]))
        for _ in range(number - 1):
            if not (sequels := (follows == row).nonzero()[0].tolist()):
                return None
            row = sequels[0]
        return self.catalog[row]

    def nth(self, number: int) -> Mention:
        """Straight after a film is rated, "the first one" may be another of its series."""
        film = self.instalment(number) if self.topic_rated and number > 0 else None
        if not film or film == self.topic:
            return self.pick(number)
        films = tuple(dict.fromkeys([film, *self.picks[number - 1 : number]]))
        return Mention(f"{ORDINALS[number - 1]} one", films, sure=len(films) == 1)

    def pronoun(self, *, rates_anew: bool = False) -> Mention:
        """What "it" means: the film last spoken of, or else the film called It."""
        # Straight after one rating, another is as likely a new film's as a change of heart.
        if self.topic and not (rates_anew and self.topic_rated):
            return Mention.of(self.topic)
        namesakes = [self.catalog[match.row] for match in self.catalog.titles.named("It")[:2]]
        films = (*filter(None, [self.topic]), *(namesakes if rates_anew else ()))
        return Mention("it", films, pronoun=True)


def _is_short_for(name: str, film: Film) -> bool:
    """`guardians`, or `the penguin` one."""
    key = title_key(name)
    return len(key) >= SHORTEST_PART and key in title_key(film.title)
