"""Gather, from all of a message's clauses, the one request for picks that it makes."""

from collections.abc import Sequence
from dataclasses import replace

from recsys_tui.catalog import Film
from recsys_tui.nlu import references
from recsys_tui.nlu.clauses import NEGATIONS, PRONOUNS, Clause
from recsys_tui.nlu.filter_parser import read_wish
from recsys_tui.nlu.intent import Intent, Mention, Wish
from recsys_tui.nlu.tagging import FILM, NAME, NUMBER, PROFILE, WORDS, Message, profile_name
from recsys_tui.recommender.filters import Having

MOST_EXAMPLES = 8
_LIKENESS = frozenset(
    {"like", "similar", "vibe", "vibes", "vein", "lines", "another", "more", "else"}
)
_AGAINST = NEGATIONS | {"nothing", "unlike", "except", "besides", "without", "less", "opposite"}


class RequestReader:
    def __init__(self, message: Message) -> None:
        self._message = message
        self.asked = False
        self._wants_likeness = False
        self._describing = 0
        """By how many words it describes one film more than it asks for any."""
        self._positions: set[int] = set()
        self._negated: set[int] = set()
        self._like: list[Mention] = []
        """Films that were asked to be resembled."""
        self._examples: list[Mention] = []
        """Films that were spoken well of, which may show what is wanted."""
        self._unlike: list[Mention] = []
        self._names: tuple[str, ...] = ()

    def ask(self, clause: Clause, referent: Sequence[Mention]) -> None:
        """Take in a clause that asks for picks."""
        self.asked = True
        self._describing += len(clause.span) * (1 if clause.intent == "identify" else -2)
        self._positions.update(clause.span)
        tags, discourse = clause.tags, self._message.discourse
        self._negated.update(self.negated(clause))
        if clause.intent == "together":
            self._names = self.profiles(clause)
        self._wants_likeness |= not _LIKENESS.isdisjoint(tags)
        against = clause.intent in ("avoid", "ban")
        for place, item in enumerate(clause.items):
            before = tags[max(place - 3, 0) : place]
            against |= item.tag == FILM and not _AGAINST.isdisjoint(before)
            follows_like = before[-1:] == ["like"] or before[-2:] == ["similar", "to"]
            if item.mention:
                (self._unlike if against else self._like).append(item.mention)
            elif follows_like and item.tag == NUMBER and discourse.picks:
                self._like += references.numbered(self._message, [item])
            elif follows_like and item.tag in PRONOUNS and FILM not in tags:
                self._like += referent or [
                    Mention.of(film) for film in [discourse.topic] if film and not self._examples
                ]

    def hear(self, clause: Clause, *, liked: bool = True, stored: Sequence[Mention] = ()) -> None:
        """Take in any other clause, as background to a request."""
        films = stored or references.linked(clause)
        (self._examples if liked else self._unlike).extend(films)
        is_about_films = stored or clause.intent in ("score", "seen", "save")
        if not is_about_films and liked:
            self._positions.update(clause.span)

    def negated(self, clause: Clause) -> range:
        """All of a clause whose "not" comes last, or is only implied: `horror is not my thing`."""
        cues = [each.start for each in self._message.lexemes if each.meaning == "not"]
        last = max((item.start for item in clause.items if item.tag.isupper()), default=0)
        has_cue = any(clause.span.start <= cue < last for cue in cues)
        return clause.span if clause.intent in ("avoid", "ban") and not has_cue else range(0)

    def profiles(self, clause: Clause) -> tuple[str, ...]:
        """The others who are watching. An unknown name counts if it stands alone."""
        known = [item for item in clause.items if item.tag == PROFILE]
        unknown = [i for i in clause.items if i.tag in (NAME, WORDS) and i.end == i.start + 1]
        chosen = known or unknown[-1:] * (len(self._message.items) <= 2 * len(clause.items) < 20)
        self._positions.difference_update(item.start for item in chosen)
        return tuple(profile_name(self._message.chart, i.start, i.end) for i in chosen)

    def intent(self) -> Intent:
        identifies = self._describing > 0
        wish = read_wish(self._message, self._positions, self._negated, identifies=identifies)
        unlike = _films(self._unlike)
        examples = [
            film for film in _films(self._examples) if self._wants_likeness or _shows(film, wish)
        ]
        like = [
            film for film in dict.fromkeys([*_films(self._like), *examples]) if film not in unlike
        ]
        like = [] if identifies else like[:MOST_EXAMPLES]
        mentioned = tuple(
            film for film in _films([*self._like, *self._examples]) if film not in like
        )
        wish = replace(
            wish,
            unlike=tuple(unlike),
            mentioned=() if identifies else mentioned,
        )
        if unlike and not (like or wish.filters or wish.described):
            wish = replace(wish, refines=True)
        # A request is never met with a question, so of two namesakes the better known is taken.
        asked = {m.film: m for m in self._like if m.films and not m.unlisted}
        mentions = tuple(
            replace(asked[f], sure=True) if f in asked else Mention.of(f) for f in like
        )
        missing = tuple(mention for mention in self._like if mention.numbered and not mention.films)
        return Intent(
            "together" if self._names else "picks", mentions + missing, wish=wish, names=self._names
        )


def _films(mentions: Sequence[Mention]) -> list[Film]:
    return list(dict.fromkeys(m.film for m in mentions if m.films and not m.unlisted))


def _shows(film: Film, wish: Wish) -> bool:
    """Whether a film is of the kind asked for. In "loved Heat, now a comedy" it is no example."""
    wanted = [each for each in wish.filters if isinstance(each, Having) and not each.negated]
    return all(any(f.name in film.named(f.kind) for f in each.features) for each in wanted)
