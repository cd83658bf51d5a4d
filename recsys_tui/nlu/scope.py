"""A request's terms, each marked with whether a negation, an `or` or a description covers it.

A negation covers a list of terms, and ends at the first word that it does not reach across.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from recsys_tui.catalog import FeatureKind
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.tagging import FILM, STARS, Message
from recsys_tui.nlu.terms import Lexeme, having, rated
from recsys_tui.nlu.tokens import SENTENCE_ENDS, STOPS
from recsys_tui.recommender.filters import ACCLAIMED, Filter, Flagged, Having

Positions = Collection[int]
_HIGH_PRAISE = ("very", "good"), ("really", "good")
_KINDS_OF_FILM = {FeatureKind.GENRE, FeatureKind.MOOD}
_OF_THE_TOPIC = {
    f"same-{kind.name.lower()}": kind
    for kind in (FeatureKind.DIRECTOR, FeatureKind.ACTOR, FeatureKind.STUDIO, FeatureKind.COMPOSER)
}
_ASKING_ANEW = ("need", "want")


class Role(Enum):
    FILTER = auto()
    TEXT = auto()
    """Says what the film is about."""
    GLUE = auto()


@dataclass
class Node:
    lexeme: Lexeme
    role: Role
    negated: bool = False
    in_description: bool = False
    alternative: bool = False
    is_chatter: bool = False
    sentence: int = 0


def scoped_nodes(message: Message, positions: Positions, negated: Positions) -> list[Node]:
    nodes = [_node(message, each) for each in _lexemes(message) if each.start in positions]
    _mark_structure(message, nodes, negated)
    return nodes


def _lexemes(message: Message) -> Iterator[Lexeme]:
    """The message's terms, with its films and stars back among them."""
    extra = [Lexeme(item.start, item.end, FILM) for item in message.items if item.tag == FILM]
    for item in message.items:
        if item.tag == STARS and item.stars and (stars := item.stars.value):
            extra.append(Lexeme(item.start, item.end, rated(stars)))
    yield from sorted([*message.lexemes, *extra], key=lambda lexeme: lexeme.start)


def _node(message: Message, lexeme: Lexeme) -> Node:
    lexeme = lexeme._replace(meaning=_referred_to(message, lexeme.meaning) or lexeme.meaning)
    praise = message.chart.word(lexeme.start - 1), message.chart.word(lexeme.start)
    if praise in _HIGH_PRAISE:  # no term, as it is more often an opinion
        lexeme = lexeme._replace(meaning=ACCLAIMED)
    if isinstance(lexeme.meaning, Filter):
        return Node(lexeme, Role.FILTER)
    word = message.chart.word(lexeme.start)
    is_glue = lexeme.meaning or word in lexicon().ordinary or not word[0].isalpha() or len(word) < 2
    return Node(lexeme, Role.GLUE if is_glue else Role.TEXT)


def _referred_to(message: Message, meaning: Filter | str) -> Filter | None:
    """`That director` is of the film last spoken of, and `another director` not the top pick's."""
    topic, picks = message.discourse.topic, message.discourse.picks
    if meaning == "other-director" and (film := topic or next(iter(picks), None)):
        return ~having(FeatureKind.DIRECTOR, *film.directors) if film.directors else None
    if topic and isinstance(meaning, str) and (kind := _OF_THE_TOPIC.get(meaning)):
        names = topic.named(kind)[: None if kind is FeatureKind.DIRECTOR else 1]
        return having(kind, *names) if names else None
    return None


def _mark_structure(message: Message, nodes: Sequence[Node], negated: Positions) -> None:
    negating = describing = alternative = optional = False
    covered = sentence = 0
    for place, node in enumerate(nodes):
        meaning, word = node.lexeme.meaning, message.chart.word(node.lexeme.start)
        if place and nodes[place - 1].lexeme.meaning == "about" and word in lexicon().subjects:
            node.role = Role.TEXT if node.role is Role.GLUE else node.role
        if node.role is not Role.GLUE:
            is_implied = node.lexeme.start in negated and word not in ("no", "not", "nothing")
            is_implied &= not (isinstance(meaning, Flagged) and meaning.negated)  # "standalone"
            node.negated = negating or is_implied
            if node.negated and word in lexicon().narrower:  # "no boxing" is not "no sports"
                node.role = Role.TEXT
            node.alternative, alternative, covered = alternative, False, covered + 1
            negating &= message.chart.word(node.lexeme.start - 1) != "non"  # only its own word
            if optional:
                node.role, node.negated = Role.GLUE, False
        elif meaning == FILM:  # "no Rambo or war films"
            covered += 1
        elif meaning == "not":
            negating, covered = True, 0
        elif meaning == "optional":
            negating, optional = False, True
        elif meaning == "or" or (word == "and" and covered):
            negating &= meaning == "or" or _is_term(nodes, place + 1)
            alternative = meaning == "or" or _joins_genres(message, nodes, place)
            covered *= not alternative  # "no sex or lots of swearing"
        elif word == "," and covered and _list_goes_on(message, nodes, place):
            alternative = True
        elif word in STOPS or word == "but":
            negating = describing = optional = False
            sentence += word in SENTENCE_ENDS
        else:
            negating &= word in lexicon().transparent or meaning in ("about", "director", "actor")
            negating &= not covered or meaning == "about" or word in ("a", "the", "of", "in")
        describing = meaning == "about" or (describing and word not in _ASKING_ANEW)
        node.in_description, node.sentence = describing, sentence


def _joins_genres(message: Message, nodes: Sequence[Node], place: int) -> bool:
    """`Westerns and war films` are two kinds of film, but `action and comedy` may be one."""
    sides = [node.lexeme.meaning for node in nodes[place - 1 : place + 2 : 2]]
    genres = [each for each in sides if isinstance(each, Having) and each.kinds <= _KINDS_OF_FILM]
    return len(genres) == 2 and message.chart.word(nodes[place].lexeme.start - 1).endswith("s")


def _is_term(nodes: Sequence[Node], place: int) -> bool:
    return any(
        each.role is Role.TEXT or isinstance(each.lexeme.meaning, Having)
        for each in nodes[place : place + 1]
    )


def _list_goes_on(message: Message, nodes: Sequence[Node], comma: int) -> bool:
    """`horror, gore or romance` is one list. In `no horror, funny` the comma ends it."""
    for node in nodes[comma + 1 :]:
        word = message.chart.word(node.lexeme.start)
        if node.lexeme.meaning == "or":
            return True
        if node.role is Role.GLUE and word != ",":
            return False
    return False
