"""Where one clause ends and the next begins."""

from collections.abc import Sequence
from itertools import takewhile

from recsys_tui.nlu import classifier
from recsys_tui.nlu.clause_features import boundary_features
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.tagging import FILM, KIND, PERSON, Message
from recsys_tui.nlu.tokens import SENTENCE_ENDS, STOPS

LONGEST_HEADING = 4
CUT = {",": 0.3, **dict.fromkeys(SENTENCE_ENDS, 0.1)}
"""The chance that a cut needs after a stop: a clause too many shows, but one too few is lost."""
_LIST_GOES_ON = {(FILM, "to"), (FILM, "off"), (PERSON, "movies"), (PERSON, "films")}


def boundaries(message: Message) -> list[int]:
    """The places among its items at which a later clause starts."""
    tags = [item.tag for item in message.items]
    return [at for at, features in boundary_features(message) if _is_cut(tags, at, features)]


def _is_cut(tags: Sequence[str], place: int, features: Sequence[str]) -> bool:
    before, ahead = tags[place - 1], tags[place : place + LONGEST_HEADING + 1]
    is_heading = before in STOPS and ":" in ahead and FILM not in ahead[: ahead.index(":")]
    if before == FILM and ahead[0] == "and" and (*ahead[1:3],) in _LIST_GOES_ON:
        return False  # "add Heat and Ran to my list"
    rest = [*takewhile(lambda tag: tag not in STOPS, ahead)]  # ", both great"
    classes = [*map(lexicon().classes.get, rest)]
    is_verdict = classes[-1] == "GOOD" or (classes[0], rest[1:]) == ("FELT", ["it"])
    is_verdict &= before == "," and FILM not in rest
    is_request = before in (FILM, *STOPS) and ahead[:2] in (["can", "you"], ["could", "you"])
    is_request |= before == "," and ahead[0] in ("nothing", "something") and ahead[1:2] == [KIND]
    is_request |= [*tags[place - 2 : place + 1]] == [FILM, ",", "now"]
    is_plain = is_heading or is_verdict or is_request
    return is_plain or classifier.chance("boundary", features) > CUT.get(before, 0.5)
