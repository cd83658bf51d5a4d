"""Save a message's ratings and marks as one change."""

import datetime
from collections.abc import Sequence
from dataclasses import replace

from recsys_tui.catalog import Film
from recsys_tui.chat.command import Context, Outcome
from recsys_tui.chat.commands.table import COMMANDS
from recsys_tui.chat.commands.undo import FOR_OTHERS
from recsys_tui.chat.lines import Line, Span, dim, line
from recsys_tui.chat.person import Person
from recsys_tui.chat.state import Offer, Topic
from recsys_tui.chat.views.dashboard import until_personal
from recsys_tui.chat.views.receipts import receipt, taste_shift
from recsys_tui.errors import UserError
from recsys_tui.nlu.intent import Intent
from recsys_tui.profile import Change, Entry, Profile
from recsys_tui.text import counted, listed

MOST_NAMED = 3
Target = Film | Entry


def record(context: Context, intents: Sequence[Intent]) -> Outcome:
    person = context.person
    affinities, was_personal = dict(person.recommender.affinities), person.taste.personal
    others = list(dict.fromkeys(name for intent in intents for name in intent.names))
    shared = f"{FOR_OTHERS}{listed(others)}" if others else ""
    about, stored = _save(person, intents, shared)
    changed = [after for before, after in stored.values() if after != before]

    lines = [receipt(subject, *stored[subject], own[-1]) for subject, own in about.items()]
    for name in others:
        theirs = [replace(intent, names=()) for intent in intents if name in intent.names]
        about_theirs, kept = _save(person.switched(Profile(name)), theirs, shared)
        lines += [
            line(f"{name}: ", receipt(each, *kept[each], own[-1]).spans)
            for each, own in about_theirs.items()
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
        shift = taste_shift(person, affinities, {film: stored[film][1].stars for film in films})
        lines += [line(dim(note)) for note in (shift, until_personal(person.taste)) if note]
    last = intents[-1]
    topic = Topic(last.film if last.mentions[0].films else None, bool(last.stars), tuple(films))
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
        stored = {subject: _store(person, change, subject, own) for subject, own in about.items()}
        changed = [after for before, after in stored.values() if after != before or label_end]
        few = len(changed) <= MOST_NAMED
        names = listed(map(str, changed)) if few else counted(len(changed), "film")
        change.label = f"the change to {names}{label_end}"
    return about, stored


def edited(entry: Entry, intents: Sequence[Intent], today: datetime.date) -> Entry:
    """An entry's date is that of its rating or, if it has none, of its latest mark."""
    result = entry
    for intent in intents:
        result = COMMANDS[intent.command].edited(result, intent)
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
