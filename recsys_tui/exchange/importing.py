"""An import, from path to report: files, sheets, rows, matches, and one write."""

from pathlib import Path
from typing import Any

from recsys_tui.errors import UserError
from recsys_tui.exchange import backup
from recsys_tui.exchange.limits import MANY_FILMS, TooLargeError, check_rows, check_text
from recsys_tui.exchange.matching import catch_up, imported_films
from recsys_tui.exchange.members import is_export, read_files
from recsys_tui.exchange.merging import merge
from recsys_tui.exchange.owned import VideoFolder
from recsys_tui.exchange.parsing import parse, text_sheets
from recsys_tui.exchange.questions import Answers
from recsys_tui.exchange.reading import Read, read_sheets
from recsys_tui.exchange.report import NothingImportedError, Report
from recsys_tui.exchange.rows import named_row
from recsys_tui.exchange.sheet import Knows, Sheet
from recsys_tui.exchange.streaming import real_viewings
from recsys_tui.profile import MatchedProfile
from recsys_tui.profile.entry import OWNED
from recsys_tui.progress import Progress, quietly
from recsys_tui.text import LONGEST_TITLE, clean, split_year


def import_history(
    path: Path, matches: MatchedProfile, *, progress: Progress = quietly, **answers: Any
) -> Report:
    """Add a file, folder or ZIP archive to the profile, in one write that one undo reverts.

    Raises `Ambiguous`, having changed nothing, where it needs more of the fields of `Answers`.
    `progress` is told each stage as it starts, with the share of the work that is done.
    """
    given, report = Answers(**answers), Report(clean(path.resolve().name))
    progress("Reading", 0)
    matches.profile.refresh()
    if (
        path.is_dir()
        and not is_export(path)
        and (folder := VideoFolder(path, matches, report)).videos
    ):
        report.formats[report.source], report.unit = "a folder of videos", "file"
        if (name := clean(given.list_name or OWNED)).casefold() != OWNED:
            read = Read(folder.rows(folder.videos, name, report), {})
            return _store(read, matches, report, progress)
        progress("Matching", 0.3)
        folder.follow(progress)
        return report
    return _store(_read(path, given, _knower(matches), report), matches, report, progress)


def import_text(
    text: str, matches: MatchedProfile, *, progress: Progress = quietly, **answers: Any
) -> Report:
    """As `import_history`, for a list or a table that was pasted."""
    report, knows = Report("your list"), _knower(matches)
    check_rows(len(lines := text.splitlines(keepends=True)))
    sheets = text_sheets(report.source, lines, knows, report)
    rows = read_sheets(sheets, Answers(**answers), knows, report).rows
    return _store(Read(rows, {}), matches, report, progress)


def _read(path: Path, answers: Answers, knows: Knows, report: Report) -> Read | backup.Backup:
    sheets: list[Sheet] = []
    files = read_files(path, report)
    is_alone = len(files) == 1
    for name in list(files):
        try:
            parsed = parse(clean(name), files.pop(name), knows, report)
        except UserError as error:
            if is_alone or isinstance(error, TooLargeError):
                raise
            report.skipped[clean(name)] = str(error).removeprefix(f"{clean(name)} ").rstrip(".")
            continue
        if not isinstance(parsed, backup.Backup):
            sheets += parsed
        elif not is_alone:
            report.skipped[clean(name)] = "a backup is imported by itself"
        elif answers.list_name:
            listed = (
                (r.place, r.entry.blanked().with_lists(answers.list_name)) for r in parsed.rows
            )
            return Read([named_row(place, e._replace(date=None)) for place, e in listed], {})
        else:
            return parsed
    return read_sheets(sheets, answers, knows, report)


def _store(
    read: Read | backup.Backup, matches: MatchedProfile, report: Report, progress: Progress
) -> Report:
    progress("Matching", 0.3)
    check_text([row.name for row in read.rows], [row.entry.note for row in read.rows])
    matches.profile.refresh()
    found = imported_films(real_viewings(read.rows, matches.catalog, report), matches, report)
    revision, has_films = matches.profile.revision, bool(found)
    read.rows.clear()
    if len(found) > MANY_FILMS:  # no person's history, so there is nobody to follow
        matches.forget_lookups()
        read = Read([], {}) if isinstance(read, Read) else read
    progress("Saving", 0.7)
    with matches.profile.changing(f"the import of {report.source}") as change:
        if matches.profile.revision != revision:  # matching is slow, so it held no lock
            catch_up(found, matches)
        if isinstance(read, backup.Backup):
            backup.restore(read, found, matches, change, report)
        else:
            merge(found, read.sources, matches, change, report)
        is_empty_backup = isinstance(read, backup.Backup) and not report.total
        if not (has_films or report.taken_off or is_empty_backup):
            raise NothingImportedError(report)
    return report


def _knower(matches: MatchedProfile) -> Knows:
    return lambda text: (
        len(text) <= LONGEST_TITLE and bool(matches.catalog.candidates(*split_year(text)))
    )
