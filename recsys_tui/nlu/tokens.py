"""Split a message into words, numbers and stops, remembering where each was typed."""

import re
from collections.abc import Callable, Collection
from functools import lru_cache
from typing import NamedTuple

from recsys_tui.catalog.normalize import words
from recsys_tui.text import word_set

SENTENCE_ENDS = frozenset(".!?")
STOPS = SENTENCE_ENDS | frozenset(",;:-")
LIST_JOINTS = word_set(", ; and or nor vs versus plus /")
NEGATIONS = word_set("not no never didnt dont doesnt wasnt isnt werent arent cant couldnt wont")
NEGATIONS |= word_set("wouldnt havent hasnt cannot neither hardly barely")
ALWAYS_CAPITAL = word_set("i im ive id ill")
EMOJI = {"👍": "liked", "👎": "disliked", "🔥": "brilliant", "😴": "boring", "💩": "awful"}
EMOJI |= dict.fromkeys("❤♥😍", "loved")
_TOKEN = re.compile(
    r"""
    ^/\w+                                   # a command
    | [★⭐*]\ufe0f?(?:\ ?[★⭐*☆]\ufe0f?)*    # drawn stars
    | [👍👎🔥😴💩❤♥😍][👍👎🔥😴💩❤♥😍\ufe0f🏻-🏿]*
    | \d{4}-\d\d-\d\d
    | (?: (?<!\S)-)? (?: \d+(?:\.\d+|,\d(?!\d)|[-–]\d+)? | (?<![\w.])\.\d )  (?![\w'’])
    | \d+(?:\.\d+)?(?=(?:h|hrs?|hours?|m|mins?|minutes?|stars?)(?![^\W\d])|½)
    | (?<=\d)h(?=\d)
    | ->|=|(?<=\s)[-–—]+(?=\s)
    | [½%/\#<>&+:] | \.+ | [,;!?]+
    | [^\W_](?:[^\W_]|[\u0300-\u036f'’])*
    """,
    re.VERBOSE,
)
_SPOKEN = {"&": "and", "+": "and", "=": "-", "->": "-"}
_BULLET = re.compile(r"(?:^|(?<=[;:] ))(?:[-*•]|\[[ x]?\]) (?=\w)")
_NUMBERING = re.compile(r"(?<!\S)(\d\d?)[.)] ?(?=[^\W\d]|(?<= )\d)")
POST = 50
"""From this many tokens, titles, names and typos are sought only where they are likely."""
SHORTEST_TYPO = 4
_MISTAKEN = "qwertyuiop asdfghjkl zxcvbnm aeiaoeuiy sck sz"
"""Letters that are typed for their neighbours here: by the keyboard, or by ear."""


class Token(NamedTuple):
    word: str
    """Lower case, with no accents or apostrophes."""
    start: int
    end: int


def without_list_marks(text: str) -> str:
    """`1. Heat 2. Alien` is `Heat; Alien`: a list's numbers are no stars, nor its bullets."""
    numbers = [int(found[1]) for found in _NUMBERING.finditer(text)]
    if numbers[:2] == [1, 2] and (len(numbers) == 2 or 3 in numbers[2:4]):
        text = _NUMBERING.sub("; ", text)
    return re.sub(r"([;:,]) ?;", r"\1", _BULLET.sub("", text)).lstrip("; ")


def tokenise(text: str) -> list[Token]:
    return [Token(_word(found[0]), *found.span()) for found in _TOKEN.finditer(text)]


def corrected(token: Token, vocabulary: Collection[str], is_word: Callable[[str], bool]) -> Token:
    """`lvoed` becomes `loved`, but `lived` stays: it is a word. Titles are read as typed."""
    word = token.word
    if word in vocabulary or len(word) < SHORTEST_TYPO or not word.isalpha() or is_word(word):
        return token
    for times in 1, 2:  # "sooo gooood"
        if (plain := re.sub(r"(.)\1{2,}", r"\1" * times, word)) in vocabulary:
            return token._replace(word=plain)
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    near = extract(word, vocabulary, scorer=OSA.distance, score_cutoff=1 + len(word) // 9)
    # People seldom slip on the first letter; a swap or a doubling is the likeliest slip.
    fitting = [known for known, _, _ in near if known[0] == word[0] and _is_slip(word, known)]
    ranked = sorted((set(each) != set(word), not set(word) <= set(each), each) for each in fitting)
    return token._replace(word=ranked[0][-1]) if ranked else token


def _is_slip(word: str, known: str) -> bool:
    """With one letter changed it is as likely another word: `concept` is not `concert`."""
    if len(word) == SHORTEST_TYPO or len(known) < SHORTEST_TYPO:
        return len(known) >= SHORTEST_TYPO and set(word) <= set(known)
    changed = [a + b for a, b in zip(word, known, strict=False) if a != b]
    is_changed = len(word) == len(known) and len(changed) == 1
    return not is_changed or changed[0] in _MISTAKEN or changed[0][::-1] in _MISTAKEN


@lru_cache(maxsize=4096)
def _word(typed: str) -> str:
    if spoken := _SPOKEN.get(typed) or EMOJI.get(typed[0]):
        return spoken
    if typed[0] in ".,;!?-–—" and not typed[-1].isdecimal():
        return "?" if "?" in typed else "-" if typed[0] in "–—" else typed[0]
    if re.fullmatch("[1-5]s", typed):  # "both solid 4s"
        return typed[0]
    if typed[0].isalpha() or (typed[0].isdecimal() and typed[-1].isalpha()):
        return "".join(words(typed)) or typed
    return typed.casefold()
