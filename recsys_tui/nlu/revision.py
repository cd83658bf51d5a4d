"""Revise the models' reading of a clause, in the light of the whole message."""

from collections.abc import Sequence
from itertools import pairwise

from recsys_tui.nlu.clauses import ME, OPINIONS, OTHER, QUESTIONS, REQUESTS, SOCIAL, Clause
from recsys_tui.nlu.tagging import FILM, KIND, NUMBER, PROFILE, Message
from recsys_tui.nlu.tokens import STOPS

LIKELY = 0.4
"""How probable an intent must be to count at all."""
ASIDES = SOCIAL | {"remark", "film", "hearsay"}
IN_CONVERSATION = OPINIONS | ASIDES | QUESTIONS | {"save", "decline", "unseen"}
LASTING = frozenset({"never", "ever", "always", "ban", "block", "future"})
_RIVALRY = frozenset({"or", "vs", "versus"})
_OF_AGE = frozenset({"profile", "account", "age", "old"})
_EXAMPLES = {(word, "like") for word in (KIND, "movies", "films", "movie", "film", "stuff", "^")}


def revised(message: Message, clause: Clause, every: Sequence[Clause]) -> Clause:
    tags = clause.tags
    pairs = set(pairwise(["^", *tags]))
    if message.chart.words[:2] == ["nothing", "over"] and {*tags} <= {KIND, *LASTING, *STOPS}:
        return clause._replace(intent="ban", chance=1) if len(every) == 1 else clause
    if (
        len(every) == 1
        and tags[:3:2] == [FILM, FILM]
        and tags[1] in _RIVALRY
        and tags[3:] in ([], ["?"])
    ):
        return clause._replace(intent="compare", chance=1)
    if clause.intent in OPINIONS and ("for", PROFILE) in pairs:
        return clause._replace(speaker=OTHER)
    names_example = not pairs.isdisjoint({("like", FILM), ("like", NUMBER)}) and pairs & _EXAMPLES
    if clause.intent == "feel" and names_example and clause.chance < 0.9:
        return clause._replace(intent="picks", speaker=ME)
    if clause.intent == "picks" and tags[0] in ("it", "its"):
        is_remark = any(each.intent in OPINIONS for each in every)  # "Heat 4, it's a bit slow"
        return clause._replace(intent="remark") if is_remark else clause
    if clause.intent == "audience" and _OF_AGE.isdisjoint(message.chart.words):
        return clause._replace(intent="remark")
    fits = clause.intent in IN_CONVERSATION or not message.is_chatty
    believed = clause.intent in REQUESTS or (fits and clause.chance >= LIKELY)
    return clause if believed else clause._replace(intent="remark")
