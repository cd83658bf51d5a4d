"""Find the files to read in a path, which may be a file, a folder or a ZIP archive."""

import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path

from recsys_tui.errors import UserError
from recsys_tui.exchange.formats import MEMBER_FOLDERS, MEMBERS
from recsys_tui.text import clean

MOST_BYTES = 50_000_000
_SUFFIXES = (".csv", ".tsv", ".json")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


def read_files(path: Path) -> dict[str, bytes]:
    """The content of each file that holds history, by name."""
    try:
        if path.is_dir():
            return _folder(path)
        size = path.stat().st_size
        if not path.is_file():
            raise UserError(f"{clean(str(path))} is not a file or a folder.")
        _check_size([size])
        if path.suffix.lower() == ".zip" or zipfile.is_zipfile(path):
            return _archive(path)
        # Letterboxd's likes are told from its other files by their folder alone.
        liked = path.absolute().parent.name.lower() == "likes"
        return {f"likes/{path.name}" if liked else path.name: path.read_bytes()}
    except OSError as error:
        raise UserError(f"Could not read {clean(str(path))} ({error.strerror}).") from error


def _folder(folder: Path) -> dict[str, bytes]:
    inner = [path for path in folder.iterdir() if path.name.lower() in MEMBER_FOLDERS]
    paths = {
        path.relative_to(folder).as_posix(): path
        for parent in (folder, *filter(Path.is_dir, inner))
        for path in parent.iterdir()
        if path.is_file()
    }
    names = _wanted(paths, folder)
    _check_size(paths[name].stat().st_size for name in names)
    return {name: paths[name].read_bytes() for name in names}


def _archive(path: Path) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(path) as archive:
            members = _unwrapped(archive.infolist())
            if "[Content_Types].xml" in members or "content.xml" in members:
                raise UserError(f"{clean(path.name)} is an office document. Save it as CSV first.")
            wanted = {name: members[name] for name in _wanted(members, path)}
            _check_size(member.file_size for member in wanted.values())
            return {name: _unpack(archive, member) for name, member in wanted.items()}
    except _ZIP_ERRORS as error:
        raise UserError(
            f"{clean(path.name)} is damaged, locked or packed in an unusual way. "
            "Download it again, or unpack it and import the folder."
        ) from error


def _unwrapped(members: list[zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    """Members by name, less the folder that zipping an unpacked export again puts round them."""
    named = {member.filename.replace("\\", "/"): member for member in members}
    names = [name for name in named if not name.startswith("__MACOSX/")]
    tops = {name.partition("/")[0] for name in names}
    is_wrapped = len(tops) == 1 and all("/" in name for name in names)
    start = len(top) + 1 if is_wrapped and (top := tops.pop()).lower() not in MEMBER_FOLDERS else 0
    return {name[start:]: named[name] for name in names}


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # Only with these methods does zipfile stop at the size asked for, if an archive understates it.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def _wanted(names: Iterable[str], source: Path) -> list[str]:
    tables = sorted(name for name in names if name.lower().endswith(_SUFFIXES))
    if known := [name for name in tables if MEMBERS.fullmatch(name)]:
        return known
    if len(tables) == 1:
        return tables
    raise UserError(
        f"{clean(str(source))} is not a Letterboxd or Trakt export. "
        "Give the path of the CSV or JSON file to import."
    )


def _check_size(sizes: Iterable[int]) -> None:
    if sum(sizes) > MOST_BYTES:
        raise UserError(
            f"That is over the limit of {MOST_BYTES // 10**6} MB for one import. "
            "Split it into smaller files."
        )
