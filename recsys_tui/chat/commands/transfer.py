"""Histories in and out, and putting right what an import matched."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import platformdirs

from recsys_tui.catalog import Film
from recsys_tui.chat.command import Context, Need, Outcome, said
from recsys_tui.chat.lines import dim, line, named, problem
from recsys_tui.chat.reply import Choice, Job, JobResult, Question
from recsys_tui.chat.views.import_pages import SUFFIXES, FolderPage, MatchPage, ReviewPage
from recsys_tui.chat.views.rows import marks
from recsys_tui.errors import UserError
from recsys_tui.nlu.intent import Intent
from recsys_tui.profile import Entry, MatchedProfile
from recsys_tui.progress import Progress

MOST_LIBERTIES = 10
_ENDINGS = "|".join(map(re.escape, SUFFIXES))
_PATH = re.compile(rf"""['"]?(file://|~?/|\.\.?[/\\]|[a-z]:\\)|.*({_ENDINGS})['"]?$""", re.I)
_ONTO_LIST = re.compile(r"(.+?) (?:--list|as|to (?:the |my )?list) (.+)", re.IGNORECASE)


@dataclass(frozen=True)
class Import(Job):
    source: Path | str
    """A path, or the text of a list that was pasted."""
    matches: MatchedProfile
    answers: Mapping[str, Any] = field(default_factory=dict)

    def run(self, progress: Progress) -> JobResult:
        from recsys_tui.exchange import Ambiguous, NothingImportedError, import_history, import_text

        try:
            if isinstance(self.source, Path):
                report = import_history(
                    self.source, self.matches, progress=progress, **self.answers
                )
            else:
                report = import_text(self.source, self.matches, progress=progress, **self.answers)
        except NothingImportedError as error:
            return JobResult([*map(line, error.lines[:-1]), problem(error.lines[-1])], failed=True)
        except Ambiguous as doubt:
            previews = {label: dim(f" · {rows}") for label, rows in doubt.previews.items()}
            choices = [
                Choice(
                    line(label, previews.get(label, "")),
                    replace(self, answers={**self.answers, **answer}),
                )
                for label, answer in doubt.options.items()
            ]
            return JobResult(questions=[Question(line(doubt.question), choices)])
        lines = [line(text) for text in report.lines(MOST_LIBERTIES)]
        if report.has_changes:
            review = " /review lists the unmatched." if self.matches.unmatched else ""
            lines.append(line(dim(f"/undo reverts it all.{review}")))
        return JobResult(lines)


def bring_in(context: Context, intent: Intent) -> Outcome:
    names_no_file = not intent.text or (intent.text.isalpha() and not _exists(intent.text))
    if intent.path or not names_no_file:
        text, answers = intent.text, {}
        if not _exists(text) and (found := _ONTO_LIST.fullmatch(text)) and _exists(found[1]):
            text, answers = found[1], {"list_name": found[2].strip("'\"")}
        job = Import(intent.path or _path(text), context.person.matches.for_thread(), answers)
        return Outcome(state=context.state._replace(pages=()), job=job)
    if Need.SCREEN not in context.has:
        raise UserError("Name the file, as in “import ratings.csv”.")
    downloads = platformdirs.user_downloads_path()
    return context.opening(FolderPage(downloads if _exists(str(downloads)) else Path.cwd()))


def open_folder(context: Context, intent: Intent) -> Outcome:
    assert intent.path
    return _without_page(context, FolderPage).opening(FolderPage(intent.path))


def review(context: Context, _: Intent) -> Outcome:
    return context.opening(ReviewPage())


def match(context: Context, intent: Intent) -> Outcome:
    wrong, *right = intent.mentions
    if not right:
        entry = context.person.profile.entries[_key(context, wrong.subject)]
        return context.opening(MatchPage(wrong.subject, entry))
    if not right[0].films:
        raise UserError(f"{right[0].text} is not in this library.")
    return _rematch(context, wrong.subject, right[0].film)


def unmatch(context: Context, intent: Intent) -> Outcome:
    return _rematch(context, intent.mentions[0].subject, None)


def take_out(context: Context, intent: Intent) -> Outcome:
    from recsys_tui.exchange import WouldOverwrite, export_history

    if not intent.text:
        raise UserError("Name the file: /export films.json, or films.csv, or letterboxd films.csv")
    first, _, rest = intent.text.partition(" ")
    format = "letterboxd" if first.casefold() == "letterboxd" else None
    path, person = _path((rest or "letterboxd.csv") if format else intent.text), context.person
    picks = [pick.film for pick in person.recommender.picks(context.state.query)]
    try:
        paths = export_history(
            path, person.matches, format, picks=picks, overwrite=intent.confirmed
        )
    except WouldOverwrite as clash:
        choice = Choice(line("Replace"), (replace(intent, confirmed=True),))
        return Outcome(questions=[Question(line(clash.question), [choice])])
    lines = [f"Wrote {each.resolve()}" for each in paths]
    if len(paths) > 1:
        lines.append(
            "On Letterboxd, import the watchlist and picks as lists, or it marks them watched."
        )
    if format and any(entry.note for entry in person.profile.entries.values()):
        lines.append("Your notes are in it as reviews, which Letterboxd shows to others.")
    return said(*lines)


def named_path(context: Context, message: str) -> Path | None:
    """The existing path that a message is, or imports, with its spaces as they were typed."""
    text = re.sub(r"(?i)^/?import\s+", "", message.strip())
    is_command = text == "/" or text[1:].casefold() in (each.name for each in context.commands)
    return _path(text) if _PATH.match(text) and not is_command and _exists(text) else None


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


def _key(context: Context, subject: Film | Entry) -> int:
    matches = context.person.matches
    key = matches.key(subject) if isinstance(subject, Film) else matches.unmatched_key(subject)
    if not key:
        raise UserError(f"You have said nothing about {subject}, so there is nothing to move.")
    return key


def _rematch(context: Context, wrong: Film | Entry, film: Film | None) -> Outcome:
    from recsys_tui.exchange import rematch

    matches = context.person.matches
    rematch(matches, _key(context, wrong), film)
    if film:
        result = line("Now ", named(film), " ", marks(matches.entry(film)))
    else:
        result = line(
            f"What you said of {wrong} is kept, and matched to no film. /review lists it."
        )
    return Outcome([result], _without_page(context, MatchPage).state)


def _without_page(context: Context, kind: type) -> Context:
    pages = tuple(page for page in context.state.pages if not isinstance(page.source, kind))
    return context._replace(state=context.state._replace(pages=pages))
