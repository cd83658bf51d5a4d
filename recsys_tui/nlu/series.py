"""Films that are named by way of another: `all the Rocky films`, `the sequel`."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from recsys_tui.catalog import Film, Kind
from recsys_tui.nlu.clauses import Clause
from recsys_tui.nlu.intent import Mention
from recsys_tui.nlu.numbers import ORDINALS
from recsys_tui.nlu.tagging import PERSON, Message
from recsys_tui.nlu.title_resolver import TitleResolver
from recsys_tui.nlu.trust import SPIN_OFF
from recsys_tui.recommender.filters import InSeries

_PARTS = {
    name: number
    for number, names in enumerate(("one i", "two ii", "three iii", "four iv"), 1)
    for name in (str(number), *names.split())
}
_PART = re.compile(rf"\b(?:part|chapter|vol|volume)\.? ({'|'.join(_PARTS)})\b")


def whole(message: Message, clause: Clause) -> list[Mention]:
    catalog = message.discourse.catalog
    mentions = (item.mention for item in clause.items if item.mention)
    named = [catalog.series[each.film.row] for each in mentions if each.films]
    meanings = (each.meaning for each in message.lexemes if each.start in clause.span)
    named += [each.series for each in meanings if isinstance(each, InSeries)]
    if min(named, default=-1) < 0:
        return []
    found = []
    for number in dict.fromkeys(named):
        fame = catalog.fame * ((catalog.series == number) & (catalog.kinds == Kind.FILM.value))
        found += np.flatnonzero(fame > SPIN_OFF * fame.max()).tolist()
    return [Mention.of(catalog[row]) for row in found]


def by_ordinal(message: Message, clause: Clause) -> list[Mention]:
    """`The third Harry Potter`."""
    pairs = (pair for pair in pairwise(clause.items) if pair[1].tag == PERSON)
    spans = [range(a.start, b.end) for a, b in pairs if a.tag in ORDINALS]
    resolver = TitleResolver(message.discourse.catalog)
    mentions = (resolver.mention(message.text(span).rstrip(".,;!?")) for span in spans)
    return [each for each in mentions if each.sure]


def by_year(message: Message, clause: Clause, film: Film | None) -> list[Mention]:
    """`The 1974 one`, of a film's namesakes or else of the picks."""
    if not (found := re.search(r"\b(\d{4}) (?:one|version)\b", message.text(clause.span))):
        return []
    discourse = message.discourse
    named = discourse.catalog.titles.named(film.title) if film else []
    for films in [discourse.catalog[each.row] for each in named], discourse.picks:
        if len(dated := [film for film in films if film.year == int(found[1])]) == 1:
            return [Mention.of(dated[0])]
    return []


def related(message: Message, clause: Clause, film: Film) -> list[Mention] | None:
    """Its sequel, its remake or `part two`. None if it speaks of none."""
    catalog, text = message.discourse.catalog, message.text(clause.span).lower()
    if part := _PART.search(text):
        nth = replace(message.discourse, topic=film).instalment(_PARTS[part[1]])
        return [Mention.of(nth)] if nth else None
    if not (found := re.search(r"\b(?:(sequel)|remake)\b", text)):
        return None
    if found[1]:
        films = [catalog[row] for row in (catalog.follows == film.row).nonzero()[0].tolist()]
    else:
        years = range((film.year or 0) + 1, 9999)
        films = [catalog[m.row] for m in catalog.titles.named(film.title) if m.year in years]
    return [Mention.of(each) for each in films[:1]]
