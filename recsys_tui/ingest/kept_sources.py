"""The files that the full library was built from, kept so that it can be built again offline."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

_DRAFT, _MOVIELENS, _OMDB, _VERIFIED = "draft", "movielens", "omdb", "verified"
_BUNDLED_RATINGS = "bundled-ratings"


class KeptSources(NamedTuple):
    """One numbered folder. The highest number counts, so that one rename replaces the lot."""

    folder: Path

    @classmethod
    def latest(cls, root: Path) -> Self | None:
        with suppress(OSError, ValueError):
            numbers = (int(path.name) for path in root.iterdir() if path.name.isdecimal())
            return cls(root.absolute() / str(max(numbers)))
        return None

    @property
    def movielens(self) -> Path | None:
        """A ZIP or a folder. None stands for the bundled ratings."""
        return next((self.folder / _MOVIELENS).glob("[!.]*"), None)

    @property
    def omdb(self) -> Path | None:
        return self.folder / _OMDB if (self.folder / _OMDB).is_dir() else None

    @property
    def is_whole(self) -> bool:
        """Someone short of room may have deleted the release."""
        return bool(self.movielens) or (self.folder / _BUNDLED_RATINGS).exists()

    @property
    def is_verified(self) -> bool:
        """Whether its MovieLens release had ml-32m's published checksums."""
        return (self.folder / _VERIFIED).exists()

    def distrust(self) -> None:
        (self.folder / _VERIFIED).unlink(missing_ok=True)


def keep(root: Path, movielens: Path | None, omdb: Iterable[Path], *, verified: bool) -> None:
    """Replace what is kept, whole or not at all. Hold the full library's lock."""
    draft, before = root / _DRAFT, KeptSources.latest(root)
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    try:
        places = {path: draft / _OMDB / path.name for path in omdb}
        if movielens:
            top = draft / _MOVIELENS / (movielens.resolve().name.lstrip(".") or _MOVIELENS)
            places |= {path: top / path.relative_to(movielens) for path in tables_of(movielens)}
        else:
            (draft / _BUNDLED_RATINGS).touch()
        for path, place in places.items():
            _copy(path, place, is_ours=path.is_relative_to(root.parent))
        if verified:
            (draft / _VERIFIED).touch()
        draft.rename(root / str(int(before.folder.name) + 1 if before else 1))
    finally:
        latest = KeptSources.latest(root)
        for other in root.iterdir():
            if not latest or other.name != latest.folder.name:
                shutil.rmtree(other, ignore_errors=True)


def tables_of(movielens: Path) -> list[Path]:
    """The files that a build reads: the ZIP, or the tables alone of all that a folder holds."""
    if not movielens.is_dir():
        return [movielens]
    listing = next(found for at in ("", "*/") for found in movielens.glob(f"{at}movies.csv"))
    names = "movies.csv", "links.csv", "ratings.csv", "tags.csv", "checksums.txt"
    return [path for path in map(listing.with_name, names) if path.is_file()]


def _copy(path: Path, place: Path, *, is_ours: bool) -> None:
    """A link takes no room, but a person's own file may yet be edited in place."""
    place.parent.mkdir(parents=True, exist_ok=True)
    if is_ours:
        with suppress(OSError):  # not every disk has links
            os.link(path, place)
            return
    shutil.copyfile(path, place)
