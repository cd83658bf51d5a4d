"""Histories in and out, and putting right what an import matched."""

import os
import re
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from recsys_tui.chat.commands import command
from recsys_tui.chat.describe.rows import known_for, standing
from recsys_tui.chat.intent import Intent
from recsys_tui.chat.lines import Line, Span, dim, line, named
from recsys_tui.chat.listing import Listing
from recsys_tui.chat.recording import unmatched_key
from recsys_tui.chat.reply import Choice, Page, Progress, Question, Reply, View, said
from recsys_tui.chat.session import Session
from recsys_tui.errors import UserError
from recsys_tui.library import Film
from recsys_tui.library.search import search
from recsys_tui.profile import Diary, Entry, Profile

_PATH = re.compile(r"""['"]?(file://|~?/|\.\.?[/\\]|[a-z]:\\)|.*\.(zip|csv|tsv|json)['"]?$""", re.I)


@command("import", "[{text}]", "Bring in a history: Letterboxd, IMDb, Trakt and others")
def bring_in(session: Session, intent: Intent) -> Reply:
    if not intent.text or (intent.text.isalpha() and not _path(intent.text).exists()):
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
        return Page("Review", (), None, "Enter chooses its film", listing, state, empty)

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
    keys = _keys(session, wrong.subject)
    entry = session.profile.entries[keys[0]]
    if right:
        return _rematch(session, keys, right[0].film)
    titles = library.titles
    near = (
        titles.named(entry.title) + titles.containing(entry.title) + titles.resembling(entry.title)
    )
    rows = [r for r in dict.fromkeys(each.row for each in near) if library[r] != wrong.subject]

    def page(view: View) -> Page:
        listing = Listing(library, search(library, view.query) if view.query else rows)
        title, empty = f"Which film is {entry.origin or entry}?", "Press / to search the library."
        choose = partial(_rematch, session, keys)
        return Page(title, (), None, "Enter chooses", listing, known_for, empty, choose=choose)

    return Reply(page=page)


@command("unmatch", "{film}", "Keep what you said, but not as this film", key="u")
def unmatch(session: Session, intent: Intent) -> Reply:
    return _rematch(session, _keys(session, intent.mentions[0].subject), None)


@command("export", "{text}", "Save to a .json or .csv file, or: /export letterboxd FILE")
def take_out(session: Session, intent: Intent) -> Reply:
    if not intent.text:
        raise UserError("Name the file: /export films.json, or films.csv, or letterboxd films.csv")
    first, _, rest = intent.text.partition(" ")
    if first.casefold() == "letterboxd":
        return _export(session, _path(rest or "letterboxd.csv"), "letterboxd")
    return _export(session, _path(intent.text), None)


def is_dropped_path(text: str) -> bool:
    """Whether a message is just the path of something that exists."""
    return bool(_PATH.match(text)) and text != "/" and os.path.exists(_path(text))  # noqa: PTH110


def _path(text: str) -> Path:
    """Terminals quote a dropped path, escape its spaces, or write it as a URL."""
    text = text.strip("'\"")
    if text.startswith("file://"):
        text = unquote(text.removeprefix("file://"))
    elif os.sep == "/":
        text = re.sub(r"\\(.)", r"\1", text)
    return Path(os.path.expanduser(text))  # noqa: PTH111 (pathlib's raises for "~nobody")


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
        steps = "/undo reverts it all." + " /review settles the rest." * bool(report.to_review)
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
    return said(*(f"Wrote {each.resolve()}" for each in paths))


def _keys(session: Session, subject: Film | Entry) -> list[int]:
    if isinstance(subject, Film):
        keys = session.diary.keys(subject)
    else:
        keys = list(filter(None, [unmatched_key(session, subject)]))
    if not keys:
        raise UserError(f"You have said nothing about {subject}, so there is nothing to move.")
    return keys


def _rematch(session: Session, keys: list[int], film: Film | None) -> Reply:
    from recsys_tui import exchange

    exchange.rematch(session.diary, keys, film)
    if not film:
        return said("Kept, and matched to no film. /review lists it.")
    return Reply([line("Now ", named(film), " ", standing(session.diary.entry(film)))])
