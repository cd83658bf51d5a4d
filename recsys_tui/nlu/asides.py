"""What people say of themselves beside a request, which is nothing to search for.

In `a short comedy, I have class at eight`, no film about class is wanted.
"""

from collections.abc import Iterator, Sequence

from recsys_tui.catalog import FeatureKind
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.scope import Node, Role
from recsys_tui.nlu.tagging import FILM, Message
from recsys_tui.nlu.tokens import STOPS
from recsys_tui.recommender.filters import Having
from recsys_tui.text import word_set

_SUBJECTS = word_set("i im ive we weve she shes he hes")
_OPENERS = _SUBJECTS | word_set("so because cos since")
_PERSONAL = _SUBJECTS | word_set("my our its day week having planning hosting")
_THE_LIST = word_set("these those they")
_WANTING = word_set(
    "into fan prefer prefers wants obsessed interested thinking hoping feel after can could would"
)


def asides(message: Message, nodes: Sequence[Node]) -> list[list[Node]]:
    """None if they are all that was said: `I just got dumped` is a request in itself."""
    parts = [part for part in _parts(message, nodes) if _has_content(part)]
    personal = [part for part in parts if _is_personal(message, part)]
    return personal if len(personal) < len(parts) and not message.is_chatty else []


def _parts(message: Message, nodes: Sequence[Node]) -> Iterator[list[Node]]:
    part: list[Node] = []
    for node in nodes:
        word = message.chart.word(node.lexeme.start)
        if word in STOPS or (word in _OPENERS and not node.in_description):
            yield part
            part = []
        part += [node] * (word not in STOPS)
    yield part


def _has_content(part: Sequence[Node]) -> bool:
    return any(node.role is not Role.GLUE for node in part)


def _is_personal(message: Message, part: Sequence[Node]) -> bool:
    words = {message.chart.word(node.lexeme.start) for node in part}
    wants = words & _WANTING or "FELT" in map(lexicon().classes.get, words)
    is_of_the_list = words & _THE_LIST and words & lexicon().cues["seeming"]  # "these look heavy"
    if (words & _PERSONAL and "thinks" in words) or {"thats", "not"} <= words:
        return True  # "she thinks cartoons are for babies", "that's not real sci-fi"
    is_in_passing = not wants and all(map(_may_be_in_passing, part))
    return bool(words & _PERSONAL or is_of_the_list) and is_in_passing


def _may_be_in_passing(node: Node) -> bool:
    meaning = node.lexeme.meaning
    is_mood = isinstance(meaning, Having) and meaning.kinds == {FeatureKind.MOOD}
    return not (node.negated or node.in_description) and (
        is_mood or meaning in ("", "filler", FILM)
    )
