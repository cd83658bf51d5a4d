"""A liking or a ban lasts where it is said plainly, and not in passing."""

from collections.abc import Set
from dataclasses import replace
from itertools import takewhile

from recsys_tui.nlu.clauses import QUESTIONS, REQUESTS, Clause
from recsys_tui.nlu.doubt import in_doubt
from recsys_tui.nlu.filter_parser import read_wish
from recsys_tui.nlu.intent import Intent
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.refusals import negated
from recsys_tui.nlu.tagging import FILM, KIND, NAME, PERSON, PROFILE, WORDS, Message
from recsys_tui.recommender.filters import Having, InSeries, Within
from recsys_tui.text import word_set

RULES = word_set("ban favour")
LIKING = word_set("love like enjoy adore prefer into fan sucker enough anything my best yes")
LASTING = word_set("never ever always ban block future remember")


def lasting_rule(message: Message, clause: Clause, intents: Set[str]) -> Intent | None:
    """`intents` are those of all the message's clauses."""
    if clause.intent not in RULES or FILM in clause.tags or message.is_chatty:
        return None
    insists = not LASTING.isdisjoint(clause.tags)
    is_aside = intents & (REQUESTS - RULES | QUESTIONS)
    if _is_anothers(clause) and not insists:
        return None
    if in_doubt(clause) or (is_aside and not (insists and {KIND, PERSON} & {*clause.tags})):
        return None
    wish = read_wish(message, clause.span, negated(message, clause))
    if clause.intent == "ban":
        wants_some = any(not (f.negated or isinstance(f, Within)) for f in wish.filters)
        is_plain = bool(wish.filters) != bool(wish.described) and not wants_some
    else:
        subjects = [f for f in wish.filters if isinstance(f, Having | InSeries) and not f.negated]
        is_plain = 0 < len(subjects) == len(wish.terms) and not LIKING.isdisjoint(clause.tags)
    return Intent(clause.intent, wish=replace(wish, refines=not insists)) if is_plain else None


def _is_anothers(clause: Clause) -> bool:
    """`Priya can't stand musicals` holds only for this request."""
    subject = [*takewhile(lambda tag: tag not in (KIND, PERSON), clause.tags)]
    classes = {lexicon().classes.get(tag, tag) for tag in subject}
    others = {"KIN", "THEY", NAME, WORDS, PROFILE}
    return not (clause.is_first_person or classes.isdisjoint(others))
