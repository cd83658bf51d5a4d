"""Profiles' names, and the files that they stand for."""

import re
import unicodedata
from contextlib import suppress
from pathlib import Path

from recsys_tui.errors import UserError
from recsys_tui.files import home
from recsys_tui.text import clean

DEFAULT = "default"
_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)\w[\w '’-]{0,39}")  # Windows's device names
_JOINERS = "\u200c\u200d"


def canonical(name: str) -> str:
    """Equal for a name in any letter case, and however its accents are encoded."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", clean(name)).casefold())


def profile_names() -> list[str]:
    return sorted({canonical(path.stem) for path in _profile_files()})


def profile_path(name: str) -> Path:
    """The file that has this name as typed, or else in another spelling, or else a new one."""
    if not _is_valid(name):
        raise UserError(
            f"“{clean(name)[:60]}” cannot name a profile. "
            "Use up to 40 letters, digits, spaces and hyphens."
        )
    usual = home() / "profiles" / f"{canonical(name)}.json"
    found = [path for path in _profile_files() if canonical(path.stem) == usual.stem]
    return min(found, key=lambda path: (path.stem != name, path != usual, path), default=usual)


def _profile_files() -> list[Path]:
    with suppress(OSError):
        return [path for path in (home() / "profiles").glob("*.json") if _is_valid(path.stem)]
    return []


def _is_valid(name: str) -> bool:
    # `\w` leaves out the vowel signs and joiners that many scripts write their letters with.
    letters = (
        "_" if unicodedata.category(each)[0] == "M" or each in _JOINERS else each
        for each in canonical(name[:100])
    )
    return bool(_NAME.fullmatch("".join(letters)))
