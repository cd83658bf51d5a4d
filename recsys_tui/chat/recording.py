"""Save a message's ratings and marks as one change, and say what was stored."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import replace

from recsys_tui.catalog import Feature, Film
from recsys_tui.chat.command import Context, Outcome
from recsys_tui.chat.commands.table import COMMANDS
from recsys_tui.chat.commands.undo import FOR_OTHERS
from recsys_tui.chat.lines import Line, Span, dim, line, named, spans
from recsys_tui.chat.person import Person
from recsys_tui.chat.state import Offer, Topic
from recsys_tui.chat.views.dashboard import until_personal
from recsys_tui.chat.views.rows import marks
from recsys_tui.errors import UserError
from recsys_tui.nlu.intent import Intent
from recsys_tui.profile import Change, Entry, Profile
from recsys_tui.text import counted, listed

MOST_NAMED, MIDDLE_STARS = 3, 3
NOTICEABLE = 0.03
"""The least change in a feature's weight that a reply mentions."""
Target = Film | Entry


def record(context: Context, intents: Sequence[Intent]) -> Outcome:
    person = context.person
    affinities, was_personal = dict(person.recommender.affinities), person.taste.personal
    others = list(dict.fromkeys(name for intent in intents for name in intent.names))
    shared = f"{FOR_OTHERS}{listed(others)}" if others else ""
    about, stored = _save(person, intents, shared)
    changed = [after for before, after in stored.values() if after != before]

    lines = [_receipt(subject, *stored[subject], said[-1]) for subject, said in about.items()]
    for name in others:
        theirs = [replace(intent, names=()) for intent in intents if name in intent.names]
        said, kept = _save(person.switched(Profile(name)), theirs, shared)
        lines += [
            line(f"{name}: ", _receipt(each, *kept[each], said[each][-1]).spans) for each in said
        ]
    if changed:
        lines[-1] = lines[-1]._replace(right=(Span("^z undo", "hint"),))
    films = [subject for subject in about if isinstance(subject, Film)]
    offers = [Offer(f, about[f][0].mentions[0].films[1:], about[f], stored[f]) for f in films]
    offer = max(reversed(offers), key=lambda offer: bool(offer.others), default=None)
    lines += offer_lines(offer)
    if changed and context.state.query.guests and not others:
        lines.append(line(dim(f"Stored for {person.profile.name} only.")))
    if person.taste.personal and not was_personal:
        lines.append(line(Span("Your picks are now personal.", "good")))
    if changed and any(intent.stars for intent in intents):
        shift = _shift(person, affinities, {film: stored[film][1].stars for film in films})
        lines += [line(dim(note)) for note in (shift, until_personal(person.taste)) if note]
    last = intents[-1]
    topic = Topic(last.film if last.mentions[0].films else None, bool(last.stars))
    return Outcome(lines, context.state._replace(topic=topic, offer=offer))


def _save(
    person: Person, intents: Sequence[Intent], label_end: str
) -> tuple[dict[Target, tuple[Intent, ...]], dict[Target, tuple[Entry, Entry]]]:
    """The person's own intents for each film, and its entry before and after them."""
    about: dict[Target, tuple[Intent, ...]] = {}
    for intent in intents:
        if intent.command == "enlist":  # a list keeps the spelling that it began with
            intent = replace(intent, text=person.profile.list_named(intent.text) or intent.text)
        if not intent.names:
            subject = intent.mentions[0].subject
            about[subject] = (*about.get(subject, ()), intent)
    with person.changing("") as change:
        stored = {subject: _store(person, change, subject, said) for subject, said in about.items()}
        changed = [after for before, after in stored.values() if after != before or label_end]
        few = len(changed) <= MOST_NAMED
        names = listed(map(str, changed)) if few else counted(len(changed), "film")
        change.label = f"the change to {names}{label_end}"
    return about, stored


def edited(entry: Entry, intents: Sequence[Intent], today: datetime.date) -> Entry:
    """An entry's date is that of its rating or, if it has none, of its latest mark."""
    result = entry
    for intent in intents:
        edit = COMMANDS[intent.command].edit
        assert edit
        result = edit(result, intent)
        if intent.day and intent.day > today:
            raise UserError(f"{intent.day} has not come yet, so nothing was stored.")
        result = result.with_viewings(intent.day.isoformat()) if intent.day else result
    rated = result.stars != entry.stars or any(intent.stars for intent in intents)
    is_new = rated if result.stars else result != entry
    return result._replace(date=today.isoformat()) if is_new else result


def offer_lines(offer: Offer | None) -> list[Line]:
    others = offer.others[:1] if offer else ()
    return [line(dim(f"Say “other” if you meant {f}."), right=Span("^o", "hint")) for f in others]


def _store(
    person: Person, change: Change, subject: Film | Entry, intents: Sequence[Intent]
) -> tuple[Entry, Entry]:
    matches = person.matches
    if isinstance(subject, Film):
        key, before = matches.key(subject), matches.entry(subject)
    else:
        # A title that no film bears exactly stays unmatched until a library has one that does.
        key = matches.unmatched_key(subject)
        before = matches.unmatched[key] if key else subject
    if (after := edited(before, intents, person.today)) != before:
        change.put(after, key)
    return before, after


def _receipt(subject: Film | Entry, before: Entry, after: Entry, intent: Intent) -> Line:
    notes = [intent.stars.note] if intent.stars else []
    if before.stars and before.stars != after.stars:
        notes.append(f"was ★{before.stars:g}")
    if before.watchlist and not after.watchlist:
        notes.append("off your watchlist")
    notes += [f"watched {day}" for day in after.viewings if day not in before.viewings]
    notes += [f"on your {name} list" for name in after.lists if not before.is_on(name)]
    notes += [f"off your {name} list" for name in before.lists if not after.is_on(name)]
    if before.note != after.note:
        notes.append(f"note: {after.note}" if after.note else "note removed")
    if before == after:
        notes.append("no change")
    elif isinstance(subject, Entry) and not after.is_blank:
        notes.append("kept for a later library")
    state = spans(" ", marks(after)) if marks(after) else ()
    if after.is_blank and not (before.lists or before.note):
        state = spans(dim(" cleared" if before != after else " nothing stored"))
    return line(named(after), state, dim("".join(f" · {note}" for note in notes if note)))


def _shift(
    person: Person,
    before: Mapping[Feature, float],
    stars: Mapping[Film, float | None],
) -> str:
    """How the films' own features moved, where that is the way that their ratings pointed."""
    library, after, moves = person.library, dict(person.recommender.affinities), {}
    for film, given in stars.items():
        for feature in map(library.feature, library.features[film.row][0]):
            move = after.get(feature, 0) - before.get(feature, 0)
            if feature in after and given and move * (given - MIDDLE_STARS) > 0:
                moves[feature] = move
    ordered = sorted(moves, key=lambda feature: -abs(moves[feature]))
    more = [f.name for f in ordered if moves[f] > NOTICEABLE and after[f] > 0][:2]
    less = [f.name for f in ordered if moves[f] < -NOTICEABLE and after[f] < 0][:2]
    phrases = [
        f"{word} {listed(names)}" for word, names in (("more", more), ("less", less)) if names
    ]
    text = ", ".join(phrases)
    return text and f"{text[0].upper()}{text[1:].rstrip('.')}."
