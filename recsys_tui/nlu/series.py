"""Films that are named by way of another: `all the Rocky films`, `the sequel`."""

import re

from recsys_tui.catalog import Film
from recsys_tui.nlu.clauses import Clause
from recsys_tui.nlu.intent import Mention
from recsys_tui.nlu.tagging import Message
from recsys_tui.recommender.filters import InSeries


def whole(message: Message, clause: Clause) -> list[Mention]:
    catalog = message.discourse.catalog
    mentions = (item.mention for item in clause.items if item.mention)
    named = [catalog.series[each.film.row] for each in mentions if each.films]
    meanings = (each.meaning for each in message.lexemes if each.start in clause.span)
    named += [each.series for each in meanings if isinstance(each, InSeries)]
    rows = (catalog.series == named[0]).nonzero()[0] if len(named) == 1 and named[0] >= 0 else ()
    return [Mention.of(catalog[row]) for row in map(int, rows)]


def related(message: Message, clause: Clause, film: Film) -> list[Mention] | None:
    """Its sequel, its remake or `the 2016 one`. None if the clause speaks of no such thing."""
    catalog, text = message.discourse.catalog, message.text(clause.span).lower()
    if not (found := re.search(r"\b(?:(sequel)|remake|(\d{4}) one)\b", text)):
        return None
    if found[1]:
        films = [catalog[row] for row in (catalog.follows == film.row).nonzero()[0].tolist()]
    else:
        years = [int(found[2])] if found[2] else range((film.year or 0) + 1, 9999)
        films = [catalog[m.row] for m in catalog.titles.named(film.title) if m.year in years]
    return [Mention.of(each) for each in films[:1]]
