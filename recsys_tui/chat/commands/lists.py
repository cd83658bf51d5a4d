"""Named lists. A list exists while a film is on it."""

from recsys_tui.chat.command import Context, Outcome, said
from recsys_tui.chat.lines import line, named
from recsys_tui.chat.person import Person
from recsys_tui.chat.reply import Choice, Question
from recsys_tui.chat.views.list_pages import named_list
from recsys_tui.chat.views.memory_pages import ListsPage
from recsys_tui.chat.views.receipts import no_such_list
from recsys_tui.errors import UserError
from recsys_tui.nlu.intent import Intent
from recsys_tui.profile import Entry
from recsys_tui.text import counted


def enlist(entry: Entry, intent: Intent) -> Entry:
    return entry.with_lists(intent.text)


def unlist(entry: Entry, intent: Intent) -> Entry:
    return entry.without_lists(intent.text)


def choose(context: Context, intent: Intent) -> Outcome:
    """Ask which list a film goes on, or comes off."""
    person, film = context.person, intent.film
    if not person.profile.list_names:
        return said(f"You have no lists yet. Say “add {film.title} to my Halloween list”.")
    entry, choices = person.matches.entry(film), []
    for name in person.profile.list_names:
        command, verb = ("unlist", "Take it off") if entry.is_on(name) else ("enlist", "Put it on")
        choices.append(
            Choice(line(f"{verb} {name}"), (Intent(command, intent.mentions, text=name),))
        )
    return Outcome(questions=[Question(line("Which list, for ", named(film), "?"), choices)])


def show(context: Context, intent: Intent) -> Outcome:
    if not intent.text:
        return context.opening(ListsPage())
    return context.opening(named_list(_existing(context.person, intent.text)))


def start(_: Context, intent: Intent) -> Outcome:
    return said(f"A list starts with its first film. Say “add Alien to my {intent.text} list”.")


def rename(context: Context, intent: Intent) -> Outcome:
    person, (old, new) = context.person, intent.names
    old, joined = _existing(person, old), person.profile.list_named(new)
    new = joined if joined and joined != old else new
    count = _move(person, old, [new], f"renaming {old}")
    return said(f"Moved {counted(count, 'film')} from {old} to your {new} list.")


def delete(context: Context, intent: Intent) -> Outcome:
    name = _existing(context.person, intent.text)
    count = _move(context.person, name, [], f"deleting the {name} list")
    return said(f"Deleted your {name} list of {counted(count, 'film')}. Their ratings stay.")


def _existing(person: Person, name: str) -> str:
    if not (found := person.profile.list_named(name)):
        raise UserError(no_such_list(person, name))
    return found


def _move(person: Person, old: str, new: list[str], label: str) -> int:
    with person.changing(label) as change:
        members = {key: each for key, each in person.profile.entries.items() if each.is_on(old)}
        for key, entry in members.items():
            change.put(entry.without_lists(old).with_lists(*new), key)
    return len(members)
