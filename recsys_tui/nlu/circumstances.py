"""The stars that a clause gives, when the film was seen, who else saw it, and its list."""

import datetime
from collections.abc import Sequence
from itertools import pairwise

from recsys_tui.nlu import numbers
from recsys_tui.nlu.clauses import OPINIONS, Clause
from recsys_tui.nlu.intent import Stars
from recsys_tui.nlu.tagging import FILM, NUMBER, PROFILE, STARS, Message
from recsys_tui.recommender.filters import OnList
from recsys_tui.text import word_set

_UNITS = word_set("hours hour minutes times years days weeks months are were")
_JUST_NOW = {("just", word) for word in ("saw", "watched", "finished", "rewatched", "got", "came")}
_TOGETHER = {("we", "both"), ("we", "all"), ("of", "us"), ("and", PROFILE), (PROFILE, "and")}


def stars_given(message: Message, clause: Clause) -> Stars | None:
    tags = [*clause.tags, ""]
    placed = (pair for pair in enumerate(clause.items) if tags[pair[0] + 1] not in _UNITS)
    said = [item for place, item in placed if "not" not in tags[max(place - 2, 0) : place]]
    said = [item for item in said if message.chart.word(item.start - 1) not in ("part", "chapter")]
    is_step = clause.intent in ("raise", "lower")
    marked = [item.stars for item in said if item.tag == STARS]
    if marked and (clause.intent in OPINIONS or is_step):
        return marked[-1]
    if clause.intent != "score" and not is_step:
        return Stars(clause.stance) if clause.stance else None
    if bare := [item.number for item in said if item.tag == NUMBER]:
        return numbers.scaled(bare[-1], 10) if message.is_out_of_ten else numbers.unscaled(bare[-1])
    return Stars(1) if tags[-2] == "one" else Stars(0.5) if is_step else None


def viewing(message: Message, clause: Clause) -> tuple[datetime.date | None, Sequence[str]]:
    """The day that an opinion's film was seen, and the other profiles that it speaks for."""
    if clause.intent not in OPINIONS:
        return None, ()
    return _day_seen(message, clause), _companions(message, clause)


def _day_seen(message: Message, clause: Clause) -> datetime.date | None:
    """`Seen Heat` could have been any time, but `just saw Heat` was today."""
    if days := [item.day for item in clause.items if item.day]:
        return days[0]
    is_undated = {"last", "ago", "in", "this", "times", "when"}.isdisjoint(clause.tags)
    is_fresh = not _JUST_NOW.isdisjoint(pairwise(clause.tags))
    return message.discourse.today if is_fresh and is_undated else None


def _companions(message: Message, clause: Clause) -> Sequence[str]:
    if _TOGETHER.isdisjoint(pairwise(clause.tags)):
        return ()
    named = [message.name(each) for each in message.items if each.tag == PROFILE]
    return [*dict.fromkeys(named)] or message.discourse.guests


def list_named(message: Message, clause: Clause) -> str:
    lists = (each.meaning for each in message.lexemes if each.start in clause.span)
    if name := next((each.list_name for each in lists if isinstance(each, OnList)), ""):
        return name
    # "Add Heat to Sunday with Dad" names one by its capitals alone.
    after = [b for a, b in pairwise(clause.items) if a.tag == "to" and b.tag != FILM]
    typed = message.chart.typed(after[-1].start, clause.span.stop).rstrip(".!") if after else ""
    is_name = typed[:1].isupper() and "list" not in typed.lower()
    return typed if is_name and clause.tags[0] in ("add", "put") else ""
