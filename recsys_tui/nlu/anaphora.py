"""Follow the films through a message, so that "it", "2" or no word at all can refer to one."""

from collections.abc import Sequence
from itertools import pairwise, product

from recsys_tui.nlu import references, series
from recsys_tui.nlu.clauses import EDITS, OPINIONS, OTHER, REQUESTS, SOCIAL, Clause
from recsys_tui.nlu.discourse import PLURAL
from recsys_tui.nlu.intent import Mention
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.tagging import (
    FILM,
    KIND,
    NAME,
    NUMBER,
    PERIODS,
    PERSON,
    STARS,
    WORDS,
    Item,
    Message,
)
from recsys_tui.nlu.tokens import STOPS
from recsys_tui.text import word_set

MOST_IN_A_RUN = 100
_PARTS = word_set("part episode chapter vol volume season")
_CORRECTING = word_set("actually no wait make more sorry call maybe now")
_ALSO = word_set("and with as plus")
_MAY_BE_SEEN = word_set("film like howmany unsave") | OPINIONS
_ANOTHER = {*product(("first", "second", "other", "original"), ("one", "ones", NUMBER))}
_EXCEPT = word_set("except but apart bar")
_DIFFERING = {(word, FILM) for word in ("no", "isnt", "wasnt")}
_NAMING = {NAME, PERSON, "thing"}
_NOT_SEEN = word_set("unseen save want decline")


class Referents:
    """Ask it about each clause in turn, and then `note` that clause."""

    def __init__(self, message: Message, clauses: Sequence[Clause]) -> None:
        self._message, self._clauses = message, clauses
        self._intents, self._place = {each.intent for each in clauses}, 0
        self.last: list[Mention] = []
        self._source: Clause | None = None
        """The clause that `last` came from."""
        self.is_lost = False
        """A film was spoken of and not found, so `the first one` may be no pick."""

    def note(self, clause: Clause, films: list[Mention]) -> None:
        self._place += 1
        if clause.intent == "comment" and self._source:  # "not as good as Heat" changes no subject
            return
        if films[1:] and _DIFFERING.intersection(pairwise(clause.tags)):  # "Heat is no Casino"
            films = films[:1]
        if films and (FILM in clause.tags or not self._source or clause.intent == "unseen"):
            self.last, self._source = films, clause
        elif clause.intent == "unseen":
            self._source = clause
        elif not films and _is_of_some_film(clause):
            self.last, self._source, self.is_lost = [], clause, True

    def subjects(self, clause: Clause, *, stores: bool) -> list[Mention]:
        message, tags = self._message, clause.tags
        is_edit = stores or clause.intent == "skip"
        if is_edit and clause.is_of_a_series and (films := series.whole(message, clause)):
            return films
        if clause.intent == "seen" and (rest := self._all_but(clause)) is not None:
            return rest
        if FILM in tags:
            before = tags[: tags.index(FILM)] if clause.intent == "save" else []
            is_joined = {"it", "that"} & {*before} and before[-1] in _ALSO  # "add it and Heat"
            also = (self.last or self._topic(clause)) if is_joined else []
            return also + references.subjects(message, clause, stores=stores)
        if films := series.by_ordinal(message, clause):
            return films
        film = next((m.film for m in self.last if m.films), message.discourse.topic)
        if films := series.by_year(message, clause, film):
            return films
        if not ((clause.has_pronoun and tags[0] != NUMBER) or message.is_chatty):
            if film and (related := series.related(message, clause, film)) is not None:
                return related
            if own := self._own(clause, stores):
                return own
        return self._elsewhere(clause)

    @property
    def _follows_a_name(self) -> bool:
        return any(PERSON in each.tags for each in self._clauses[: self._place + 1])

    def _all_but(self, clause: Clause) -> list[Mention] | None:
        """The other picks, in `all of those except Heat`."""
        tags = clause.tags
        if "all" not in tags or _EXCEPT.isdisjoint(tags[tags.index("all") :]):
            return None
        picks = self._message.discourse.picks
        named = references.linked(clause) or references.numbered(self._message, clause.items)
        spared = {film for each in named for film in each.films}.intersection(picks)
        return [Mention.of(film) for film in picks if spared and film not in spared]

    def _elsewhere(self, clause: Clause) -> list[Mention]:
        """The films of an earlier clause, of a later one, or of the conversation."""
        is_bare_denial = clause.intent == "unseen" and not clause.has_pronoun
        if not _ANOTHER.isdisjoint(pairwise(clause.tags)) and self._source:
            return []
        if clause.intent == "seen" and self._follows_a_name and self._intents & REQUESTS:
            return []  # "not Ghibli, I've seen all of those"
        if clause.intent in EDITS and not clause.has_pronoun and _NAMING & {*clause.tags}:
            return [Mention("it", pronoun=True)]  # "not interested in the BTS thing"
        if self._source and FILM not in self._source.tags and (films := self._several(clause)):
            return films
        if self._source and not (is_bare_denial and self._source.intent in OPINIONS):
            is_opinion = clause.intent in OPINIONS
            fits = not is_opinion or _may_follow(clause, self._source, len(self.last))
            return self.last if fits else []
        discourse = self._message.discourse
        if clause.intent == "score" and clause.tags[-1] in STOPS and discourse.awaits_stars:
            return [discourse.pronoun()]
        if later := next((c for c in self._clauses[self._place :] if FILM in c.tags), None):
            only_names = later.intent in ("film", "remark") and clause.intent != "unseen"
            return references.linked(later) if only_names and not clause.has_pronoun else []
        return self._topic(clause)

    def _own(self, clause: Clause, stores: bool) -> list[Mention]:
        """Picks by their bare numbers, or else a title that the linker did not know."""
        tags = clause.tags
        numbers = [item for item in clause.items if item.tag == NUMBER and self._may_be_pick(item)]
        if clause.intent == "score" and STARS not in tags:
            del numbers[-1:]
        if not _PARTS.isdisjoint(tags) and NUMBER in tags:  # of some series, and no pick
            return [Mention("it", pronoun=True)]
        if "through" in tags and len(numbers) == 2:
            first, last = (min(max(int(item.number), 1), MOST_IN_A_RUN) for item in numbers)
            return [self._message.discourse.pick(each) for each in range(first, last + 1)]
        is_subject = tags[:2] in ([NUMBER, "was"], [NUMBER, "is"], ["is", NUMBER])
        if is_subject or (NAME not in tags and WORDS not in tags):
            after_title = self.last and not self.last[0].numbered and clause.intent in OPINIONS
            return [] if after_title else references.numbered(self._message, numbers)
        if self.last and NAME not in tags and clause.intent != "score":
            return []
        return references.subjects(self._message, clause, stores=stores)

    def _may_be_pick(self, number: Item) -> bool:
        """Not in `two of them`, or `back in 5`."""
        word = self._message.chart.word
        is_wait = word(number.start - 1) == "in" and word(number.start - 2) != "interested"
        counts = word(number.end) == "of" or word(number.end) in PERIODS
        return not (is_wait or counts)

    def _topic(self, clause: Clause) -> list[Mention]:
        intents, discourse, tags = self._intents, self._message.discourse, {*clause.tags}
        if not self._message.is_chatty and (films := self._several(clause)):
            return films
        if clause.intent == "unseen" and not (clause.has_pronoun or discourse.topic):
            return []
        is_remark = clause.intent == "feel" and (not clause.has_pronoun or intents & SOCIAL)
        is_general = not discourse.topic and (intents & REQUESTS or tags & {KIND, "you", *PLURAL})
        is_of_a_request = intents & ({"ban", "avoid", "favour"} if clause.has_pronoun else REQUESTS)
        if self._message.is_chatty or is_general or is_of_a_request or is_remark:
            return []
        if (clause.has_pronoun and tags & PLURAL) or "other" in tags:
            return [Mention("them", pronoun=True)]  # the topic is only one film
        return [discourse.pronoun(rates_anew=clause.intent == "score" and clause.tags[0] == "it")]

    def _several(self, clause: Clause) -> list[Mention]:
        """`Seen them all` is of the picks, and `loved them` of the films just stored."""
        discourse, tags = self._message.discourse, {*clause.tags}
        is_all = tags & {"all", "every"} and tags & {*PLURAL, NUMBER}
        if self._follows_a_name:  # "not Ghibli, seen them all"
            return []
        if len(discourse.topics) > 1 and tags & PLURAL - {"these"} and clause.has_pronoun:
            is_clear = clause.intent == "save" or self._intents.isdisjoint(REQUESTS)
            return [*map(Mention.of, discourse.topics)] if is_clear else []
        numbers = range(1, len(discourse.picks) + 1)
        return [*map(discourse.pick, numbers)] if is_all and clause.intent == "seen" else []


