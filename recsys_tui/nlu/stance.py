"""The stars that a clause's words of feeling give."""

from collections.abc import Mapping

from recsys_tui.nlu.clause_model import ClauseModel
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.tagging import FILM, WORDS, Message

CLEAR_STANCE, CLEAR_IDIOM = 0.85, 0.97
"""How probable stars must be: with a plain word of feeling, and with none."""
SHORT_WORD = 5
"""A longer word that the library never uses is more often rare than mistyped."""


def stance(message: Message, model: ClauseModel, places: range) -> float | None:
    """For the items at these places, if they are clear enough."""
    items = message.items[places.start : places.stop]
    is_plain = any(lexicon().classes.get(item.tag) in ("GOOD", "FELT") for item in items)
    odd = (word for item in items if item.tag == WORDS for word in message.words(item))
    is_word = message.discourse.catalog.has_word
    if not is_plain and any(len(word) <= SHORT_WORD and not is_word(word) for word in odd):
        return None  # "Heat was giid"
    needed = CLEAR_STANCE if is_plain else CLEAR_IDIOM
    stars = _likeliest(model.chances("stance", places), needed)
    if not stars and message.is_chatty and any(item.tag in (FILM, "it") for item in items):
        alone = ClauseModel(message, places)  # a post's chatter can blur it
        return _likeliest(alone.chances("stance", places), needed)
    return stars


def _likeliest(chances: Mapping[str, float], needed: float) -> float | None:
    """If the stars within one of them are probable enough between them."""
    stars = {float(label): each for label, each in chances.items() if label != "unclear"}
    best = max(stars, key=stars.__getitem__)
    near = sum(each for value, each in stars.items() if abs(value - best) <= 1)
    return best if near >= needed else None
