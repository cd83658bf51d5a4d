"""Gather, from all of a message's clauses, the one request for picks that it makes."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from recsys_tui.catalog import Film
from recsys_tui.nlu import references
from recsys_tui.nlu.clauses import LIKENESS, PRONOUNS, Clause
from recsys_tui.nlu.filter_parser import read_wish
from recsys_tui.nlu.intent import Intent, Mention, Wish
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.tagging import FILM, KIND, NAME, NUMBER, PERSON, PROFILE, WORDS, Message
from recsys_tui.nlu.tokens import NEGATIONS, STOPS
from recsys_tui.recommender.filters import Having
from recsys_tui.text import word_set

MOST_EXAMPLES = 8
_COMPLAINTS = {"overrated", "annoying", "tedious", "pretentious"} | {
    ("didnt", "want"),
    ("didnt", "ask"),
    ("didnt", "mean"),
    ("dont", "mean"),
}
REFUSALS = word_set("avoid ban")
_TURNING = STOPS | word_set("but just and so only more unless except rather")
_OF_A_KIND = word_set("avoid ban favour allow unfilter")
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
        self._unclear: list[Mention] = []
        """Those of the examples that may not have been liked."""
        self._unlike: list[Mention] = []
        self._passed_over: list[Mention] = []
        self._names: tuple[str, ...] = ()

    def ask(self, clause: Clause, referent: Sequence[Mention]) -> None:
        """Take in a clause that asks for picks."""
        self.asked = True
        self._describing += len(clause.span) * (1 if clause.intent == "identify" else -2)
        self._positions.update(searched(self._message, clause))
        tags, discourse = clause.tags, self._message.discourse
        self._negated.update(negated(self._message, clause))
        if clause.intent == "together":
            self._names = self.profiles(clause)
        self._wants_likeness |= not LIKENESS.isdisjoint(tags)
        against = clause.intent in REFUSALS
        for place, item in enumerate(clause.items):
            before = tags[max(place - 3, 0) : place]
            against |= item.tag == FILM and not _AGAINST.isdisjoint(before)
            follows_like = before[-1:] == ["like"] or before[-2:] == ["similar", "to"]
            if item.mention:
                shunned = self._passed_over if LIKENESS.isdisjoint(tags) else self._unlike
                (shunned if against else self._like).append(item.mention)
            elif follows_like and item.tag == NUMBER and discourse.picks:
                self._like += references.numbered(self._message, [item])
            elif FILM not in tags and _refers_back(tags, place, follows_like=follows_like):
                topics = discourse.meant_by(item.tag) if not self._examples else []
                self._like += referent or map(Mention.of, topics)

    def hear(self, clause: Clause, *, liked: bool = True, stored: Sequence[Mention] = ()) -> None:
        """Take in any other clause, as background to a request."""
        films = stored or references.linked(clause)
        is_listed = all(each.numbered for each in films)
        if clause.intent == "seen" and (is_listed or "already" in clause.tags):
            self.pass_over(films)  # "seen the first four" only clears them off the list
        else:
            (self._examples if liked else self._unlike).extend(films)
        self._unclear += films if clause.intent == "feel" and not clause.stance else []
        self.pass_over([each for each in references.linked(clause) if each not in films])
        is_about_films = stored or clause.intent in ("seen", "save", "want")
        is_about_films = is_about_films or (clause.intent == "remark" and self._are_shown(films))
        is_complaint = not _COMPLAINTS.isdisjoint([*clause.tags, *pairwise(clause.tags)])
        if liked and not (is_about_films or is_complaint):
            self._positions.update(searched(self._message, clause))

    def _are_shown(self, films: Sequence[Mention]) -> bool:
        picks = self._message.discourse.picks
        return any(film in picks for each in films for film in each.films)

    def rule_out(self, clause: Clause) -> None:
        """Its kinds and people, which a later clause refused by a pronoun."""
        terms = [item.start for item in clause.items if item.tag in (KIND, PERSON)]
        self.asked = True
        self._positions.update(terms)
        self._negated.update(terms)

    def pass_over(self, films: Sequence[Mention]) -> None:
        """These are no picks, and say nothing of what is wanted."""
        self._passed_over += films

    def has_heard(self, clause: Clause) -> bool:
        return FILM in clause.tags or clause.span.start in self._positions

    def profiles(self, clause: Clause) -> tuple[str, ...]:
        """The others who are watching. An unknown name counts if it stands alone."""
        known = [item for item in clause.items if item.tag == PROFILE]
        unknown = [i for i in clause.items if i.tag in (NAME, WORDS) and i.end == i.start + 1]
        chosen = known or unknown[-1:] * (len(self._message.items) <= 2 * len(clause.items) < 20)
        self._positions.difference_update(item.start for item in chosen)
        return tuple(map(self._message.name, chosen))

    def intent(self) -> Intent:
        identifies = self._describing > 0
        wish = read_wish(self._message, self._positions, self._negated, identifies=identifies)
        unlike, named = _films(self._unlike), _films([*self._like, *self._examples])
        asked = {each.film: each for each in self._like if each.films and not each.unlisted}
        is_wary = any(each.negated for each in wish.filters) and not self._message.is_chatty
        unclear = _films(self._unclear) if is_wary else []  # "It gave me nightmares, so no horror"
        telling = [film for film in named if _shows(film, wish) and film not in unclear]
        like = [f for f in named if f in asked or self._wants_likeness or f in telling]
        like = [] if identifies else [film for film in like if film not in unlike][:MOST_EXAMPLES]
        passed = _films(self._passed_over)
        mentioned = () if identifies else tuple(f for f in (*named, *passed) if f not in like)
        refines = wish.refines or bool((unlike or passed) and not (like or wish.terms))
        wish = replace(wish, unlike=tuple(unlike), mentioned=mentioned, refines=refines)
        # A request is never met with a question, so of two namesakes the better known is taken.
        mentions = [replace(asked.get(film) or Mention.of(film), sure=True) for film in like]
        mentions += [mention for mention in self._like if mention.numbered and not mention.films]
        command = "together" if self._names else "picks"
        return Intent(command, tuple(mentions), wish=wish, names=self._names)


def negated(message: Message, clause: Clause) -> range:
    """What an `avoid` rules out, whatever stands between its "not" and that, or with no "not"."""
    if clause.intent not in REFUSALS:
        return range(0)
    word = message.chart.word
    if (averse := averse_word(message, clause)) is None:  # "gore makes me queasy"
        return clause.span
    terms = [item.start for item in clause.items if item.tag.isupper()]
    cues = [each.start for each in message.lexemes if each.meaning == "not"]
    cues = [cue for cue in cues if not _is_reply(word(cue + 1))]
    if reached := [(cue, at) for cue in cues for at in terms if clause.span.start <= cue < at]:
        cue, term = reached[0]
        reaches_on = clause.is_sure and word(cue) != "non"
        turns = (i for i in range(term, clause.span.stop) if word(i) in _TURNING)
        return range(cue, next(turns, clause.span.stop) if reaches_on else term + 1)
    commas = [item.start for item in clause.items if item.tag == "," and item.start < averse]
    return range(max(commas, default=clause.span.start), clause.span.stop)


def averse_word(message: Message, clause: Clause) -> int | None:
    against, word = lexicon().cues["against"] | NEGATIONS, message.chart.word
    return next((i for i in clause.span if word(i) in against and not _is_reply(word(i + 1))), None)


def _refers_back(tags: Sequence[str], place: int, *, follows_like: bool) -> bool:
    """`Like that`, or `similar` with nothing that it is similar to."""
    is_bare = tags[place] == "similar" and "to" not in tags[place:]
    return is_bare or (follows_like and tags[place] in PRONOUNS)


def _is_reply(following: str) -> bool:
    """The `no` of `no, a fantasy` or `no no` negates nothing."""
    return following in (",", "no")


def searched(message: Message, clause: Clause) -> set[int]:
    """Its tokens, less those that only say how a kind of film is liked: `war films bore me`."""
    if clause.intent not in _OF_A_KIND or {KIND, PERSON}.isdisjoint(clause.tags):
        return {*clause.span}
    if clause.intent in ("allow", "unfilter"):  # `I don't mind gore` is of gore itself
        return {item.start for item in clause.items if item.tag.isupper()}
    words = {i.start for i in clause.items if i.tag.islower() and i.tag not in lexicon().ordinary}
    words -= {b.start for a, b in pairwise(clause.items) if a.tag in ("or", "nor", "no", "about")}
    if clause.intent in REFUSALS and clause.tags[0] in (NAME, WORDS, "and"):
        before = range(clause.span.start, averse_word(message, clause) or 0)  # "Priya can't stand"
        words |= {item.start for item in clause.items if item.tag in (NAME, WORDS)} & {*before}
    return {*clause.span} - (words - {each.start for each in message.lexemes if each.meaning})


def _films(mentions: Sequence[Mention]) -> list[Film]:
    return list(dict.fromkeys(m.film for m in mentions if m.films and not m.unlisted))


def _shows(film: Film, wish: Wish) -> bool:
    """Whether a film is of the kind asked for. In "loved Heat, now a comedy" it is no example."""
    wanted = [each for each in wish.filters if isinstance(each, Having) and not each.negated]
    return all(any(f.name in film.named(f.kind) for f in each.features) for each in wanted)