def _is_of_some_film(clause: Clause) -> bool:
    """`The 1974 one is better`, or `seen both of those Xyzzy films`."""
    is_seen = clause.intent == "seen" and not {NAME, PERSON}.isdisjoint(clause.tags)
    return is_seen or (clause.intent not in REQUESTS and (KIND, "one") in pairwise(clause.tags))


def _may_follow(opinion: Clause, source: Clause, films: int) -> bool:
    """`Have you seen Heat? It's great` may be hearsay. `… I loved it` is not."""
    tags = [tag for tag in opinion.tags if tag not in ("and", "but")]
    has_subject = tags[:2] in ([WORDS, "was"], [WORDS, "is"], ["the", "other"])  # "reloaded was ok"
    is_of_all = films == 1 or (_is_plural(opinion) and source.is_sure)
    if source.intent in _NOT_SEEN or has_subject or not is_of_all:
        return False
    corrects = opinion.has_pronoun or not _CORRECTING.isdisjoint([*tags, source.tags[-1]])
    is_bare = KIND in tags or not corrects
    if is_bare and source.intent == opinion.intent == "score" and source.speaker == opinion.speaker:
        return False  # stars for something that was not understood
    if source.intent in _MAY_BE_SEEN and source.speaker != OTHER:
        is_judged = "GOOD" in map(lexicon().classes.get, source.tags)  # "Heat great Ran, meh"
        is_run_on = is_judged and films > 1 and source.stance is None
        return source.is_sure and not is_judged if source.intent == "film" else not is_run_on
    return opinion.is_first_person or opinion.intent == "score" or source.tags == [FILM, "?"]


def _is_plural(clause: Clause) -> bool:
    if clause.intent == "score":
        return not {*PLURAL, "all", "each", "they"}.isdisjoint(clause.tags)
    return {"it", "its", "that", "one"}.isdisjoint(clause.tags)
