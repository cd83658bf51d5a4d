"""Let the encoder correct the word lists: which words of a request are wanted, or unwanted."""

from collections.abc import Sequence

from recsys_tui.catalog.terms import stop_words
from recsys_tui.nlu import numbers
from recsys_tui.nlu.clause_model import ClauseModel
from recsys_tui.nlu.scope import Node, Role
from recsys_tui.nlu.tagging import WORDS, Message
from recsys_tui.nlu.tokens import NEGATIONS, POST
from recsys_tui.recommender.filters import KIDS, Filter, Flagged, OnList
from recsys_tui.text import word_set

CHATTER = {Role.GLUE: 0.5, Role.TEXT: 0.45, Role.FILTER: 0.9}
"""How probably a term must be neither, to be passed over. A lost filter costs the most."""
CLEAR, CERTAIN = 0.75, 0.94
"""How probable a role must be to count, and to undo a negation or a waiver."""
TERSE = 3
_SIGNED = NEGATIONS | word_set("nothing without less too")
"""A term that has one of these has its sign already: `no subtitles`."""


def correct(message: Message, nodes: Sequence[Node]) -> None:
    """A post is searched for whole."""
    if not nodes or len(message.chart.words) >= POST:
        return
    roles = ClauseModel(message).roles
    for node in nodes:
        start, end, meaning, _ = node.lexeme
        if not (chances := [roles[at] for at in range(start, end) if at in roles]):
            continue
        words, other = message.chart.words[start:end], min(each["other"] for each in chances)
        if other > CHATTER[node.role] and not _is_firm(message, node):
            node.role, node.is_chatter = Role.GLUE, words[0] not in stop_words()
        elif other < 1 - CLEAR and not meaning and _may_be_a_subject(words[0]):
            node.role = Role.TEXT
        elif other < 1 - CERTAIN and isinstance(meaning, Filter) and node.role is Role.GLUE:
            node.role = Role.FILTER  # "forget the epic and find a comedy"
        if _SIGNED.isdisjoint(words):
            wanted, unwanted = chances[0]["wanted"], chances[0]["unwanted"]
            node.negated = unwanted > CLEAR or (node.negated and wanted < CERTAIN)


def _may_be_a_subject(word: str) -> bool:
    return word.isalpha() and word not in stop_words() and word not in numbers.WORDS


def _is_firm(message: Message, node: Node) -> bool:
    """It cannot be mere talk: `my watchlist`, `that director`, `under two hours`, `like xyzzy`."""
    start, end, meaning, _ = node.lexeme
    if node.role is Role.TEXT:  # it may be a title, or all that was asked for
        words = message.chart.words
        is_odd = any(item.tag == WORDS and item.start <= start < item.end for item in message.items)
        return is_odd and (len(words) <= TERSE or "like" in words[max(start - 2, 1) : start])
    is_flag = isinstance(meaning, Flagged | OnList) and meaning != KIDS
    is_worked_out = end - start > 2 or node.lexeme not in message.lexemes
    return node.role is Role.FILTER and (is_flag or is_worked_out)
