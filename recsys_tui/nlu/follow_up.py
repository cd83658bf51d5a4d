"""A new subject starts a new request, unless it is worded as a follow-up. The rest narrows."""

from collections.abc import Sequence
from itertools import pairwise

from recsys_tui.catalog import FeatureKind
from recsys_tui.nlu.scope import Node, Role
from recsys_tui.nlu.tagging import Message
from recsys_tui.recommender.filters import (
    ACCLAIMED,
    HIDDEN_GEMS,
    Beyond,
    Filter,
    Flagged,
    Having,
    SuitsAge,
    Within,
)
from recsys_tui.text import word_set

WORDED_AS_ONE, BRIEF = 0.5, 5
_OPENERS = word_set("and about")
"""These narrow whenever they open a brief message, so that a person has a sure way to."""
_CARRYING_ON = word_set("so then again else")
_ADDING = word_set("too also both well and")
_STANDING = HIDDEN_GEMS, ACCLAIMED, Flagged("famous")
_NARROWING = {FeatureKind.CERTIFICATE, FeatureKind.COUNTRY}


def is_follow_up(
    message: Message, nodes: Sequence[Node], filters: Sequence[Filter], chance: float
) -> bool:
    """`chance` is the encoder's, by the wording."""
    words = message.chart.words
    if chance > WORDED_AS_ONE or (words[0] in _OPENERS and len(words) <= BRIEF):
        return True
    if all(node.role is Role.GLUE for node in nodes):
        is_cued = any(node.lexeme.meaning in ("optional", "count", "streaming") for node in nodes)
        return is_cued or not _CARRYING_ON.isdisjoint(words)
    if ("i", "still") in pairwise(words):
        return True
    is_described = any(node.role is Role.TEXT and not node.negated for node in nodes)
    return not (is_described or any(map(_is_subject, filters)))


def is_correction(message: Message) -> bool:
    words = message.chart.words
    is_meant = any(each.meaning == "correcting" for each in message.lexemes)
    return (is_meant or words[:2] == ["no", ","] or "instead" in words) and _ADDING.isdisjoint(
        words
    )


def _is_subject(each: Filter) -> bool:
    if isinstance(each, Having):
        return not (each.negated or each.is_exclusive or each.kinds & _NARROWING)
    return not (each.negated or each in _STANDING or isinstance(each, Within | Beyond | SuitsAge))
