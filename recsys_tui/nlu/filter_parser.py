"""Read a request as an expression: filters joined by and, or and not, and words to search by."""

from collections.abc import Sequence

from recsys_tui.catalog import FeatureKind
from recsys_tui.nlu import word_roles
from recsys_tui.nlu.follow_up import is_correction, is_follow_up
from recsys_tui.nlu.intent import Wish
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.scope import Node, Positions, Role, scoped_nodes
from recsys_tui.nlu.softening import soften
from recsys_tui.nlu.tagging import FILM, Message
from recsys_tui.recommender.filters import Filter, Having, SuitsAge, Within
from recsys_tui.recommender.query import Described

MOST_PICKS, GIST_WORDS = 100, 6
POST_WORDS = 14
"""With more words to search by than this, a message is a post, and only its opening filters."""
_MEASURES = SuitsAge | Within
"""Their words would only mislead a search: `my 13 year old`."""


def read_wish(
    message: Message,
    positions: Positions,
    negated: Positions = (),
    goes_on: float = 0,
    *,
    identifies: bool = False,
    by_rule: bool = False,
) -> Wish:
    """From the tokens at `positions`. Those in `negated` are in a clause that rules things out."""
    nodes = scoped_nodes(message, positions, negated)
    if not by_rule:  # the encoder has learnt the words of requests, and not those of commands
        word_roles.correct(message, nodes)
    size = sum(node.role is Role.TEXT for node in nodes)
    is_post = size > POST_WORDS
    limits = sum(node.role is Role.FILTER for node in nodes)
    is_new = identifies  # a description is of one film, whatever was asked before
    identifies &= size > limits + 1 or is_post
    soften(message, nodes, is_post=is_post, identifies=identifies)
    filters = _conjunction([node for node in nodes if node.role is Role.FILTER])
    described = _described(message, nodes, is_post=is_post, identifies=identifies)

    count = next((int(n.lexeme.number) for n in nodes if n.lexeme.meaning == "count"), None)
    words = [message.chart.word(n.lexeme.start) for n in nodes if n.role is Role.TEXT]
    catalog = message.discourse.catalog
    return Wish(
        tuple(filters),
        described,
        refines=not is_new and is_follow_up(message, nodes, filters, goes_on * (not is_post)),
        corrects=is_correction(message),
        count=count and min(max(count, 1), MOST_PICKS),
        unknown=() if any(map(catalog.has_word, words)) else tuple(words),
        streaming=any(node.lexeme.meaning == "streaming" for node in nodes),
        is_alone=any(each.meaning == "alone" for each in message.lexemes),
    )


def _conjunction(nodes: Sequence[Node]) -> list[Filter]:
    filters: list[Filter] = []
    for node in nodes:
        new, last = node.lexeme.meaning, filters[-1] if filters else None
        assert isinstance(new, Filter)
        if node.negated and not isinstance(new, SuitsAge):
            new = ~new
        elif isinstance(new, Having) and isinstance(last, Having):
            is_either = node.alternative and _is_era(new) == _is_era(last)
            is_either |= new.is_exclusive and new.kinds == last.kinds
            is_either |= new.kinds == last.kinds == {FeatureKind.CERTIFICATE}
            if is_either and not (last.negated or new.negated):
                new = Having(last.features + new.features)
                filters.pop()
        if ~new in filters and node.sentence > nodes[0].sentence:  # a later sentence corrects
            filters.remove(~new)
        if {new, ~new}.isdisjoint(filters):  # the first stands in "dark but not too dark"
            filters.append(new)
    return filters


def _is_era(each: Having) -> bool:
    return FeatureKind.DECADE in each.kinds


def _described(
    message: Message, nodes: Sequence[Node], *, is_post: bool, identifies: bool
) -> tuple[Described, ...]:
    found = []
    for negated in (False,) if is_post or identifies else (False, True):
        own = [n for n in nodes if n.lexeme.meaning not in (FILM, "not", "streaming", "alone")]
        own = [node for node in own if not node.is_chatter]
        own = [node for node in own if node.negated == negated or identifies]
        own = [n for n in own if n.role is Role.TEXT or not isinstance(n.lexeme.meaning, _MEASURES)]
        content = [_typed(message, node) for node in own if _is_searched(message, node)]
        if content:
            gist = list(dict.fromkeys(content))
            shown = " ".join(gist[:GIST_WORDS]) + ("…" if gist[GIST_WORDS:] else "")
            text = " ".join(content if negated else (_typed(message, node) for node in own))
            found.append(Described(text, shown, negated, identifies))
    return tuple(found)


def _is_searched(message: Message, node: Node) -> bool:
    """`Dogs` keeps to films about animals, and also ranks those about dogs first."""
    is_narrower = message.chart.word(node.lexeme.start) in lexicon().narrower and not node.negated
    return node.role is Role.TEXT or (node.role is Role.FILTER and is_narrower)


def _typed(message: Message, node: Node) -> str:
    tokens = message.chart.tokens
    return message.chart.text[tokens[node.lexeme.start].start : tokens[node.lexeme.end - 1].end]
