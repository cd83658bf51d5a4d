"""An import, from path to report: files, tables, rows, matches, and one write."""

from collections.abc import Callable
from pathlib import Path

from recsys_tui.errors import UserError
from recsys_tui.exchange import backup
from recsys_tui.exchange.matching import catch_up, imported_films
from recsys_tui.exchange.members import read_files
from recsys_tui.exchange.merging import merge
from recsys_tui.exchange.questions import MEANINGS, Answers
from recsys_tui.exchange.report import Report
from recsys_tui.exchange.row_reader import ImportedRow, read_rows
from recsys_tui.exchange.sheets import Sheet, check_rows, json_sheet, parse
from recsys_tui.profile import MatchedProfile
from recsys_tui.text import clean, listed


def import_history(
    path: Path,
    matches: MatchedProfile,
    *,
    scale: float | None = None,
    meaning: str | None = None,
    day_first: bool | None = None,
    progress: Callable[[str, float], None] | None = None,
) -> Report:
    """Add a file, folder or ZIP archive to the profile, in one write that one undo reverts.

    Raises `Ambiguous`, having changed nothing, where it needs `scale`, `meaning` or `day_first`.
    `progress` is told each stage as it starts, with the share of the work that is done.
    """
    if scale is not None and not 1 <= scale <= 100:
        raise UserError("The scale is what the ratings are out of, from 1 to 100.")
    if meaning is not None and meaning not in MEANINGS:
        raise UserError(f"A file's meaning is {listed(MEANINGS, 'or')}.")
    progress = progress or (lambda stage, done: None)
    report = Report(clean(path.absolute().name))

    progress("Reading", 0)
    read = _read(path, Answers(scale, meaning, day_first), report)
    rows = read.rows if isinstance(read, backup.Backup) else read

    progress("Matching", 0.3)
    matches.profile.refresh()
    found, revision = imported_films(rows, matches, report), matches.profile.revision
    progress("Saving", 0.7)
    with matches.profile.changing(f"the import of {report.source}") as change:
        if matches.profile.revision != revision:  # matching is slow, so it held no lock
            catch_up(found, matches)
        if isinstance(read, backup.Backup):
            backup.restore(read, found, matches, change, report)
        else:
            merge(found, matches, change, report)
    return report


def _read(path: Path, answers: Answers, report: Report) -> list[ImportedRow] | backup.Backup:
    tables: list[Sheet] = []
    count = 0
    for member, content in read_files(path).items():
        name = clean(member)
        data = parse(name, content)
        if backup.is_backup(data):
            return backup.load(name, data, report)
        tables.append(data if isinstance(data, Sheet) else json_sheet(name, data))
        check_rows(count := count + len(tables[-1].rows))
    return list(read_rows(tables, answers, report))
