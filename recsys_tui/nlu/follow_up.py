"""A new subject starts a new request, unless it is worded as a follow-up. The rest narrows."""

from collections.abc import Sequence
from itertools import takewhile

from recsys_tui.catalog import FeatureKind
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.scope import Node, Role
from recsys_tui.nlu.tagging import Message
from recsys_tui.recommender.filters import Beyond, Filter, Having, SuitsAge, Within
from recsys_tui.text import word_set

_SAME_LIST, _COMPANY = word_set("again left remaining"), word_set("he she they hes shes")
_NARROWING = {FeatureKind.CERTIFICATE, FeatureKind.COUNTRY}


def is_follow_up(
    message: Message, nodes: Sequence[Node], filters: Sequence[Filter], *, is_post: bool
) -> bool:
    cues = [node.lexeme.meaning for node in nodes]
    opening = [node.lexeme.meaning for node in takewhile(lambda n: n.role is Role.GLUE, nodes)]
    if len(opening) == len(nodes):
        is_cued = not {"optional", "count", "streaming"}.isdisjoint(cues)
        wants_same_list = not _SAME_LIST.isdisjoint(message.chart.words)
        return is_cued or wants_same_list or cues[:1] == ["refining"]
    words = {message.chart.word(node.lexeme.start) for node in nodes}
    goes_on = "refining" in opening[:2] or cues[0] in ("about", "actor")
    goes_on &= "fresh" not in opening
    goes_on |= "refining" in (*opening[-1:], cues[-1])  # "do you have any with", "as well"
    goes_on |= opening[-1:] == ["actor"] and len(filters) == 1  # "something with Will Ferrell"
    goes_on |= opening[-1:] in (["about"], ["actor"]) and "anything" in message.chart.words[:2]
    goes_on |= "still" in message.chart.words[:3] or not words.isdisjoint(["ones", "prefer"])
    goes_on |= message.chart.word(0) in _COMPANY and "fresh" not in cues  # "he loves John Wayne"
    narrows = not words.isdisjoint([*lexicon().terms.comparatives, "only"])
    if (goes_on and not is_post) or narrows or "correcting" in cues:
        return True
    is_described = any(node.role is Role.TEXT and not node.negated for node in nodes)
    return not (is_described or any(map(_is_subject, filters)))


def _is_subject(each: Filter) -> bool:
    if isinstance(each, Having):
        return not (each.negated or each.is_exclusive or each.kinds & _NARROWING)
    return not (each.negated or isinstance(each, Within | Beyond | SuitsAge))
