"""Asking for picks, and narrowing them down."""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from recsys_tui.catalog import FeatureKind
from recsys_tui.catalog.normalize import words
from recsys_tui.chat.command import Context, Outcome
from recsys_tui.chat.commands.links import CANNOT_KNOW, LOOK_IT_UP
from recsys_tui.chat.lines import dim, heading, line, problem
from recsys_tui.chat.next_query import left_behind, next_query
from recsys_tui.chat.state import Topic
from recsys_tui.chat.stored_rules import ban_label
from recsys_tui.chat.views import films
from recsys_tui.chat.views.dashboard import picks_title, rule_labels, until_personal
from recsys_tui.chat.views.receipts import no_such_list
from recsys_tui.errors import UserError
from recsys_tui.nlu.intent import Intent, Wish
from recsys_tui.recommender.filters import (
    REWATCH,
    WATCHLIST,
    Filter,
    Having,
    Listed,
    OnList,
)
from recsys_tui.recommender.query import Query, Term, label
from recsys_tui.recommender.relaxation import relaxed
from recsys_tui.text import listed

RIDDING = {"lose", "drop", "remove", "delete", "scrap", "rid", "forget"}
_ERA, _LENGTH = {"decade", "year", "era"}, {"length", "runtime"}
GUESSED = "I was not sure that this was a request, so I searched for its words."
SURPRISES = range(10, 60)
"""Places in the ranking that are still good, but not already on the screen."""


def picks(context: Context, intent: Intent) -> Outcome:
    last = context.state.query
    query = next_query(context.person, last, intent)
    outcome = _answered(context, query, intent.wish)
    if (gone := left_behind(last, query)) and not intent.by_key:
        note = f"No longer {_quoted(gone)}. Say “keep that” for both."
        outcome = outcome.plus(Outcome([line(dim(note))]))
    if outcome.state and not intent.mentions:  # beside a new list, "it" is no longer an old film
        return outcome._replace(state=outcome.state._replace(topic=Topic()))
    return outcome


def keep(context: Context, _: Intent) -> Outcome:
    state = context.state
    if not left_behind(state.earlier_query, state.query):
        raise UserError("Everything that you asked for is still on.")
    return _answered(context, reduce(Query.plus, state.query.terms, state.earlier_query), Wish())


def again(context: Context, _: Intent) -> Outcome:
    return shown(context, context.state.query)


def previous(context: Context, _: Intent) -> Outcome:
    return shown(context, context.state.earlier_query)


def skip(context: Context, intent: Intent) -> Outcome:
    query = context.state.query
    note = line(f"Left out for now: {listed(map(str, intent.films))}. Nothing was stored.")
    rest = replace(query, mentioned=(*query.mentioned, *intent.films))
    return Outcome([note]).plus(shown(context, rest))


def more(context: Context, intent: Intent) -> Outcome:
    query = context.state.query
    onward = replace(query, skipped=query.skipped + query.count)
    onward = replace(onward, count=intent.wish.count or query.count)
    if not context.person.recommender.picks(onward):
        raise UserError("That is all of them. Remove a filter, or say “start over”.")
    return shown(context, onward)


