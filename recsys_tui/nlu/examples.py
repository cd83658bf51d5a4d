"""The films named in a request: to be resembled, to be shunned, or only to be left out."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from recsys_tui.catalog import Film
from recsys_tui.nlu import references
from recsys_tui.nlu.clauses import LIKENESS, PRONOUNS, Clause
from recsys_tui.nlu.intent import Mention, Wish
from recsys_tui.nlu.refusals import REFUSALS
from recsys_tui.nlu.tagging import FILM, NAME, NUMBER, Message
from recsys_tui.nlu.tokens import NEGATIONS
from recsys_tui.recommender.filters import Having
from recsys_tui.text import word_set

MOST_EXAMPLES = 8
_AGAINST = NEGATIONS | word_set("nothing unlike except besides without less opposite")
_JUDGING = word_set("feel score same like save want")


class Examples:
    def __init__(self, message: Message) -> None:
        self._message = message
        self._wants_likeness = False
        self._like: list[Mention] = []
        """Films that were asked to be resembled."""
        self._examples: list[Mention] = []
        """Films that were spoken well of, which may show what is wanted."""
        self._unclear: list[Mention] = []
        """Those of the examples that may not have been liked."""
        self._unlike: list[Mention] = []
        self._passed_over: list[Mention] = []

    def ask(self, clause: Clause, referent: Sequence[Mention]) -> None:
        """Take in a clause that asks for picks."""
        tags, discourse = clause.tags, self._message.discourse
        self._wants_likeness |= not LIKENESS.isdisjoint(tags)
        against = clause.intent in REFUSALS
        for place, item in enumerate(clause.items):
            before = tags[max(place - 3, 0) : place]
            against |= item.tag == FILM and not _AGAINST.isdisjoint(before)
            follows_like = before[-1:] == ["like"] or before[-2:] == ["similar", "to"]
            if item.mention:
                shunned = self._passed_over if LIKENESS.isdisjoint(tags) else self._unlike
                (shunned if against else self._like).append(item.mention)
            elif follows_like and item.tag == NAME and not against:
                self._like.append(Mention(self._message.text(range(item.start, item.end))))
            elif follows_like and item.tag == NUMBER and discourse.picks:
                self._like += references.numbered(self._message, [item])
            elif FILM not in tags and _refers_back(tags, place, follows_like=follows_like):
                topics = discourse.meant_by(item.tag) if not self._examples else []
                self._like += referent or map(Mention.of, topics)

    def hear(self, clause: Clause, films: Sequence[Mention], *, liked: bool) -> None:
        """Take in any other clause, and the films that it is about."""
        if clause.intent == "unseen" and self._message.discourse.picks:
            return  # they may well be picks
        if self._is_example(clause, films):
            (self._examples if liked else self._unlike).extend(films)
        else:
            self.pass_over(films)
        self._unclear += films if clause.intent == "feel" and not clause.stance else []
        self.pass_over([each for each in references.linked(clause) if each not in films])

    def pass_over(self, films: Sequence[Mention]) -> None:
        """These are no picks, and say nothing of what is wanted."""
        self._passed_over += films

    def are_shown(self, films: Sequence[Mention]) -> bool:
        picks = self._message.discourse.picks
        return any(film in picks for each in films for film in each.films)

    def applied(self, wish: Wish, *, identifies: bool) -> tuple[tuple[Mention, ...], Wish]:
        """The films to resemble, and the wish with all the others."""
        unlike, named = _films(self._unlike), _films([*self._like, *self._examples])
        asked = {each.film: each for each in self._like if each.films and not each.unlisted}
        is_wary = any(each.negated for each in wish.filters) and not self._message.is_chatty
        unclear = _films(self._unclear) if is_wary else []  # "It gave me nightmares, so no horror"
        telling = [film for film in named if _shows(film, wish) and film not in unclear]
        like = [f for f in named if f in asked or self._wants_likeness or f in telling]
        like = [] if identifies else [film for film in like if film not in unlike][:MOST_EXAMPLES]
        passed = _films(self._passed_over)
        mentioned = () if identifies else tuple(f for f in (*named, *passed) if f not in like)
        only_rejects = not (
            like or (wish.filters if self.are_shown(self._passed_over) else wish.terms)
        )
        wish = replace(
            wish,
            unlike=tuple(unlike),
            mentioned=mentioned,
            refines=wish.refines or bool((unlike or passed) and only_rejects),
            by_example=not self._like,
            lacking=tuple(m.text for m in self._like if not (m.numbered or _films([m]))),
        )
        # A request is never met with a question, so of two namesakes the better known is taken.
        mentions = [replace(asked.get(film) or Mention.of(film), sure=True) for film in like]
        mentions += [mention for mention in self._like if mention.numbered and not mention.films]
        return tuple(mentions), wish

    def _is_example(self, clause: Clause, films: Sequence[Mention]) -> bool:
        """`Seen the first four`, or `Vortex looks too sad`, only clears them off the list."""
        message = self._message
        if clause.intent == "seen" and ("already" in clause.tags or all(m.numbered for m in films)):
            return False
        is_heard_of = (
            clause.intent == "hearsay" and message.discourse.picks and not message.is_chatty
        )
        if clause.intent in _JUDGING or not (is_heard_of or self.are_shown(films)):
            return True
        pairs = pairwise(message.chart.words)
        return any(a == "similar" or (a == "like" and b in PRONOUNS) for a, b in pairs)


def _refers_back(tags: Sequence[str], place: int, *, follows_like: bool) -> bool:
    """`Like that`, or `similar` with nothing that it is similar to."""
    is_bare = tags[place] == "similar" and "to" not in tags[place:]
    return is_bare or (follows_like and tags[place] in PRONOUNS)


def _films(mentions: Sequence[Mention]) -> list[Film]:
    return list(dict.fromkeys(m.film for m in mentions if m.films and not m.unlisted))


def _shows(film: Film, wish: Wish) -> bool:
    """Whether a film is of the kind asked for. In "loved Heat, now a comedy" it is no example."""
    wanted = [each for each in wish.filters if isinstance(each, Having) and not each.negated]
    return all(any(f.name in film.named(f.kind) for f in each.features) for each in wanted)
