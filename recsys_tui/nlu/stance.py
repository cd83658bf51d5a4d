"""The stars that a clause's words of feeling give."""

from collections.abc import Sequence

from recsys_tui.nlu import classifier
from recsys_tui.nlu.clause_features import negations, stance_features
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.tagging import FILM, NAME, PERSON, WORDS, Item, Message
from recsys_tui.nlu.tokens import STOPS
from recsys_tui.text import word_set

CLEAR_STANCE, CLEAR_IDIOM = 0.85, 0.96
"""How probable stars must be: with a plain word of feeling, and with none."""
NEGATED = "negated"
"""Among the familiar words, the negations that the stance model has seen."""
_EMPTY = {FILM, PERSON, NAME, WORDS, *STOPS} | word_set("no yes is was a an the it and")


def stance(message: Message, items: Sequence[Item]) -> float | None:
    """The likeliest stars, if those within one of them are nearly certain between them."""
    if not negations(message, items) <= classifier.familiar(NEGATED):
        return None  # an unknown "not" could turn it either way
    if all(item.tag in _EMPTY for item in items):
        return None  # "Coco is Pixar"
    chances = classifier.chances("stance", stance_features(message, items))
    stars = {float(label): each for label, each in chances.items() if label != "unclear"}
    best = max(stars, key=stars.__getitem__)
    near = sum(each for value, each in stars.items() if abs(value - best) <= 1)
    is_plain = any(lexicon().classes.get(item.tag) in ("GOOD", "FELT") for item in items)
    return best if near >= (CLEAR_STANCE if is_plain else CLEAR_IDIOM) else None
