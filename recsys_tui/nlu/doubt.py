"""When a clause must be confirmed before anything is stored."""

from collections.abc import Sequence
from itertools import pairwise

from recsys_tui.nlu.clauses import NEGATIONS, Clause
from recsys_tui.nlu.lexicon import lexicon
from recsys_tui.nlu.tagging import FILM, KIND, NAME, NUMBER, STARS, WORDS

SURE = 0.7
"""How probable its intent must be."""
LONGEST_PLAIN = 6
_LATER = frozenset(
    {"later", "sometime", "someday", "soon", "day", "point", "next", "list", "watchlist", KIND}
)


def in_doubt(clause: Clause, every: Sequence[Clause]) -> bool:
    tags, pairs = clause.tags, set(pairwise(clause.tags))
    if clause.chance < SURE:
        return True
    if clause.intent == "score":
        is_uncut = min(tags.count(FILM), tags.count(STARS) + tags.count(NUMBER)) > 1
        is_run_on = FILM in tags and not pairs.isdisjoint({(NUMBER, NUMBER), (NUMBER, STARS)})
        is_run_on |= (NUMBER, FILM) in pairs or tags.count(NUMBER) > 2 + tags.count(
            "and"
        ) + tags.count(",")
        is_run_on |= FILM not in tags and tags[0] in (NAME, WORDS)  # perhaps a title
        is_run_on |= (
            any(each.tags[-2:] == [NUMBER, NUMBER] and FILM not in each.tags for each in every)
            and FILM in tags
        )
        return is_uncut or is_run_on or "or" in tags
    if clause.intent == "feel":
        # A long statement with no "I" may describe a film, and not judge it.
        length = sum(tag.isalpha() and tag != FILM for tag in tags)
        describes = length >= LONGEST_PLAIN and KIND in tags and not clause.is_first_person
        classes = {lexicon().classes.get(tag) for tag in tags}
        describes |= (
            length > LONGEST_PLAIN
            and classes.isdisjoint({"FELT", "GOOD"})
            and tags[0] == FILM
            and "my" not in tags
        )
        return (
            describes
            or any((word, WORDS) in pairs for word in NEGATIONS)
            or not {"almost", "wish"}.isdisjoint(tags)
        )
    # "I want to see Heat" may mean now.
    wants = not pairs.isdisjoint({("want", "to"), ("like", "to")})
    return clause.intent == "save" and wants and _LATER.isdisjoint(tags)
