"""Histories in and out, and putting right what an import matched."""

import os
import re
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from recsys_tui.chat.commands import COMMANDS, command
from recsys_tui.chat.describe.rows import known_for, standing
from recsys_tui.chat.intent import Intent
from recsys_tui.chat.lines import Line, Span, dim, line, named
from recsys_tui.chat.listing import Listing
from recsys_tui.chat.recording import unmatched_key
from recsys_tui.chat.reply import Choice, Page, Question, Reply, View, said
from recsys_tui.chat.session import Session
from recsys_tui.errors import UserError
from recsys_tui.library import Film
from recsys_tui.library.search import search
from recsys_tui.profile import Diary, Entry, Profile
from recsys_tui.progress import Progress

_PATH = re.compile(r"""['"]?(file://|~?/|\.\.?[/\\]|[a-z]:\\)|.*\.(zip|csv|tsv|json)['"]?$""", re.I)


@command("import", "[{text}]", "Bring in a history: Letterboxd, IMDb, Trakt and others")
def bring_in(session: Session, intent: Intent) -> Reply:
    if not intent.text or (intent.text.isalpha() and not _exists(intent.text)):
        return Reply(effect="choose file")  # "import letterboxd" names no file
    return _import(session, _path(intent.text))


@command("review", "", "Settle the entries that match no film, or several")
def review(session: Session, _: Intent) -> Reply:
    @cache
    def has_namesake(entry: Entry) -> bool:
        return bool(session.library.candidates(entry.title, entry.year))

    def state(entry: Entry) -> Line:
        several = Span(" · could be in this library" * has_namesake(entry), "accent")
        return line(named(entry), several, right=standing(entry))

    def page(view: View) -> Page:
        entries = sorted(session.diary.unmatched.values(), key=has_namesake, reverse=True)
        listing = Listing(session.library, [], view.query, entries)
        empty = "Everything is matched. To correct a match, press r on it in /ratings."
        return Page("Review", (), None, "Unmatched", listing, state, empty)

    return Reply(page=page)


@command(
    "match",
    "{film} [to {film}]",
    "Move what you said to the right film",
    key="r",
    label="wrong film",
)
def match(session: Session, intent: Intent) -> Reply:
    library, (wrong, *right) = session.library, intent.mentions
    entry = session.profile.entries[_keys(session, wrong.subject)[0]]
    if right:
        return _rematch(session, wrong.subject, right[0].film)
    titles = library.titles
    near = (
        titles.named(entry.title) + titles.containing(entry.title) + titles.resembling(entry.title)
    )
    rows = [r for r in dict.fromkeys(each.row for each in near) if library[r] != wrong.subject]

    def page(view: View) -> Page:
        listing = Listing(library, search(library, view.query) if view.query else rows)
        title, empty = f"Which film is {entry.origin or entry}?", "Press / to search the library."
        choose = partial(_rematch, session, wrong.subject)
        return Page(title, (), None, "Candidates", listing, known_for, empty, choose=choose)

    return Reply(page=page)


@command("unmatch", "{film}", "Keep what you said, but not as this film")
def unmatch(session: Session, intent: Intent) -> Reply:
    return _rematch(session, intent.mentions[0].subject, None)


@command("export", "{text}", "Save to a .json or .csv file, or: /export letterboxd FILE")
def take_out(session: Session, intent: Intent) -> Reply:
    if not intent.text:
        raise UserError("Name the file: /export films.json, or films.csv, or letterboxd films.csv")
    first, _, rest = intent.text.partition(" ")
    if first.casefold() == "letterboxd":
        return _export(session, _path(rest or "letterboxd.csv"), "letterboxd")
    return _export(session, _path(intent.text), None)


def named_path(message: str) -> str | None:
    """The existing path that a message is, or imports, with its spaces as they were typed."""
    text = re.sub(r"(?i)^/?import\s+", "", message.strip())
    is_command = text[1:].casefold() in COMMANDS or text == "/"
    return text if _PATH.match(text) and not is_command and _exists(text) else None


def _exists(text: str) -> bool:
    return os.path.exists(_path(text))  # noqa: PTH110 (pathlib's raises for a name too long)


def _path(text: str) -> Path:
    """Terminals quote a dropped path, escape its spaces, or write it as a URL."""
    text = text.strip("'\"")
    if text.startswith("file://"):
        from urllib.request import url2pathname

        text = url2pathname(text.removeprefix("file://"))
    elif os.sep == "/":
        text = re.sub(r"\\(.)", r"\1", text)
    return Path(os.path.expanduser(text.replace("\0", "")))  # noqa: PTH111 (as above, for ~nobody)


def _import(session: Session, path: Path, **answers: Any) -> Reply:
    from recsys_tui import exchange

    name, library = session.profile.name, session.library

    def job(progress: Progress) -> Callable[[], Reply]:
        diary = Diary(Profile(name), library)  # the session's own is in use by the screen
        try:
            report = exchange.import_history(path, diary, progress=progress, **answers)
        except exchange.Ambiguous as doubt:
            choices = [
                Choice(line(label), partial(_import, session, path, **answers | answer))
                for label, answer in doubt.options.items()
            ]
            return partial(Reply, questions=[Question(line(doubt.question), choices)])
        steps = "/undo reverts it all." + " /review lists the unmatched." * bool(diary.unmatched)
        return lambda: (
            said(*report.lines()) + Reply([line(dim(steps))] * bool(report.added + report.updated))
        )

    return Reply(job=job)


def _export(session: Session, path: Path, format: str | None, *, overwrite: bool = False) -> Reply:
    from recsys_tui import exchange

    picks = [pick.film for pick in session.picks]
    try:
        paths = exchange.export_history(
            path, session.diary, format, picks=picks, overwrite=overwrite
        )
    except exchange.WouldOverwrite as clash:
        replace = Choice(line("Replace"), partial(_export, session, path, format, overwrite=True))
        return Reply(questions=[Question(line(clash.question), [replace])])
    caution = "On Letterboxd, import the watchlist and picks as lists, or it marks them watched."
    return said(*(f"Wrote {each.resolve()}" for each in paths), *[caution] * (len(paths) > 1))


def _keys(session: Session, subject: Film | Entry) -> list[int]:
    if isinstance(subject, Film):
        keys = session.diary.keys(subject)
    else:
        keys = list(filter(None, [unmatched_key(session, subject)]))
    if not keys:
        raise UserError(f"You have said nothing about {subject}, so there is nothing to move.")
    return keys


def _rematch(session: Session, wrong: Film | Entry, film: Film | None) -> Reply:
    from recsys_tui import exchange

    exchange.rematch(session.diary, _keys(session, wrong), film)
    if not film:
        return said(f"What you said of {wrong} is kept, and matched to no film. /review lists it.")
    return Reply([line("Now ", named(film), " ", standing(session.diary.entry(film)))])
