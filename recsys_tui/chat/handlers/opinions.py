"""Ratings and marks: the commands that store something about a film."""

from recsys_tui.chat.commands import command, edit
from recsys_tui.chat.describe import films
from recsys_tui.chat.describe.rows import standing
from recsys_tui.chat.intent import Intent
from recsys_tui.chat.lines import dim, line, named
from recsys_tui.chat.recording import edited
from recsys_tui.chat.reply import Reply, said
from recsys_tui.chat.session import Session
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


@command("undo", "", "Undo the last change", key="ctrl+z")
def undo(session: Session, _: Intent) -> Reply:
    label = session.profile.undo()
    session.stored, session.namesakes = None, ()
    return said(f"Undid {label}." if label else "There is nothing to undo.")


@command("other", "", "Switch to the namesake that the last reply offered", key="ctrl+o")
def other(session: Session, _: Intent) -> Reply:
    wrong, stored = session.subject, session.stored
    if not (wrong and session.namesakes):
        raise UserError("The last reply offered no other film.")
    right, *rest = session.namesakes
    if not stored:
        session.discuss(right, (*rest, wrong))
        return Reply([*films.facts(right), films.verdict(session, right)])
    with session.profile.changing(f"switching from {wrong} to {right}") as change:
        before = session.diary.entry(right)
        session.diary.put(change, wrong, stored.before)
        session.diary.put(change, right, edited(before, stored.intents))
    session.discuss(right, (*rest, wrong), stored._replace(before=before))
    now = line(named(right), " ", standing(session.diary.entry(right)))
    return Reply([now, line(dim(f"{wrong} is as it was before."))])