def surprise(context: Context, intent: Intent) -> Outcome:
    person, state = context.person, context.state
    query = next_query(person, state.query, intent) if intent.wish.terms else state.query
    ranked = person.recommender.picks(replace(query, count=SURPRISES.stop, skipped=0))
    if not (pool := ranked[SURPRISES.start :] or ranked):
        raise UserError(_why_empty(context, query))
    likeliest = sorted(pool, key=lambda pick: -pick.stars)[: len(pool) // 2 + 1]
    pick = random.choice([each for each in likeliest if each.film != state.topic.film] or likeliest)
    lines = [*films.facts(pick.film), films.verdict(person, pick.film), line(dim(pick.reason))]
    return Outcome(lines, state._replace(topic=Topic(pick.film)))


def rank(context: Context, intent: Intent) -> Outcome:
    rows = tuple(film.row for film in intent.films)
    return shown(context, Query((Listed(rows),), count=intent.wish.count or len(rows)))


def together(context: Context, intent: Intent) -> Outcome:
    person = context.person
    query = next_query(person, context.state.query, intent)
    query = query if intent.wish.refines else query.alone()
    others = [name for name in person.profiles() if name != person.profile.name]
    for name in intent.names:
        if name not in (*others, person.profile.name):
            known = f"There is {listed(others)}. " if others else ""
            raise UserError(f"No profile is called “{name}”. {known}“/profile {name}” starts one.")
        if name in others:
            query = query.plus(name)
    person.load_guests(query.guests)
    return _answered(context, query, intent.wish)


def alone(context: Context, _: Intent) -> Outcome:
    return shown(context, context.state.query.without_audience())


def unfilter(context: Context, intent: Intent) -> Outcome:
    query, wish = context.state.query, intent.wish
    typed = {word for each in wish.described for word in words(each.gist)}
    said = set(intent.text.split())
    unwanted = [
        term
        for term in query.terms
        if term in (intent.term, *intent.films)
        or any(_is_same_sort(term, named) for named in wish.filters)
        or typed.intersection(words(label(term)))
        or said & _sort_names(term)
    ]
    if (
        wish.filters
        and not unwanted
        and said & RIDDING
        and not any(f.negated for f in wish.filters)
    ):
        # "Lose the sequels" when no such filter is on means to rule them out.
        negated = tuple(~each for each in wish.filters)
        return picks(context, replace(intent, wish=replace(wish, filters=negated, refines=True)))
    if not (wish.filters or typed or intent.films or intent.term or said & (_ERA | _LENGTH)):
        unwanted = list(query.terms[-1:])
    if not unwanted and intent.in_passing:
        return Outcome()
    if not unwanted:
        active = f"That filter is not on. The filters are: {listed(map(label, query.terms))}."
        raise UserError(active if query.terms else "No filter is on.")
    return shown(context, query.without(*unwanted))


def reset(context: Context, _: Intent) -> Outcome:
    return Outcome([line(dim("Every filter is off."))]).plus(shown(context, Query()))


def _answered(context: Context, query: Query, wish: Wish) -> Outcome:
    """The picks or, if nothing fits, the nearest, with a word on all that was set aside."""
    loosened = relaxed(context.person.recommender, query, wish.filters)
    notes = [f"{CANNOT_KNOW} {LOOK_IT_UP}"] * wish.streaming
    if dropped := [term for term in query.terms if term not in loosened.terms]:
        notes.append(f"Nothing fits all of that, so I left out {_quoted(dropped)}.")
    if wish.unknown and not context.person.library.text_index().mentions(wish.unknown):
        notes.append(f"Nothing in this library mentions {listed(f'“{w}”' for w in wish.unknown)}.")
    notes += [
        f"No film called “{title}” is in this library." for title in dict.fromkeys(wish.lacking)
    ]
    guess = [line(dim(GUESSED))] * (wish.is_guess and not wish.unknown)
    return shown(context, loosened).plus(Outcome([*map(problem, notes), *guess]))


def shown(context: Context, query: Query) -> Outcome:
    person = context.person
    if person.recommender.picks(query):
        title = heading(" · ".join([picks_title(person.taste), *map(label, query.terms)]))
        after = f" · after the first {query.skipped}" if query.skipped else ""
        rules = "".join(f" · {each}" for each in rule_labels(person, query))
        lines = [line(title.spans, dim(rules + after))]
        if waived := listed(f"“{ban_label(ban)}”" for ban in person.recommender.waived(query)):
            lines.append(line(dim(f"You asked for it, so {waived} is set aside this time.")))
        if note := until_personal(person.taste):
            lines.append(line(dim(note)))
    else:
        lines = [problem(_why_empty(context, query))]
    state = context.state
    earlier = state.earlier_query if query == state.query else state.query
    return Outcome(lines, state._replace(query=query, earlier_query=earlier), heading=lines)


def _why_empty(context: Context, query: Query) -> str:
    person = context.person
    for each in query.filters:
        if isinstance(each, OnList) and not person.profile.list_named(each.list_name):
            return no_such_list(person, each.list_name)
    if (
        (rules := rule_labels(person, query))
        and query.mask(person.taste.user.history).any()
        and not person.recommender.mask(query).any()
    ):
        return f"Nothing that fits passes your rules: {listed(rules)}."
    history = person.taste.user.history
    for each in query.filters:
        if each == WATCHLIST and not each.mask(history).any():
            return "Your watchlist is empty. Try “add Heat to my watchlist”."
    if query.filters and REWATCH not in query.terms:
        rewatch = replace(query.plus(REWATCH), count=1)
        if person.recommender.picks(rewatch):
            return "You have seen all that fits. Ask again with “to rewatch” for those."
    for term in reversed(query.terms):
        if context.person.recommender.picks(replace(query.without(term), count=1)):
            return f"Nothing is left after “{label(term)}”. “start over” clears the filters."
    if not query.terms:
        return "This method has nothing to pick yet. Rate a few more films, or try /method blend."
    return f"Nothing fits {_quoted(query.terms)} together."


def _quoted(terms: Sequence[Term]) -> str:
    return listed(f"“{label(term).strip('“”')}”" for term in terms)


def _sort_names(term: Term) -> set[str]:
    """What a filter of its sort is called, as in “any decade will do”."""
    kinds = term.kinds if isinstance(term, Having) else set()
    if FeatureKind.DECADE in kinds or getattr(term, "measure", "") == "years":
        return _ERA
    is_length = getattr(term, "measure", "") == "runtimes"
    return _LENGTH if is_length else {kind.name.lower() for kind in kinds}


def _is_same_sort(term: Term, named: Filter) -> bool:
    measure = getattr(named, "measure", None)
    same_measure = measure is not None and measure == getattr(term, "measure", None)
    return same_measure or (isinstance(term, Filter) and named.replaces(term))
