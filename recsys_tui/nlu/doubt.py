"""When a clause must be confirmed before anything is stored."""

import re
from itertools import pairwise

from recsys_tui.nlu.clauses import OPINIONS, Clause
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.tagging import FILM, KIND, NAME, NUMBER, STARS, WORDS
from recsys_tui.text import word_set

LONGEST_PLAIN = 5
_ASKING = word_set("what whats which who whos how why where when is are does has")
_TRADES = word_set("actor actress director")
_SHAPES = {
    FILM: "F",
    NUMBER: "9",
    STARS: "9",
    "GOOD": "G",
    "FELT": "V",
    "NOT": "N",
    "less": "N",
    "or": "/",
}
_SHAPES |= dict.fromkeys((KIND, NAME, WORDS), "w")
_RUN_ON = {
    "score": "/|F.*99|.9F|9w9|F.*(9.*F|F.*9).*9|^w[^F]*$",
    "feel": "FG+FG|F.*V.*F.*V|F.*F.*N",
}
"""Over a clause's shapes: `Heat 3 or 4`, `Toy Story 2 4`, `Xyzzy 4`, `Heat great Ran meh`."""


def in_doubt(clause: Clause) -> bool:
    intent, tags = clause.intent, clause.tags
    is_question = tags[0] in _ASKING and {"a", "an", "you", "it"}.isdisjoint(tags[1:2])
    is_question |= tags[-1] == "?" and "you" not in tags
    is_question |= intent in OPINIONS and tags[:2] in (["would", "you"], ["do", "you"])
    wants = not {("want", "to"), ("like", "to")}.isdisjoint(pairwise(tags))
    may_mean_now = intent == "save" and wants and lexicon().cues["later"].isdisjoint(tags)
    may_be_an_order = intent == "feel" and tags[:2] == ["dont", "recommend"]
    may_be_a_person = intent == "feel" and tags[0] == FILM and not _TRADES.isdisjoint(tags)
    is_tally = (NUMBER, "to", NUMBER) in zip(tags, tags[1:], tags[2:], strict=False)
    is_count = intent == "score" and ("are", NUMBER) in pairwise(tags)  # "Heat and Ran are two"
    if (
        is_question
        or is_count
        or (is_tally and "from" not in tags)
        or may_be_an_order
        or may_be_a_person
        or may_mean_now
        or intent == "want"
        or clause.is_of_a_series
    ):
        return True
    return not clause.is_sure or _is_run_on(clause) or _describes(clause)


def _is_run_on(clause: Clause) -> bool:
    """It has a verdict that could be on another film, or a number that could be in a title."""
    shape = "".join(_SHAPES.get(lexicon().classes.get(tag, tag), " ") for tag in clause.tags)
    return clause.intent in _RUN_ON and bool(re.search(_RUN_ON[clause.intent], shape))


def _describes(clause: Clause) -> bool:
    """A long statement of a film's kind, with no "I", may not judge it."""
    length = sum(tag.isalpha() and tag != FILM for tag in clause.tags)
    is_impersonal = clause.intent == "feel" and not clause.is_first_person
    return is_impersonal and KIND in clause.tags and length > LONGEST_PLAIN
