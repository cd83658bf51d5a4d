"""Asking for picks, and narrowing them down."""

import random
from dataclasses import replace

from recsys_tui.catalog import FeatureKind
from recsys_tui.catalog.normalize import words
from recsys_tui.chat.command import Context, Outcome
from recsys_tui.chat.commands.links import CANNOT_KNOW, LOOK_IT_UP
from recsys_tui.chat.commands.lists import no_such_list
from recsys_tui.chat.lines import dim, heading, line, problem
from recsys_tui.chat.state import Topic
from recsys_tui.chat.stored_rules import ban_label
from recsys_tui.chat.views import films
from recsys_tui.chat.views.dashboard import picks_title, rule_labels, until_personal
from recsys_tui.errors import UserError
from recsys_tui.nlu.intent import Intent, Wish
from recsys_tui.recommender.filters import (
    KIDS,
    REWATCH,
    WATCHLIST,
    Beyond,
    Filter,
    Having,
    Listed,
    OnList,
    SuitsAge,
)
from recsys_tui.recommender.query import Query, Term, label
from recsys_tui.recommender.relaxation import relaxed
from recsys_tui.text import listed

RIDDING = {"lose", "drop", "remove", "delete", "scrap", "rid"}
SURPRISES = range(10, 60)
"""Places in the ranking that are still good, but not already on the screen."""


def picks(context: Context, intent: Intent) -> Outcome:
    outcome = _answered(context, _query(context, intent), intent.wish)
    if outcome.state and not intent.mentions:  # beside a new list, "it" is no longer an old film
        return outcome._replace(state=outcome.state._replace(topic=Topic()))
    return outcome


def skip(context: Context, intent: Intent) -> Outcome:
    query = context.state.query
    note = line(f"Left out for now: {listed(map(str, intent.films))}. Nothing was stored.")
    rest = replace(query, mentioned=(*query.mentioned, *intent.films))
    return Outcome([note]).plus(shown(context, rest))


def more(context: Context, _: Intent) -> Outcome:
    query = context.state.query
    onward = replace(query, skipped=query.skipped + query.count)
    if not context.person.recommender.picks(onward):
        raise UserError("That is all of them. Remove a filter, or say “start over”.")
    return shown(context, onward)


def surprise(context: Context, intent: Intent) -> Outcome:
    person, state = context.person, context.state
    query = _query(context, intent) if intent.wish.terms else state.query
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
    person, query = context.person, _query(context, intent)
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
    return shown(context, context.state.query.alone())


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
    if not (wish.filters or typed or intent.films or intent.term):
        unwanted = list(query.terms[-1:])
    if not unwanted:
        active = f"That filter is not on. The filters are: {listed(map(label, query.terms))}."
        raise UserError(active if query.terms else "No filter is on.")
    return shown(context, query.without(*unwanted))


def reset(context: Context, _: Intent) -> Outcome:
    return Outcome([line(dim("Every filter is off."))]).plus(shown(context, Query()))


def _query(context: Context, intent: Intent) -> Query:
    person, wish, last = context.person, intent.wish, context.state.query
    # Who is watching, children included, stays until it is removed, whatever else is asked.
    audience = tuple(
        term for term in last.terms if term in (KIDS, *last.guests) or isinstance(term, SuitsAge)
    )
    only_limits = all(term in audience or _is_limit(term) for term in last.terms)
    goes_on = (wish.refines and not intent.mentions) or (only_limits and bool(wish.terms))
    query = last if goes_on else Query(audience)
    for film in intent.films:
        query = query.plus(film)
    for each in wish.terms:
        if isinstance(each, Beyond):
            than = intent.films or [pick.film for pick in person.recommender.picks(last)]
            each = each.than(person.library, [film.row for film in than])
        query = query.plus(each)
    return replace(
        query, count=wish.count or query.count, mentioned=query.mentioned + wish.mentioned
    )


def _answered(context: Context, query: Query, wish: Wish) -> Outcome:
    """The picks or, if nothing fits, the nearest, with a word on all that was set aside."""
    loosened = relaxed(context.person.recommender, query)
    notes = [f"{CANNOT_KNOW} {LOOK_IT_UP}"] * wish.streaming
    if dropped := [f"“{label(term)}”" for term in query.terms if term not in loosened.terms]:
        notes.append(f"Nothing fits all of that, so I left out {listed(dropped)}.")
    if wish.unknown:
        notes.append(f"Nothing in this library mentions {listed(f'“{w}”' for w in wish.unknown)}.")
    return shown(context, loosened).plus(Outcome([problem(note) for note in notes]))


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
    return Outcome(lines, context.state._replace(query=query), shows_picks=True)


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
    return f"Nothing fits {listed(f'“{label(term)}”' for term in query.terms)} together."


def _is_limit(term: Term) -> bool:
    """Limits with no subject yet, as in “no gore”, are kept for the subject that follows."""
    return isinstance(term, Filter) and (term.negated or "runtime" in _sort_names(term))


def _sort_names(term: Term) -> set[str]:
    """What a filter of its sort is called, as in “any decade will do”."""
    kinds = term.kinds if isinstance(term, Having) else set()
    if FeatureKind.DECADE in kinds or getattr(term, "measure", "") == "years":
        return {"decade", "year", "era"}
    is_length = getattr(term, "measure", "") == "runtimes"
    return {"length", "runtime"} if is_length else {kind.name.lower() for kind in kinds}


def _is_same_sort(term: Term, named: Filter) -> bool:
    measure = getattr(named, "measure", None)
    same_measure = measure is not None and measure == getattr(term, "measure", None)
    return same_measure or (isinstance(term, Filter) and named.replaces(term))
