"""A run of rating cards. An answer is `answer`, then any edit, then `deal`."""

from recsys_tui.chat.command import Context, Outcome, said
from recsys_tui.chat.lines import line
from recsys_tui.nlu.intent import Intent
from recsys_tui.recommender.interview import next_card
from recsys_tui.text import counted


def start(context: Context, _: Intent) -> Outcome:
    state = context.state._replace(pages=(), answered_cards=())
    return Outcome(state=state, then=(Intent("next-card"),))


def answer(context: Context, _: Intent) -> Outcome:
    state = context.state
    assert state.rating_card
    answered = (
        *state.answered_cards,
        (state.rating_card, context.person.matches.entry(state.rating_card)),
    )
    return Outcome(state=state._replace(answered_cards=answered))


def deal(context: Context, _: Intent) -> Outcome:
    state, lines = context.state, []
    for film, _before in state.answered_cards[-1:]:
        entry = context.person.matches.entry(film)
        if not entry.seen:
            state = state._replace(not_seen=state.not_seen | {film.row})
        if entry.is_blank:
            lines.append(line(f"{film}: not seen"))
    card = next_card(context.person.taste, state.not_seen)
    return Outcome(
        lines, state._replace(rating_card=card), then=() if card else (Intent("stop-cards"),)
    )


def previous(context: Context, _: Intent) -> Outcome:
    """Take back the last answer, and show its card again."""
    person, state = context.person, context.state
    if not state.answered_cards:
        return Outcome()
    *earlier, (film, before) = state.answered_cards
    with person.changing(f"going back to {film}") as change:
        if person.matches.entry(film) != before:
            person.matches.put(change, film, before)
    not_seen = state.not_seen - {film.row}
    state = state._replace(rating_card=film, answered_cards=tuple(earlier), not_seen=not_seen)
    return Outcome([line(f"Took back your answer for {film}.")], state)


def stop(context: Context, _: Intent) -> Outcome:
    entry, state = context.person.matches.entry, context.state
    rated = sum(bool(entry(film).stars) for film, _before in state.answered_cards)
    return said(f"You rated {counted(rated, 'film')}.")._replace(
        state=state._replace(rating_card=None)
    )
