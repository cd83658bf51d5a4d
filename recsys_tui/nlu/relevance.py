"""Which clauses bear on a request, and which must be quoted as not used."""

from collections.abc import Sequence

from recsys_tui.nlu import references
from recsys_tui.nlu.clauses import ASIDES, OTHER, PROBABLE, REQUESTS, SOCIAL, Clause
from recsys_tui.nlu.intent import Intent, Reading
from recsys_tui.nlu.refusals import REFUSALS, averse_word
from recsys_tui.nlu.tagging import FILM, KIND, NUMBER, PERSON, STARS, Message

PLAIN_CHATTER = 0.85
"""How probable small talk must be, to be passed over without a word."""


def is_background(message: Message, aside: Clause, clauses: Sequence[Clause]) -> bool:
    """`I just got dumped` is searched for, unless the message also says what it wants."""
    if aside.intent in (*SOCIAL, "comment"):
        return False
    is_chatter = aside.intent in ("excuse", "remark") and (aside.chance or KIND not in aside.tags)
    if not is_chatter or FILM in aside.tags or message.is_chatty:
        return aside.intent != "excuse"
    return not _wants_something(clauses)


def is_doubtful_refusal(message: Message, request: Clause) -> bool:
    """Nothing is ruled out on a guess."""
    is_guess = request.intent in REFUSALS and not request.is_sure
    return is_guess and averse_word(message, request) is None


def is_unusable(message: Message, request: Clause, clauses: Sequence[Clause]) -> bool:
    """It refuses nothing that was recognised, or is hardly a request beside one that is."""
    if message.is_chatty:
        return False
    is_vague = request.chance < PROBABLE and {FILM, KIND, PERSON}.isdisjoint(request.tags)
    is_empty = request.intent in REFUSALS and not request.has_terms
    return is_empty or (is_vague and _wants_something(clauses))


def unused(message: Message, idle: Sequence[Clause], planned: Sequence[Intent]) -> Reading:
    """Say what was passed over, unless the message is a long one."""
    parts = (message.text(each.span) for each in idle if _is_missed(each, planned))
    text = " … ".join(part.strip(",;:.!- ") for part in parts)
    return (Intent("unused", text=text),) if text and not message.is_chatty else ()


def _wants_something(clauses: Sequence[Clause]) -> bool:
    return any(each.intent in REQUESTS and each.is_sure and each.has_terms for each in clauses)


def _is_missed(clause: Clause, planned: Sequence[Intent]) -> bool:
    """Not if it is plainly chatter, or only leads in: `I expected to hate Heat, but`."""
    if films := references.linked(clause):
        acted_on = {film for intent in planned for film in intent.mentions}
        return clause.speaker == OTHER or not acted_on.issuperset(films)
    is_chatter = clause.intent in ASIDES and clause.chance >= PLAIN_CHATTER
    return not (is_chatter and {KIND, PERSON, NUMBER, STARS}.isdisjoint(clause.tags))
