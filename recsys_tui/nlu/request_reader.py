"""Gather, from all of a message's clauses, the one request for picks that it makes."""

from collections.abc import Sequence
from itertools import pairwise

from recsys_tui.nlu import references
from recsys_tui.nlu.clauses import Clause
from recsys_tui.nlu.examples import Examples
from recsys_tui.nlu.filter_parser import read_wish
from recsys_tui.nlu.intent import Intent, Mention
from recsys_tui.nlu.refusals import negated
from recsys_tui.nlu.tagging import FILM, KIND, NAME, PERSON, PROFILE, WORDS, Message
from recsys_tui.text import word_set

_COMPLAINTS = {"overrated", "annoying", "tedious", "pretentious"} | {
    ("didnt", "want"),
    ("didnt", "ask"),
    ("didnt", "mean"),
    ("dont", "mean"),
}
_TAKING_A_WISH = word_set("surprise newest follow audience order search")


class RequestReader:
    def __init__(self, message: Message) -> None:
        self._message, self.examples = message, Examples(message)
        self.asked = self._is_command = False
        self._first: Clause | None = None
        self._describing = 0
        """By how many words it describes one film more than it asks for any."""
        self._positions: set[int] = set()
        self._negated: set[int] = set()
        self._names: tuple[str, ...] = ()

    def ask(self, clause: Clause, referent: Sequence[Mention]) -> None:
        """Take in a clause that asks for picks."""
        self._first, self.asked = self._first or clause, True
        self._describing += len(clause.span) * (1 if clause.intent == "identify" else -2)
        self._positions.update(clause.span)
        self._negated.update(negated(self._message, clause))
        if clause.intent == "together":
            self._names = self.profiles(clause)
        self.examples.ask(clause, referent)

    def hear(self, clause: Clause, *, liked: bool = True, stored: Sequence[Mention] = ()) -> None:
        """Take in any other clause, as background to a request."""
        films = stored or references.linked(clause)
        self.examples.hear(clause, films, liked=liked)
        if clause.intent == "seen" and PERSON in clause.tags and {"all", "every"} & {*clause.tags}:
            self.rule_out(clause)  # "seen every Ghibli film"
        is_about_films = stored or clause.intent in ("seen", "save", "want", "score")
        is_reaction = clause.intent == "remark" and self.examples.are_shown(films)
        is_complaint = not _COMPLAINTS.isdisjoint([*clause.tags, *pairwise(clause.tags)])
        if liked and not (is_about_films or is_reaction or is_complaint):
            self._positions.update(clause.span)
            self._is_command |= clause.intent in _TAKING_A_WISH

    def rule_out(self, clause: Clause) -> None:
        """Its kinds and people."""
        terms = [item.start for item in clause.items if item.tag in (KIND, PERSON)]
        self._positions.update(terms)
        self._negated.update(terms)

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
        first = self._first
        is_vague = bool(first and not (first.is_sure or first.has_terms))
        goes_on = is_vague or (first.goes_on if first else self.asked)
        wish = read_wish(
            self._message,
            self._positions,
            self._negated,
            goes_on,
            identifies=identifies,
            by_rule=self._is_command,
        )
        mentions, wish = self.examples.applied(wish, identifies=identifies)
        return Intent(
            "together" if self._names else "picks", mentions, wish=wish, names=self._names
        )
