"""Follow the films through a message, so that "it", "2" or no word at all can refer to one."""

from collections.abc import Sequence

from recsys_tui.nlu import references
from recsys_tui.nlu.clauses import OPINIONS, OTHER, REQUESTS, SOCIAL, Clause
from recsys_tui.nlu.intent import Mention
from recsys_tui.nlu.tagging import FILM, KIND, NAME, NUMBER, STARS, WORDS, Message

_PARTS = frozenset({"part", "episode", "chapter", "vol", "volume", "season"})
_MAY_BE_SEEN = frozenset({"film", "like", "howmany"}) | OPINIONS


class Referents:
    """Ask it about each clause in turn, and then `note` that clause."""

    def __init__(self, message: Message, clauses: Sequence[Clause]) -> None:
        self._message, self._clauses = message, clauses
        self._place = 0
        self.last: list[Mention] = []
        self._source: Clause | None = None
        """The clause that `last` came from."""

    def note(self, clause: Clause, films: list[Mention]) -> None:
        self._place += 1
        if films and (FILM in clause.tags or not self._source or clause.intent == "unseen"):
            self.last, self._source = films, clause
        elif clause.intent == "unseen":
            self._source = clause

    def subjects(self, clause: Clause, *, stores: bool) -> list[Mention]:
        if FILM in clause.tags:
            return references.subjects(self._message, clause, stores=stores)
        if not (clause.has_pronoun or self._message.is_chatty) and (
            own := self._own(clause, stores)
        ):
            return own
        if self._source and not (
            clause.intent == "unseen" and self._source.intent in OPINIONS and not clause.has_pronoun
        ):
            return (
                self.last
                if clause.intent not in OPINIONS or self._may_be_about_last(clause)
                else []
            )
        if later := next((c for c in self._clauses[self._place :] if FILM in c.tags), None):
            only_names = later.intent in ("film", "remark") and clause.intent != "unseen"
            return references.linked(later) if only_names and not clause.has_pronoun else []
        return self._topic(clause)

    def _own(self, clause: Clause, stores: bool) -> list[Mention]:
        """Picks by their bare numbers, or else a title that the linker did not know."""
        tags = clause.tags
        numbers = [item for item in clause.items if item.tag == NUMBER]
        if clause.intent == "score" and STARS not in tags:
            del numbers[-1:]
        if not _PARTS.isdisjoint(tags) and NUMBER in tags:  # of some series, and no pick
            return [Mention("it", pronoun=True)]
        if NAME not in tags and WORDS not in tags:
            if stores and (plain := references.plain_words(self._message, clause)):
                return plain
            after_title = self._source and not self.last[0].numbered
            return [] if after_title else references.numbered(self._message, numbers)
        if self.last and NAME not in tags and clause.intent != "score":
            return []
        return references.subjects(self._message, clause, stores=stores)

    def _may_be_about_last(self, clause: Clause) -> bool:
        """`Have you seen Heat? It's great` may be hearsay. `… I loved it` is not."""
        assert self._source
        source = self._source
        if source.intent in ("unseen", "save", "decline") or (
            len(self.last) > 1 and not _is_plural(clause)
        ):
            return False
        if source.intent in _MAY_BE_SEEN and source.speaker != OTHER:
            return True
        return clause.is_first_person or clause.intent == "score" or source.tags == [FILM, "?"]

    def _topic(self, clause: Clause) -> list[Mention]:
        """With no film in the message, the one that the conversation is about."""
        intents, discourse = {each.intent for each in self._clauses}, self._message.discourse
        is_remark = clause.intent == "feel" and (not clause.has_pronoun or intents & SOCIAL)
        is_general = not discourse.topic and not {KIND, "them", "those", "you"}.isdisjoint(
            clause.tags
        )
        is_general |= not intents.isdisjoint({"ban", "avoid", "favour"})  # "it" is the genre
        if (
            self._message.is_chatty
            or is_general
            or is_remark
            or (intents & REQUESTS and not discourse.topic)
        ):
            return []
        return [discourse.pronoun(rates_anew=clause.intent == "score" and clause.tags[0] == "it")]


def _is_plural(clause: Clause) -> bool:
    if clause.intent == "score":
        return not {"them", "both", "those", "all", "each", "they"}.isdisjoint(clause.tags)
    return {"it", "its", "that", "one"}.isdisjoint(clause.tags)
