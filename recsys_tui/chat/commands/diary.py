"""The diary, notes, and the film that is about to be watched."""

import datetime
from contextlib import suppress

from recsys_tui.catalog.normalize import NUMBER_WORDS, words
from recsys_tui.chat.command import Context, Outcome
from recsys_tui.chat.commands.opinions import star_choices
from recsys_tui.chat.lines import dim, line, named
from recsys_tui.chat.person import Person
from recsys_tui.chat.reply import Question
from recsys_tui.errors import UserError
from recsys_tui.nlu.intent import Intent, Mention
from recsys_tui.profile import Entry

WATCHING = "watching"
"""The setting that holds a film's key and a day, until the next launch asks how it was."""
TOP = 10


def diary(context: Context, intent: Intent) -> Outcome:
    from recsys_tui.chat.views.diary import ALWAYS, DiaryPage, TopPage
    from recsys_tui.nlu.dates import period

    said = words(intent.text)
    span = period(said, context.person.today) or ALWAYS
    if {"top", "best", "favourite", "favorite", "favourites", "favorites"}.isdisjoint(said):
        return context.opening(DiaryPage(span))
    numbers = (NUMBER_WORDS.get(word, word) for word in said)
    count = next((int(each) for each in numbers if each.isdecimal() and 0 < int(each) <= 100), TOP)
    return context.opening(TopPage(count, span))


def note(entry: Entry, intent: Intent) -> Entry:
    return entry.with_note(intent.text) if intent.text else entry._replace(note="")


def watching(context: Context, intent: Intent) -> Outcome:
    person, film = context.person, intent.film
    with person.changing(f"choosing {film}") as change:
        change.settings[WATCHING] = f"{film.key} {person.today}"
    return Outcome([line("Enjoy ", named(film), ". ", dim("Next time, I will ask how it was."))])


def how_was_it(person: Person) -> Outcome:
    """Asked once, and not at all if they have rated it meanwhile."""
    if not (chosen := person.profile.settings.get(WATCHING)):
        return Outcome()
    with suppress(UserError), person.changing("asking how a film was") as change:
        change.settings.pop(WATCHING, None)
    with suppress(ValueError):
        key, day = chosen.split()
        film = person.library.film(key=int(key))
        if film and not ((entry := person.matches.entry(film)).stars and (entry.date or "") >= day):
            choices = star_choices((Mention.of(film),), datetime.date.fromisoformat(day))
            return Outcome(questions=[Question(line("How was ", named(film), "?"), choices)])
    return Outcome()
