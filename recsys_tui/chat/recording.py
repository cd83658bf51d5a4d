"""Save a message's ratings and marks as one change, and say what was stored."""

from collections.abc import Mapping, Sequence

from recsys_tui.chat.commands import edited
from recsys_tui.chat.describe.rows import standing, until_personal
from recsys_tui.chat.intent import Intent
from recsys_tui.chat.lines import Line, Span, dim, line, named, spans
from recsys_tui.chat.namesakes import offer_lines
from recsys_tui.chat.reply import Reply
from recsys_tui.chat.session import Offer, Session, Topic
from recsys_tui.library import Feature, Film
from recsys_tui.profile import Change, Entry
from recsys_tui.text import counted, listed

NOTICEABLE = 0.03
"""The least change in a feature's weight that a reply mentions."""


def record(session: Session, intents: Sequence[Intent]) -> Reply:
    leanings, was_personal = dict(session.leanings), session.taste.personal
    about: dict[Film | Entry, tuple[Intent, ...]] = {}
    for intent in intents:
        subject = intent.mentions[0].subject
        about[subject] = (*about.get(subject, ()), intent)

    with session.profile.changing("") as change:
        outcomes = {s: _store(session, change, s, said) for s, said in about.items()}
        changed = [after for before, after in outcomes.values() if after != before]
        names = listed(map(str, changed)) if len(changed) < 4 else counted(len(changed), "film")
        change.label = f"the change to {names}"

    lines = [_outcome(subject, *outcomes[subject], said[-1]) for subject, said in about.items()]
    if changed:
        lines[-1] = lines[-1]._replace(right=(Span("^z undo", "hint"),))
    films = [subject for subject in about if isinstance(subject, Film)]
    offers = [Offer(f, about[f][0].mentions[0].films[1:], about[f], outcomes[f][0]) for f in films]
    session.offer = max(reversed(offers), key=lambda offer: bool(offer.others), default=None)
    last = intents[-1]
    session.topic = Topic(last.film if last.mentions[0].films else None, bool(last.stars))
    lines += offer_lines(session)
    if changed and session.request.company:
        lines.append(line(dim(f"Stored for {session.profile.name} only.")))
    if session.taste.personal and not was_personal:
        lines.append(line(Span("Your picks are now personal.", "good")))
    if changed and any(intent.stars for intent in intents):
        notes = [
            _shift(leanings, dict(session.leanings), {f: outcomes[f][1].stars for f in films}),
            until_personal(session),
        ]
        lines += [line(dim(note)) for note in notes if note]
    return Reply(lines)


def _store(
    session: Session, change: Change, subject: Film | Entry, intents: Sequence[Intent]
) -> tuple[Entry, Entry]:
    diary = session.diary
    if isinstance(subject, Film):
        before = diary.entry(subject)
        after = edited(before, intents)
        if after != before:
            diary.put(change, subject, after)
        return before, after
    key = unmatched_key(session, subject)
    # A title that no film bears exactly stays unmatched until a library has one that does.
    before = diary.unmatched[key] if key else subject
    after = edited(before, intents)
    change.put(after, key)
    return before, after


def unmatched_key(session: Session, typed: Entry) -> int | None:
    """The profile's key for a film that the library lacks, if something was said of it before."""
    unmatched, title = session.diary.unmatched, typed.title.casefold()
    keys = [
        key
        for key, entry in unmatched.items()
        if entry.title.casefold() == title and typed.year in (None, entry.year)
    ]
    return min(keys, key=lambda key: unmatched[key] != typed, default=None)


def _outcome(subject: Film | Entry, before: Entry, after: Entry, intent: Intent) -> Line:
    notes = [intent.stars.note] if intent.stars else []
    if before.stars and before.stars != after.stars:
        notes.append(f"was ★{before.stars:g}")
    if before.watchlist and not after.watchlist:
        notes.append("off your watchlist")
    if before == after:
        notes.append("no change")
    elif isinstance(subject, Entry) and not after.is_blank:
        notes.append("kept for a later library")
    state = standing(after) or spans(dim("cleared" if before != after else "nothing stored"))
    return line(named(after), " ", state, dim("".join(f" · {note}" for note in notes if note)))


def _shift(
    before: Mapping[Feature, float],
    after: Mapping[Feature, float],
    stars: Mapping[Film, float | None],
) -> str:
    """How the films' own features moved, where that is the way that their ratings pointed."""
    moves = {}
    for film, given in stars.items():
        for feature in map(film.library.feature, film.library.features[film.row][0]):
            move = after.get(feature, 0) - before.get(feature, 0)
            if feature in after and given and move * (given - 3) > 0:
                moves[feature] = move
    ordered = sorted(moves, key=lambda feature: -abs(moves[feature]))
    more = [f.name for f in ordered if moves[f] > NOTICEABLE and after[f] > 0][:2]
    less = [f.name for f in ordered if moves[f] < -NOTICEABLE and after[f] < 0][:2]
    phrases = [
        f"{word} {listed(names)}" for word, names in (("more", more), ("less", less)) if names
    ]
    text = ", ".join(phrases)
    return text and f"{text[0].upper()}{text[1:]}."
