"""When a clause must be confirmed before anything is stored."""

import re
from functools import cache

from recsys_tui.nlu import classifier
from recsys_tui.nlu.clauses import OPINIONS, Clause
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.tagging import FILM, KIND, NAME, NUMBER, STARS, WORDS
from recsys_tui.nlu.tokens import word_set

SURE_ODDS = 7 / 3
UNFAMILIAR_IN_OPINION, UNFAMILIAR_IN_COMMAND = 1.5, 4
"""What the odds are divided by, for each word that the intent's templates hardly use.

A linear model gets no evidence from such a word, so is too sure of a wording that it never saw.
People chatter more around an opinion than around a command.
"""
LONGEST_PLAIN = 5
_ASKING = word_set("what whats which who whos how why where when is are does has")
_SHAPES = {FILM: "F", NUMBER: "9", STARS: "9", "GOOD": "G", "FELT": "V", "or": "/"}
_SHAPES |= dict.fromkeys((KIND, NAME, WORDS), "w")
_RUN_ON = {"score": "/|F.*99|.9F|9w9|F.*(9.*F|F.*9).*9|^w[^F]*$", "feel": "FG+FG|F.*V.*F.*V"}
"""Over a clause's shapes: `Heat 3 or 4`, `Toy Story 2 4`, `Xyzzy 4`, `Heat great Ran meh`."""


def in_doubt(clause: Clause) -> bool:
    intent, tags = clause.intent, clause.tags
    is_question = tags[0] in _ASKING and {"a", "an", "you", "it"}.isdisjoint(tags[1:2])
    if is_question or intent == "want" or clause.is_of_a_series:  # to want may mean now
        return True
    known, cost = _familiar(intent), UNFAMILIAR_IN_OPINION
    if intent not in OPINIONS:
        known, cost = known - {WORDS, NAME} if FILM in tags else known, UNFAMILIAR_IN_COMMAND
    odds = SURE_ODDS * cost ** len({*tags} - known)
    return clause.chance < odds / (1 + odds) or _is_run_on(clause) or _describes(clause)


@cache
def _familiar(intent: str) -> frozenset[str]:
    return frozenset(classifier.table("familiar")[intent].split())


def _is_run_on(clause: Clause) -> bool:
    """It has a verdict that could be on another film, or a number that could be in a title."""
    shape = "".join(_SHAPES.get(lexicon().classes.get(tag, tag), " ") for tag in clause.tags)
    return clause.intent in _RUN_ON and bool(re.search(_RUN_ON[clause.intent], shape))


def _describes(clause: Clause) -> bool:
    """A long statement of a film's kind, with no "I", may not judge it."""
    length = sum(tag.isalpha() and tag != FILM for tag in clause.tags)
    is_impersonal = clause.intent == "feel" and not clause.is_first_person
    return is_impersonal and KIND in clause.tags and length > LONGEST_PLAIN
