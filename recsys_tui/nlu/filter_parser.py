"""Read a request as an expression: filters joined by and, or and not, and words to search by.

A negation covers a list of terms, and ends at the first word that it does not reach across. A
filter is hard only where it plainly says what is wanted. Inside a description, as in "the kid who
sees dead people", it is one more word to search by.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from recsys_tui.catalog import FeatureKind
from recsys_tui.nlu.intent import Wish
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.tagging import FILM, STARS, Message
from recsys_tui.nlu.terms import Lexeme
from recsys_tui.nlu.tokens import SENTENCE_ENDS, STOPS
from recsys_tui.recommender.filters import (
    KIDS,
    Beyond,
    Filter,
    Flagged,
    Having,
    InSeries,
    OfKind,
    SuitsAge,
    Within,
)
from recsys_tui.recommender.query import Described

MOST_PICKS, GIST_WORDS = 100, 6
POST_WORDS = 14
"""With more words to search by than this, a message is a post, and only its opening filters."""
TOP_RATING, RATING_SLACK = 4, 0.25
_ADJECTIVES = frozenset(
    {
        "new",
        "old",
        "short",
        "long",
        "classic",
        "modern",
        "recent",
        "later",
        "current",
        "quick",
        "earlier",
        "older",
    }
)
_LOOSE = {
    FeatureKind.GENRE,
    FeatureKind.MOOD,
    FeatureKind.LANGUAGE,
    FeatureKind.COUNTRY,
    FeatureKind.WARNING,
}


class Role(Enum):
    FILTER = auto()
    TEXT = auto()
    """Says what the film is about."""
    GLUE = auto()


@dataclass
class _Node:
    lexeme: Lexeme
    role: Role
    negated: bool = False
    in_description: bool = False
    alternative: bool = False
    sentence: int = 0


def read_wish(
    message: Message,
    positions: Collection[int],
    negated: Collection[int] = (),
    *,
    identifies: bool = False,
) -> Wish:
    """From the tokens at `positions`. Those in `negated` are in a clause that rules things out."""
    nodes = [_node(message, each) for each in _lexemes(message) if each.start in positions]
    _mark_structure(message, nodes, negated)
    size = sum(node.role is Role.TEXT for node in nodes)
    is_post, identifies = (
        size > POST_WORDS,
        identifies and size > max(1, sum(node.role is Role.FILTER for node in nodes)),
    )
    _soften(message, nodes, is_post=is_post, identifies=identifies)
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
        refines=bool(filters or described) and (relative or not fresh),
        count=count and min(max(count, 1), MOST_PICKS),
        unknown=() if any(map(catalog.has_word, words)) else tuple(words),
        streaming="streaming" in cues,
    )


def _lexemes(message: Message) -> Iterator[Lexeme]:
    """The message's terms, with its films and stars back among them."""
    extra = [Lexeme(item.start, item.end, FILM) for item in message.items if item.tag == FILM]
    for item in message.items:
        if item.tag == STARS and item.stars and (stars := item.stars.value):
            wanted = Within("rating_today", low=min(stars - RATING_SLACK, TOP_RATING))
            extra.append(Lexeme(item.start, item.end, wanted))
    yield from sorted([*message.lexemes, *extra], key=lambda lexeme: lexeme.start)


def _node(message: Message, lexeme: Lexeme) -> _Node:
    if isinstance(lexeme.meaning, Filter):
        return _Node(lexeme, Role.FILTER)
    word = message.chart.word(lexeme.start)
    is_glue = lexeme.meaning or word in lexicon().ordinary or not word[0].isalpha() or len(word) < 2
    return _Node(lexeme, Role.GLUE if is_glue else Role.TEXT)


