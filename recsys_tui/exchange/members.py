"""Find the files to read in a path, which may be a file, a folder or a ZIP archive."""

import re
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from recsys_tui.errors import UserError
from recsys_tui.exchange.limits import check_bytes
from recsys_tui.exchange.meanings import meaning_of_name
from recsys_tui.exchange.report import Report
from recsys_tui.text import clean

WORKBOOKS = (".xlsx", ".xlsm", ".ods")
TABLES = (".csv", ".tsv", ".json", ".txt", ".md", ".markdown", *WORKBOOKS)
_FOLDERS = ("likes", "ratings", "watched", "lists", "content_interaction")
_WANTED = re.compile(
    r"(reviews|movies?|films|viewingactivity|mylist|netflixviewinghistory|simklbackup)\W.*"
    r"|lists-list-.+|list-.+\.json"
)
_NOT_FILMS = re.compile(r"shows|seasons|episodes")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


def read_files(path: Path, report: Report) -> dict[str, bytes]:
    """The content of each file that holds history, by name. The report names the others."""
    try:
        if path.is_dir():
            return _folder(path, report)
        size = path.stat().st_size
        if not path.is_file():
            raise UserError(f"{clean(str(path))} is not a file or a folder.")
        check_bytes(size)
        suffix = path.suffix.lower()
        if suffix == ".zip" or (suffix not in WORKBOOKS and zipfile.is_zipfile(path)):
            return _archive(path, report)
        # Letterboxd's likes are told from its other files by their folder alone.
        liked = path.absolute().parent.name.lower() == "likes"
        return {f"likes/{path.name}" if liked else path.name: path.read_bytes()}
    except OSError as error:
        raise UserError(f"Could not read {clean(str(path))} ({error.strerror}).") from error


def is_export(folder: Path) -> bool:
    return any((folder / name).is_file() for name in ("watched.csv", "ratings.csv"))


@contextmanager
def opened_archive(file: Path | IO[bytes], name: str) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(file) as archive:
            yield archive
    except _ZIP_ERRORS as error:
        raise UserError(
            f"{clean(name)} is damaged, locked or packed in an unusual way. "
            "Download or save it again, or unpack a ZIP and import the folder."
        ) from error


def unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # Only with these methods does zipfile stop at the size asked for, if an archive understates it.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def _folder(folder: Path, report: Report) -> dict[str, bytes]:
    inner = [path for path in folder.iterdir() if path.name.lower() in _FOLDERS and path.is_dir()]
    paths = {
        path.relative_to(folder).as_posix() + ("" if path.is_file() else "/"): path
        for parent in (folder, *inner)
        for path in parent.iterdir()
        if path not in inner
    }
    names = _wanted(paths, folder, report)
    check_bytes(sum(paths[name].stat().st_size for name in names))
    return {name: paths[name].read_bytes() for name in names}


def _archive(path: Path, report: Report) -> dict[str, bytes]:
    with opened_archive(path, path.name) as archive:
        members = _unwrapped([member for member in archive.infolist() if not member.is_dir()])
        if "[Content_Types].xml" in members or "content.xml" in members:
            return {path.name: path.read_bytes()}
        wanted = {name: members[name] for name in _wanted(members, path, report)}
        check_bytes(sum(member.file_size for member in wanted.values()))
        return {name: unpack(archive, member) for name, member in wanted.items()}


def _unwrapped(members: list[zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    """Members by name, less the folder that zipping an unpacked export again puts round them."""
    named = {member.filename.replace("\\", "/"): member for member in members}
    names = [name for name in named if not name.startswith("__MACOSX/")]
    tops = {name.partition("/")[0] for name in names}
    is_wrapped = len(tops) == 1 and all("/" in name for name in names)
    start = len(top) + 1 if is_wrapped and (top := tops.pop()).lower() not in _FOLDERS else 0
    return {name[start:]: named[name] for name in names}


def _wanted(every: Collection[str], source: Path, report: Report) -> list[str]:
    names = sorted(name for name in every if not re.search(r"(^|/)\.[^./]", name))
    tables = [name for name in names if name.lower().endswith(TABLES)]
    wanted = list(filter(_holds_history, tables)) or (tables if len(tables) == 1 else [])
    if not wanted:
        raise UserError(
            f"{clean(str(source))} is not a service's export, nor a folder of videos. "
            "Give the path of the file to import."
        )
    report.skipped |= dict.fromkeys(map(clean, sorted(set(names).difference(wanted))), "")
    return wanted


def _holds_history(name: str) -> bool:
    folder, _, file = name.lower().rpartition("/")
    if folder == "likes":
        return file == "films.csv"
    if folder == "lists" and file.endswith(".csv"):
        return True
    says_so = _WANTED.fullmatch(file) or meaning_of_name(name.rpartition("/")[2])
    return folder in ("", *_FOLDERS) and bool(says_so) and not _NOT_FILMS.search(file)
