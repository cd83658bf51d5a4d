"""Ratings and marks: the commands that store something about a film."""

from recsys_tui.chat import namesakes
from recsys_tui.chat.clarifying import unknown_words
from recsys_tui.chat.commands import command, edit
from recsys_tui.chat.intent import Intent, Stars
from recsys_tui.chat.lines import dim, given, line, named
from recsys_tui.chat.reply import Choice, Question, Reply, said
from recsys_tui.chat.session import Session, Topic
from recsys_tui.errors import UserError
from recsys_tui.profile import Entry
from recsys_tui.profile.entry import today


@edit("rate", "{film} {stars}", "Rate a film from 0.5 to 5 stars")
def rate(entry: Entry, intent: Intent) -> Entry:
    assert intent.stars
    seen = entry._replace(seen=True, watchlist=entry.watchlist and entry.seen, declined=False)
    return seen._replace(stars=intent.stars.value, date=today())


@edit("half", "{film}", "Add half a star to the rating just given, or take it off", key="h")
def half(entry: Entry, _: Intent) -> Entry:
    if not entry.stars:
        raise UserError(f"Rate {entry} first, then add the half.")
    step = -0.5 if entry.stars == 5 or (entry.stars % 1 and entry.stars > 1) else 0.5
    return entry._replace(stars=entry.stars + step, date=today())


@edit("seen", "{films}", "Mark as seen, without a rating", key="s")
def seen(entry: Entry, _: Intent) -> Entry:
    return entry._replace(seen=True, watchlist=False)


@edit("like", "{films}", "Mark as seen and liked, without a rating")
def like(entry: Entry, _: Intent) -> Entry:
    return entry._replace(seen=True, liked=True, watchlist=False, declined=False)


@edit(
    "save", "{films}", "Add to the watchlist; the key also takes it off", key="w", label="watchlist"
)
def save(entry: Entry, intent: Intent) -> Entry:
    return entry._replace(watchlist=not (intent.by_key and entry.watchlist), declined=False)


@edit("unsave", "{films}", "Take off the watchlist")
def unsave(entry: Entry, _: Intent) -> Entry:
    return entry._replace(watchlist=False)


@edit("decline", "{films}", "Not for me: never pick it", key="x", label="no thanks")
def decline(entry: Entry, _: Intent) -> Entry:
    return entry._replace(declined=True, watchlist=False)


@edit("unrate", "{films}", "Remove the rating, and keep it as seen")
def unrate(entry: Entry, _: Intent) -> Entry:
    return entry._replace(stars=None)


@edit("forget", "{films}", "Remove the rating and every mark", key="delete")
def forget(entry: Entry, _: Intent) -> Entry:
    return entry._replace(stars=None, seen=False, liked=False, watchlist=False, declined=False)


@command("howmany")
def ask_for_stars(_: Session, intent: Intent) -> Reply:
    words = ("hated it", "disliked it", "it was ok", "liked it", "loved it")
    choices = [
        Choice(
            line(given(stars), dim(f" {word}")),
            (Intent("rate", intent.mentions, Stars(float(stars))),),
        )
        for stars, word in enumerate(words, 1)
    ]
    question = Question(
        line("How many stars for ", named(intent.film), "?"), choices, intent.film.title
    )
    return unknown_words(intent.wish) + Reply(questions=[question])


@command("undo", "", "Undo the last change", key="ctrl+z")
def undo(session: Session, _: Intent) -> Reply:
    label = session.profile.undo()
    session.topic = Topic(session.topic.film)
    return said(f"Undid {label}." if label else "There is nothing to undo.")


@command("other", "", "Switch to the namesake that the last reply offered", key="ctrl+o")
def other(session: Session, intent: Intent) -> Reply:
    return namesakes.switch(session, intent.films)
