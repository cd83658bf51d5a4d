"""Write the profile out: as our own JSON, as CSV, or for Letterboxd's importer."""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from pathlib import Path

from recsys_tui.catalog import Film
from recsys_tui.errors import UserError
from recsys_tui.exchange import backup
from recsys_tui.exchange.cells import FORMULA, UNKNOWN_DAY
from recsys_tui.files import resolved, write_atomically
from recsys_tui.profile import Entry, MatchedProfile
from recsys_tui.text import clean, listed

LETTERBOXD_BYTES = 1_000_000
"""The largest file that Letterboxd's importer takes."""

_CSV = {
    "Title": "title",
    "Year": "year",
    "Stars": "stars",
    "Date": "date",
    "Seen": "seen",
    "Liked": "liked",
    "Watchlist": "watchlist",
    "Declined": "declined",
    "Watched Date": "watched",
    "IMDb ID": "imdb",
    "TMDB ID": "tmdb",
    "MovieLens ID": "movielens",
    "Matchable": "matchable",
    "Viewings": "viewings",
    "Notes": "note",
    "Lists": "lists",
    "Path": "path",
}
_LETTERBOXD_LIST = ("imdbID", "tmdbID", "Title", "Year")
_LETTERBOXD = (*_LETTERBOXD_LIST, "Rating", "WatchedDate", "Rewatch", "Review")
_SIDE_FILE = r"(-watchlist|-picks)?(-\d+)?"

Files = dict[str, bytes]
"""Each file's content, by what its name adds to the name that was asked for."""


class WouldOverwrite(UserError):  # noqa: N818
    def __init__(self, paths: list[Path]) -> None:
        self.question = f"Replace {listed(clean(str(path)) for path in paths)}?"
        super().__init__(
            f"Nothing was written, as that would replace {listed(clean(str(p)) for p in paths)}. "
            "Choose another name, or add --overwrite."
        )


def _json(matches: MatchedProfile, picks: Sequence[Film]) -> Files:
    return {"": backup.dump(matches.profile)}


def _csv(matches: MatchedProfile, picks: Sequence[Film]) -> Files:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_CSV)
    for entry, _ in matches:
        values = entry._asdict() | {"watched": max(entry.viewings, default=None)}
        writer.writerow(_cell(values[field]) for field in _CSV.values())
    return {"": text.getvalue().encode("utf-8-sig", "replace")}  # unmarked, Excel garbles accents


def _letterboxd(matches: MatchedProfile, picks: Sequence[Film]) -> Files:
    entries = [entry for entry, _ in matches]
    seen = [
        entry for entry in entries if entry.seen or entry.stars or entry.liked or entry.viewings
    ]
    lists = {
        "-watchlist": [entry for entry in entries if entry.watchlist],
        "-picks": [Entry("").about(film) for film in picks],
    }
    files = _split("", _LETTERBOXD, (row for entry in seen for row in _diary_rows(entry)))
    for name, films in lists.items():
        files |= _split(name, _LETTERBOXD_LIST, map(_naming, films)) if films else {}
    return files


def _naming(entry: Entry) -> tuple[object, ...]:
    return entry.imdb, entry.tmdb, entry.title, entry.year


def _diary_rows(entry: Entry) -> Iterator[tuple[object, ...]]:
    """Each WatchedDate becomes a diary entry there, so it is never the day of a rating."""
    days = [day for day in entry.viewings if day != UNKNOWN_DAY] or [""]
    stars = entry.stars and f"{entry.stars:g}"
    for day in days:
        rewatch = day and ("false" if day == days[0] else "true")
        yield *_naming(entry), stars, day, rewatch, entry.note if day == days[-1] else ""


EXPORTS: dict[str, Callable[[MatchedProfile, Sequence[Film]], Files]] = {
    "json": _json,
    "csv": _csv,
    "letterboxd": _letterboxd,
}


def export_history(
    path: Path,
    matches: MatchedProfile,
    format: str | None = None,
    *,
    picks: Sequence[Film] = (),
    overwrite: bool = False,
) -> list[Path]:
    """Write private files, each one whole or not at all, and return their paths."""
    format = format or path.suffix.lower().removeprefix(".")
    if format not in EXPORTS:
        raise UserError(
            f"End the name in .json or .csv, or choose a format: {listed(EXPORTS, 'or')}."
        )
    try:
        if path.is_dir():
            raise UserError(f"{clean(str(path))} is a folder. Give the name of a file in it.")
        matches.profile.refresh()
        files = {
            path.with_name(f"{path.stem}{ending}{path.suffix}"): content
            for ending, content in EXPORTS[format](matches, picks).items()
        }
        own = matches.profile.path
        if own and any(_is_beside(resolved(file), own) for file in files):
            raise UserError("That folder holds the profiles themselves. Export somewhere else.")
        taken = [file for file in files if file.exists() or file.is_symlink()]
        if odd := [file for file in taken if file.exists() and not file.is_file()]:
            raise UserError(f"{clean(str(odd[0]))} is not a plain file. Choose another name.")
        stale = _stale(path, files) if format == "letterboxd" else []
        if (taken or stale) and not overwrite:
            raise WouldOverwrite(taken + stale)
        for file, content in files.items():
            write_atomically(file, content)
        for file in stale:
            file.unlink()
    except OSError as error:
        raise UserError(f"Could not write {clean(str(path))} ({error.strerror}).") from error
    return list(files)


def _is_beside(target: Path, profile: Path) -> bool:
    return target.parent == profile.parent.resolve() or target == resolved(profile)


def _stale(path: Path, files: Collection[Path]) -> list[Path]:
    """Side files of an earlier Letterboxd export, which would pass for part of this one."""
    name = re.compile(re.escape(path.stem) + _SIDE_FILE + re.escape(path.suffix))
    header = ",".join(_LETTERBOXD_LIST).encode()
    beside = (file for file in sorted(path.parent.iterdir()) if name.fullmatch(file.name))
    others = (file for file in beside if file not in files and file.is_file())
    return [file for file in others if file.read_bytes().startswith(header)]


def _cell(value: object) -> object:
    if isinstance(value, tuple):
        value = ", ".join(_quoted(each, '""') for each in value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:g}"
    return f"'{value}" if isinstance(value, str) and FORMULA.match(value) else value


def _quoted(text: str, quote: str) -> str:
    return '"' + text.replace('"', quote) + '"' if '"' in text or "," in text else text


def _letterboxd_line(row: Iterable[object]) -> bytes:
    """Its importer escapes a quote with a backslash, and is no spreadsheet to run a formula."""
    texts = (str(value or "").replace("\\", "\\\\") for value in row)
    return (",".join(_quoted(text, '\\"') for text in texts) + "\r\n").encode()


def _split(name: str, header: Iterable[str], rows: Iterable[Iterable[object]]) -> Files:
    parts = [bytearray(_letterboxd_line(header))]
    for line in map(_letterboxd_line, rows):
        if len(parts[-1]) + len(line) > LETTERBOXD_BYTES:
            parts.append(bytearray(_letterboxd_line(header)))
        parts[-1] += line
    return {f"{name}-{n}" if n > 1 else name: bytes(part) for n, part in enumerate(parts, 1)}
