"""What to do with a message that has no command in it."""

from collections.abc import Sequence
from dataclasses import replace

from recsys_tui.nlu import references
from recsys_tui.nlu.clauses import OPINIONS, SOCIAL, Clause
from recsys_tui.nlu.intent import Intent, Mention, Reading
from recsys_tui.nlu.tagging import FILM, Message
from recsys_tui.nlu.tokens import STOPS

LONGEST_ASIDE = 3
SMALL_TALK = 8
"""A longer message gets picks, if none are showing."""


def fallback(
    message: Message, clauses: Sequence[Clause], request: Intent, referents: Sequence[Mention]
) -> Reading:
    """`request` is what it would ask for, if it asked for picks."""
    wish, kinds = request.wish, {clause.intent for clause in clauses}
    films = tuple(film for clause in clauses for film in references.linked(clause))
    films = films or tuple(referents)
    if "thanks" in kinds and message.discourse.picks and not wish.filters:
        return Intent("thanks"), *[Intent("unused")] * bool(films)
    is_plot = any(len(each.gist.split()) > LONGEST_ASIDE for each in wish.described)
    is_stated = any(c.intent == "remark" and c.chance and FILM in c.tags for c in clauses)
    is_judged = kinds & (OPINIONS | {"hearsay"})
    if films and not is_plot and (is_judged or (is_stated and not wish.filters)):
        is_opening = len(message.items) > SMALL_TALK and not message.discourse.picks
        return (request,) if is_opening else (Intent("predict", films), Intent("unused"))
    if len(films) == 1 and not wish.terms:
        says_more = sum(item.tag not in STOPS for item in message.items) > 1
        return Intent("card", films), *[Intent("unused")] * says_more
    is_only_social = kinds & SOCIAL and len(message.items) <= SMALL_TALK
    if films or wish.terms or not (message.discourse.picks or is_only_social):
        is_guess = bool(wish.described) and any(each.is_personal for each in clauses)
        return (replace(request, wish=replace(wish, is_guess=is_guess)),)
    if kinds.isdisjoint(SOCIAL):
        return (Intent("unclear"),)
    return (Intent("thanks" if "thanks" in kinds else "hello"),)