def _mark_structure(message: Message, nodes: Sequence[_Node], negated: Collection[int]) -> None:
    negating = describing = alternative = optional = False
    covered = sentence = 0
    for place, node in enumerate(nodes):
        meaning, word = node.lexeme.meaning, message.chart.word(node.lexeme.start)
        if node.role is not Role.GLUE:
            node.negated = negating or (
                node.lexeme.start in negated and word not in ("no", "not", "nothing")
            )
            node.alternative, alternative, covered = alternative, False, covered + 1
            if optional:
                node.role, node.negated = Role.TEXT, False
        elif meaning == "not":
            negating, covered = True, 0
        elif meaning == "optional":
            negating, optional = False, True
        elif meaning == "or" or (word == "and" and covered):
            alternative = meaning == "or"
            negating &= alternative or _is_term(nodes, place + 1)
        elif word == "," and covered and _list_goes_on(message, nodes, place):
            alternative = True
        elif word in STOPS or word == "but":
            negating = describing = optional = False
            sentence += word in SENTENCE_ENDS
        elif not (word in lexicon().transparent or meaning in ("about", "director", "actor")) or (
            covered and meaning != "about" and word not in ("a", "the", "of", "in")
        ):
            negating = False
        describing |= meaning == "about"
        node.in_description, node.sentence = describing, sentence


def _is_term(nodes: Sequence[_Node], place: int) -> bool:
    return place < len(nodes) and isinstance(nodes[place].lexeme.meaning, Having)


def _list_goes_on(message: Message, nodes: Sequence[_Node], comma: int) -> bool:
    """`horror, gore or romance` is one list. In `no horror, funny` the comma ends it."""
    for node in nodes[comma + 1 :]:
        word = message.chart.word(node.lexeme.start)
        if node.lexeme.meaning == "or":
            return True
        if node.role is Role.GLUE and word != ",":
            return False
    return False


def _soften(message: Message, nodes: Sequence[_Node], *, is_post: bool, identifies: bool) -> None:
    """Turn into words to search by those filters that may not be meant as limits."""
    has_text = any(node.role is Role.TEXT and not node.negated for node in nodes)
    described = {n.sentence for n in nodes if n.role is Role.TEXT and n.in_description}
    next_is_text = False
    for node in reversed(nodes):
        meaning, word = node.lexeme.meaning, message.chart.word(node.lexeme.start)
        qualifies, next_is_text = next_is_text, node.role is Role.TEXT
        if node.role is not Role.FILTER or not isinstance(meaning, Filter):
            continue
        kinds = meaning.kinds if isinstance(meaning, Having) else set()
        is_loose = (
            (kinds and kinds <= _LOOSE)
            or word in _ADJECTIVES
            or isinstance(meaning, Flagged | OfKind)
        )
        is_setting = FeatureKind.COUNTRY in kinds and message.chart.word(node.lexeme.start - 1) in (
            "in",
            "to",
            "about",
        )
        is_era = FeatureKind.DECADE in kinds or (
            isinstance(meaning, Within) and meaning.measure == "years"
        )
        lead = message.chart.words[max(node.lexeme.start - 4, 0) : node.lexeme.start]
        if identifies or (is_era and not {"set", "place"}.isdisjoint(lead)):
            soft = True
        elif node.negated:
            soft = is_post and not (kinds and kinds <= _LOOSE)
        elif isinstance(meaning, SuitsAge):
            soft = node.in_description and node.sentence in described
        elif is_post:
            soft = (
                bool(node.sentence or node.in_description or qualifies)
                or kinds != {FeatureKind.GENRE}
                and meaning != KIDS
            )
        else:
            inside = (node.in_description and node.sentence in described) or qualifies
            soft = (
                is_setting
                or bool(is_loose and inside)
                or (has_text and bool(kinds) and kinds <= {FeatureKind.MOOD, FeatureKind.WARNING})
            )
        if soft:
            node.role, next_is_text = Role.TEXT, qualifies or FeatureKind.MOOD not in kinds


def _conjunction(nodes: Sequence[_Node]) -> list[Filter]:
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
        ):
            if node.alternative or (new.is_exclusive and new.kinds == last.kinds):
                new = Having(last.features + new.features)
                filters.pop()
        if new not in filters and not (new.negated and ~new in filters):  # "dark but not too dark"
            filters.append(new)
    return filters


def _described(
    message: Message, nodes: Sequence[_Node], *, is_post: bool, identifies: bool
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


def _typed(message: Message, node: _Node) -> str:
    tokens = message.chart.tokens
    return message.chart.text[tokens[node.lexeme.start].start : tokens[node.lexeme.end - 1].end]


def _is_subject(each: Filter) -> bool:
    """A genre, mood or person starts a new request, where a year or a length narrows the last."""
    if isinstance(each, Having):
        return not (each.negated or each.is_exclusive or FeatureKind.CERTIFICATE in each.kinds)
    return isinstance(each, InSeries | OfKind | Flagged) and not each.negated
