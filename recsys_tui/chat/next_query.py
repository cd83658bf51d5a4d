"""What a request keeps of the one before it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from recsys_tui.catalog import Feature, FeatureKind, Film
from recsys_tui.chat.person import Person
from recsys_tui.nlu.intent import Intent
from recsys_tui.recommender.filters import Beyond, Filter, Having, Within, is_for_a_child
from recsys_tui.recommender.query import Described, Query, Term

LEAST_SHARE = 0.3
"""An exclusion that leaves less than this of a new request is at odds with it."""
_ENGLISH, _ANIME = Feature(FeatureKind.LANGUAGE, "English"), Feature(FeatureKind.MOOD, "anime")


def next_query(person: Person, last: Query, intent: Intent) -> Query:
    """A follow-up keeps everything. A new subject keeps who is watching, and their limits."""
    wish = intent.wish
    last = last.without_audience() if wish.is_alone else last
    asked = [*intent.films, *(_settled(person, last, intent, each) for each in wish.terms)]
    lasting = [each for each in last.terms if _is_audience(each) or _is_limit(each)]
    had_no_subject = len(lasting) == len(last.terms)
    restates = any(each in last.terms for each in wish.filters if not each.negated)
    refines = wish.refines or (restates and any(each.negated for each in wish.filters))
    if (refines and (wish.by_example or not intent.mentions)) or (had_no_subject and wish.terms):
        query = last.without(*_corrected(last, wish.filters)) if wish.corrects else last
    else:
        if not person.recommender.waived(last):  # a ban is set aside for one request only
            lasting += [each for each in last.filters if _suits(person, each, intent.films)]
        guards_child = any(map(is_for_a_child, lasting))
        against = [each for each in asked if not (guards_child and isinstance(each, Film))]
        kept = (each for each in dict.fromkeys(lasting) if not _clashes(person, each, against))
        query = Query(tuple(kept))
    query = reduce(Query.plus, asked, query)
    mentioned = query.mentioned + wish.mentioned
    return replace(query, count=wish.count or query.count, mentioned=mentioned)


def left_behind(last: Query, query: Query) -> list[Term]:
    """The terms that are gone, though nothing has taken their place."""
    return [each for each in reduce(Query.plus, query.terms, last).terms if each not in query.terms]


def _settled(person: Person, last: Query, intent: Intent, term: Term) -> Term:
    """`Shorter` is than the films named, or else than the last picks."""
    if not isinstance(term, Beyond):
        return term
    than = intent.films or [pick.film for pick in person.recommender.picks(last)]
    return term.than(person.library, [film.row for film in than])


def _corrected(last: Query, filters: Sequence[Filter]) -> list[Filter]:
    """`No, more like fantasy` is in place of the last genre, and a person of the last person."""
    sorts = {*map(_sort, filters)} - {""}
    return [*{_sort(each): each for each in last.filters if _sort(each) in sorts}.values()]


def _sort(each: Filter) -> str:
    if not isinstance(each, Having) or each.negated:
        return ""
    return "name" if each.is_name else "genre" * (each.kinds == {FeatureKind.GENRE})


def _is_audience(term: Term) -> bool:
    return is_for_a_child(term) or isinstance(term, str)


def _is_limit(term: Term) -> bool:
    if isinstance(term, Within) and term.measure == "runtimes":
        return not term.low
    if isinstance(term, Having) and term.kinds == {FeatureKind.CERTIFICATE}:
        return len(term.features) > 1  # "PG-13 at most"
    return _is_in_english(term) or (isinstance(term, Filter | Described) and term.negated)


def _is_in_english(term: Term) -> bool:
    """That is, with no subtitles."""
    return isinstance(term, Having) and term.features == (_ENGLISH,)


def _suits(person: Person, each: Filter, examples: Sequence[Film]) -> bool:
    """After `a documentary`, `like Free Solo` still wants one."""
    is_kind = (
        bool(examples)
        and isinstance(each, Having)
        and (each.kinds == {FeatureKind.GENRE} or each.features == (_ANIME,))
    )
    return is_kind and bool(each.mask(person.taste.user.history)[[f.row for f in examples]].all())


def _clashes(person: Person, term: Term, asked: Sequence[Term]) -> bool:
    """`No horror` gives way to `a slasher`, and to `like Alien`."""
    if not (isinstance(term, Filter) and (term.negated or _is_in_english(term))):
        return False
    history, query = person.taste.user.history, Query(tuple(asked))
    passes, fame = term.mask(history), person.library.fame * query.mask(history)
    bars_example = not all(passes[film.row] for film in query.like)
    return bars_example or bool(fame[passes].sum() < LEAST_SHARE * fame.sum())
