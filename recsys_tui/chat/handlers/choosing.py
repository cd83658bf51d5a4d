"""Asking for picks, and narrowing them down."""

import random
from dataclasses import replace

from recsys_tui.chat.clarifying import not_understood, unknown_words
from recsys_tui.chat.commands import command
from recsys_tui.chat.describe import films
from recsys_tui.chat.describe.rows import picks_heading, until_personal
from recsys_tui.chat.filters import KIDS, Beyond, Filter, Listed
from recsys_tui.chat.intent import Intent
from recsys_tui.chat.lines import Line, dim, heading, line, problem
from recsys_tui.chat.reply import Reply
from recsys_tui.chat.request import Request, Term, label
from recsys_tui.chat.session import Session, Topic
from recsys_tui.errors import UserError
from recsys_tui.library.spelling import words
from recsys_tui.profile import Profile
from recsys_tui.text import listed

SURPRISES = range(10, 60)
"""Places in the ranking that are still good, but not already on the screen."""


@command("picks", "[{wish}]", "Ask for picks: /picks 90s comedy, no romance")
def picks(session: Session, intent: Intent) -> Reply:
    wish = intent.wish
    if wish.unknown and not (wish.filters or wish.asks or intent.mentions):
        raise UserError(f"{not_understood(wish.unknown)} Try “alien 5”, “a 90s comedy” or “help”.")
    session.request = requested(session, intent)
    return shown(session) + unknown_words(wish)


@command(
    "similar", "{films}", "Picks like a film, still to your taste", key="m", label="more like it"
)
def similar(session: Session, intent: Intent) -> Reply:
    return picks(session, intent)


@command("more", "", "Show the next picks")
def more(session: Session, _: Intent) -> Reply:
    request = session.request
    onward = replace(request, skipped=request.skipped + min(request.count, session.room))
    if not session.picks_for(onward):
        raise UserError("That is all of them. Remove a filter, or say “start over”.")
    session.request = onward
    return shown(session)


@command("surprise", "[{wish}]", "One good film from further down your list")
def surprise(session: Session, intent: Intent) -> Reply:
    request = requested(session, intent) if intent.wish.filters else session.request
    ranked = session.picks_for(replace(request, count=SURPRISES.stop, skipped=0))
    if not (pool := ranked[SURPRISES.start :] or ranked):
        raise UserError(_why_empty(session, request))
    likeliest = sorted(pool, key=lambda pick: -pick.stars)[: len(pool) // 2 + 1]
    last = session.topic.film
    pick = random.choice([each for each in likeliest if each.film != last] or likeliest)
    session.topic = Topic(pick.film)
    lines = [*films.facts(pick.film), films.verdict(session, pick.film), line(dim(pick.reason))]
    return Reply(lines) + unknown_words(intent.wish)


@command("rank", "{films}", "Put your own list in order")
def rank(session: Session, intent: Intent) -> Reply:
    rows = tuple(film.row for film in intent.films)
    session.request = Request((Listed(rows),), count=len(rows))
    return shown(session)


@command("together", "{company}", "Picks for you and other profiles")
def together(session: Session, intent: Intent) -> Reply:
    others = [name for name in Profile.names() if name != session.profile.name]
    request = requested(session, intent)
    for name in intent.text.split(","):
        if name not in (*others, session.profile.name):
            known = f"There is {listed(others)}. " if others else ""
            raise UserError(f"No profile is called “{name}”. {known}“/profile {name}” starts one.")
        if name in others:
            request = request.plus(session.guest(name).profile.name)
    session.request = request
    return shown(session) + unknown_words(intent.wish)


@command("unfilter", "[{wish}]", "Remove a filter, or else the last one", key="ctrl+x")
def unfilter(session: Session, intent: Intent) -> Reply:
    terms, wish = session.request.terms, intent.wish
    typed = {word for text in (*wish.unknown, intent.text) for word in words(text)}
    unwanted = [term for term in terms if label(term) == intent.text] or [
        term
        for term in terms
        if any(_is_same_sort(term, named) for named in wish.filters)
        or term in intent.films
        or typed.intersection(words(label(term)))
    ]
    if wish.filters and not unwanted and not any(f.negated for f in wish.filters):
        # "Lose the sequels" when no such filter is on means to rule them out.
        negated = tuple(~each for each in wish.filters)
        return picks(session, replace(intent, wish=replace(wish, filters=negated, refines=True)))
    if not (unwanted := unwanted if wish.filters or typed or intent.films else list(terms[-1:])):
        active = f"The filters are: {listed(map(label, terms))}." if terms else ""
        raise UserError(f"That filter is not on. {active}" if terms else "No filter is on.")
    for term in unwanted:
        session.request = session.request.without(term)
    return shown(session)


@command("reset", "", "Remove every filter")
def reset(session: Session, _: Intent) -> Reply:
    session.request = Request()
    return Reply([line(dim("Every filter is off."))]) + shown(session)


@command("alone")
def alone(session: Session, _: Intent) -> Reply:
    for name in session.request.company:
        session.request = session.request.without(name)
    return shown(session)


def requested(session: Session, intent: Intent) -> Request:
    wish, last = intent.wish, session.request
    # Who is watching, children included, stays until it is removed, whatever else is asked.
    audience = tuple(term for term in last.terms if term in (KIDS, *last.company))
    request = last if wish.refines and not intent.mentions else Request(audience)
    for film in intent.films:
        request = request.plus(film)
    for each in wish.filters:
        if isinstance(each, Beyond):
            showing = [pick.film for pick in session.picks]
            each = each.than(session.library, [film.row for film in intent.films or showing])
        request = request.plus(each)
    return replace(request, count=wish.count or request.count)


def shown(session: Session) -> Reply:
    request = session.request
    if not session.picks:
        return Reply([problem(_why_empty(session, request))], shows_picks=True)
    lines: list[Line] = [heading(picks_heading(session))]
    if request.skipped:
        lines[0] = line(lines[0].spans, dim(f" · after the first {request.skipped}"))
    if note := until_personal(session):
        lines.append(line(dim(note)))
    return Reply(lines, shows_picks=True)


def _why_empty(session: Session, request: Request) -> str:
    for term in reversed(request.terms):
        if session.picks_for(replace(request.without(term), count=1)):
            return f"Nothing is left after “{label(term)}”. Say “remove {label(term)}” to drop it."
    if not request.terms:
        return "This method has nothing to pick yet. Rate a few more films, or try /method blend."
    return f"Nothing fits {listed(f'“{label(term)}”' for term in request.terms)} together."


def _is_same_sort(term: Term, named: Filter) -> bool:
    measure = getattr(named, "measure", None)
    same_measure = measure is not None and measure == getattr(term, "measure", None)
    return same_measure or (isinstance(term, Filter) and named.replaces(term))
