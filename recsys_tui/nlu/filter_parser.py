"""Read a request as an expression: filters joined by and, or and not, and words to search by."""

from collections.abc import Collection, Sequence

from recsys_tui.catalog import FeatureKind
from recsys_tui.nlu.intent import Wish
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.scope import Node, Role, scoped_nodes
from recsys_tui.nlu.softening import soften
from recsys_tui.nlu.tagging import FILM, Message
from recsys_tui.recommender.filters import (
    Beyond,
    Filter,
    Flagged,
    Having,
    InSeries,
    OfKind,
)
from recsys_tui.recommender.query import Described

MOST_PICKS, GIST_WORDS = 100, 6
POST_WORDS = 14
"""With more words to search by than this, a message is a post, and only its opening filters."""


def read_wish(
    message: Message,
    positions: Collection[int],
    negated: Collection[int] = (),
    *,
    identifies: bool = False,
) -> Wish:
    """From the tokens at `positions`. Those in `negated` are in a clause that rules things out."""
    nodes = scoped_nodes(message, positions, negated)
    size = sum(node.role is Role.TEXT for node in nodes)
    is_post, identifies = (
        size > POST_WORDS,
        identifies and size > max(1, sum(node.role is Role.FILTER for node in nodes)),
    )
    soften(message, nodes, is_post=is_post, identifies=identifies)
    filters = _conjunction([node for node in nodes if node.role is Role.FILTER])
    described = _described(message, nodes, is_post=is_post, identifies=identifies)

    cues = [node.lexeme.meaning for node in nodes]
    count = next((int(n.lexeme.number) for n in nodes if n.lexeme.meaning == "count"), None)
    opening = cues[: next((i for i, n in enumerate(nodes) if n.role is not Role.GLUE), len(nodes))]
    comparative = any(
        message.chart.word(n.lexeme.start) in lexicon().terms.comparatives for n in nodes
    )
    is_subject = any(map(_is_subject, filters)) or any(not each.negated for each in described)
    follows_up = (
        ("refining" in opening[:2] and "fresh" not in opening and not is_post)
        or comparative
        or "correcting" in cues
    )
    fresh = ("fresh" in cues or is_subject) and not follows_up
    relative = any(isinstance(each, Beyond) for each in filters) and not is_subject
    words = [message.chart.word(n.lexeme.start) for n in nodes if n.role is Role.TEXT]
    catalog = message.discourse.catalog
    return Wish(
        tuple(filters),
        described,
        refines=bool(filters or described or "optional" in cues) and (relative or not fresh),
        count=count and min(max(count, 1), MOST_PICKS),
        unknown=() if any(map(catalog.has_word, words)) else tuple(words),
        streaming="streaming" in cues,
    )


def _conjunction(nodes: Sequence[Node]) -> list[Filter]:
    filters: list[Filter] = []
    for node in nodes:
        new, last = node.lexeme.meaning, filters[-1] if filters else None
        assert isinstance(new, Filter)
        if node.negated:
            new = ~new
        elif (
            isinstance(new, Having)
            and isinstance(last, Having)
            and not (last.negated or new.negated)
        ) and (node.alternative or (new.is_exclusive and new.kinds == last.kinds)):
            new = Having(last.features + new.features)
            filters.pop()
        if new not in filters and not (new.negated and ~new in filters):  # "dark but not too dark"
            filters.append(new)
    return filters


def _described(
    message: Message, nodes: Sequence[Node], *, is_post: bool, identifies: bool
) -> tuple[Described, ...]:
    found = []
    for negated in (False,) if is_post or identifies else (False, True):
        own = [
            n
            for n in nodes
            if (n.negated == negated or identifies)
            and n.lexeme.meaning not in (FILM, "not", "streaming")
        ]
        content = [_typed(message, node) for node in own if node.role is Role.TEXT]
        if content:
            gist = list(dict.fromkeys(content))
            shown = " ".join(gist[:GIST_WORDS]) + ("…" if gist[GIST_WORDS:] else "")
            text = " ".join(content if negated else (_typed(message, node) for node in own))
            found.append(Described(text, shown, negated, identifies))
    return tuple(found)


def _typed(message: Message, node: Node) -> str:
    tokens = message.chart.tokens
    return message.chart.text[tokens[node.lexeme.start].start : tokens[node.lexeme.end - 1].end]


def _is_subject(each: Filter) -> bool:
    """A genre, mood or person starts a new request, where a year or a length narrows the last."""
    if isinstance(each, Having):
        return not (each.negated or each.is_exclusive or FeatureKind.CERTIFICATE in each.kinds)
    return isinstance(each, InSeries | OfKind | Flagged) and not each.negated
