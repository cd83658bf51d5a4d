"""Write the profile out: as our own JSON, as CSV, or for Letterboxd's importer."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from recsys_tui.catalog import Film
from recsys_tui.errors import UserError
from recsys_tui.exchange import backup
from recsys_tui.exchange.cells import FORMULA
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
    "Watched Date": "viewings",
    "IMDb ID": "imdb",
    "TMDB ID": "tmdb",
    "MovieLens ID": "movielens",
    "Matchable": "matchable",
}
_LETTERBOXD_LIST = {"imdbID": "imdb", "tmdbID": "tmdb", "Title": "title", "Year": "year"}
# Each WatchedDate becomes a diary entry there, so it is never the day of a rating.
_LETTERBOXD = _LETTERBOXD_LIST | {"Rating": "stars", "WatchedDate": "viewings"}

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
    lines = _lines(_CSV, (entry for entry, _ in matches))
    return {"": "\ufeff".encode() + b"".join(lines)}  # without the mark, Excel garbles accents


def _letterboxd(matches: MatchedProfile, picks: Sequence[Film]) -> Files:
    entries = [entry for entry, _ in matches]
    seen = [entry for entry in entries if entry.seen or entry.stars or entry.liked]
    lists = {
        "-watchlist": [entry for entry in entries if entry.watchlist],
        "-picks": [Entry("").about(film) for film in picks],
    }
    files = _split("", _lines(_LETTERBOXD, seen))
    for name, films in lists.items():
        files |= _split(name, _lines(_LETTERBOXD_LIST, films)) if films else {}
    return files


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
        if taken and not overwrite:
            raise WouldOverwrite(taken)
        for file, content in files.items():
            write_atomically(file, content)
    except OSError as error:
        raise UserError(f"Could not write {clean(str(path))} ({error.strerror}).") from error
    return list(files)


def _is_beside(target: Path, profile: Path) -> bool:
    return target.parent == profile.parent.resolve() or target == resolved(profile)


def _lines(columns: dict[str, str], entries: Iterable[Entry]) -> list[bytes]:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows([_cell(getattr(entry, f)) for f in columns.values()] for entry in entries)
    return text.getvalue().encode().splitlines(keepends=True)


def _cell(value: str | float | tuple[str, ...] | None) -> str | float | None:
    if isinstance(value, tuple):
        return max(value, default=None)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:g}"
    return f"'{value}" if isinstance(value, str) and FORMULA.match(value) else value


def _split(name: str, lines: list[bytes]) -> Files:
    header, *rows = lines
    parts = [bytearray(header)]
    for row in rows:
        if len(parts[-1]) + len(row) > LETTERBOXD_BYTES:
            parts.append(bytearray(header))
        parts[-1] += row
    return {f"{name}-{n}" if n > 1 else name: bytes(part) for n, part in enumerate(parts, 1)}
