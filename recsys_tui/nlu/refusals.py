"""Which words a clause that refuses something rules out."""

from recsys_tui.nlu.clauses import Clause
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.tagging import Message
from recsys_tui.nlu.tokens import NEGATIONS, STOPS
from recsys_tui.text import word_set

REFUSALS = word_set("avoid ban")
_TURNING = STOPS | word_set("but just and so only more unless except rather")


def negated(message: Message, clause: Clause) -> range:
    """What an `avoid` rules out, whatever stands between its "not" and that, or with no "not"."""
    if clause.intent not in REFUSALS:
        return range(0)
    word = message.chart.word
    if (averse := averse_word(message, clause)) is None:  # "gore makes me queasy"
        return clause.span
    terms = [item.start for item in clause.items if item.tag.isupper()]
    cues = [each.start for each in message.lexemes if each.meaning == "not"]
    cues = [cue for cue in cues if not _is_reply(word(cue + 1))]
    if reached := [(cue, at) for cue in cues for at in terms if clause.span.start <= cue < at]:
        cue, term = reached[0]
        reaches_on = clause.is_sure and word(cue) != "non"
        turns = (i for i in range(term, clause.span.stop) if word(i) in _TURNING)
        return range(cue, next(turns, clause.span.stop) if reaches_on else term + 1)
    commas = [item.start for item in clause.items if item.tag == "," and item.start < averse]
    return range(max(commas, default=clause.span.start), clause.span.stop)


def averse_word(message: Message, clause: Clause) -> int | None:
    against, word = lexicon().cues["against"] | NEGATIONS, message.chart.word
    return next((i for i in clause.span if word(i) in against and not _is_reply(word(i + 1))), None)


def _is_reply(following: str) -> bool:
    """The `no` of `no, a fantasy` or `no no` negates nothing."""
    return following in (",", "no")
