"""Where the full library's data is downloaded from."""

import os
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Self
from urllib.parse import urlsplit

from recsys_tui.errors import UserError
from recsys_tui.text import clean

RELEASE, BUNDLED_RELEASE = "ml-32m", "ml-latest-small, 2016"
ARCHIVE = f"{RELEASE}.zip"
PUBLISHED_CHECKSUMS = {
    "links.csv": "8f033867bcb4e6be8792b21468b4fa6e",
    "movies.csv": "0df90835c19151f9d819d0822e190797",
    "ratings.csv": "cf12b74f9ad4b94a011f079e26d4270a",
    "tags.csv": "963bf4fa4de6b8901868fddd3eb54567",
}
"""GroupLens's MD5s. With these pinned, it does not matter where a copy comes from."""
MOVIELENS_URL = "https://files.grouplens.org/datasets/movielens/"
OMDB_URL = "https://www.omdb.org/data/"
OTHER_WAYS = f"""\
Try again later, or take another way. A copy from anywhere is checked against GroupLens's MD5s.
  {ARCHIVE}, saved by a browser:  recsys-tui library get --zip FILE
  Any mirror:  recsys-tui library get --movielens-url URL
  Meanwhile, omdb.org's films with the ratings you have:  recsys-tui library get --omdb-only
  Another release, with no network:  recsys-tui library build MOVIELENS --omdb FOLDER"""


@dataclass(frozen=True)
class Sources:
    movielens: str
    """The address of the ZIP."""
    omdb: str
    """That of the tables' folder, ending in a slash."""

    @classmethod
    def configured(cls, movielens: str | None = None, omdb: str | None = None) -> Self:
        """The addresses given, else those in the environment, else the publishers' own."""
        movielens = _checked(
            movielens or os.environ.get("RECSYS_TUI_MOVIELENS_URL") or MOVIELENS_URL
        )
        omdb = _checked(omdb or os.environ.get("RECSYS_TUI_OMDB_URL") or OMDB_URL)
        parts = urlsplit(movielens)
        is_file = parts.query or parts.path.lower().endswith(".zip")
        return cls(movielens if is_file else f"{movielens}/{ARCHIVE}", f"{omdb}/")


def is_allowed(url: str, start: str) -> bool:
    """Whether a download that began at `start` may request `url`."""
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme == "http":
            return _is_loopback(parts.hostname) and urlsplit(start).scheme == "http"
        return parts.scheme == "https" and bool(parts.hostname)
    return False


def _is_loopback(host: str | None) -> bool:
    return host == "localhost" or ip_address(host or "").is_loopback


def _checked(url: str) -> str:
    if clean(url) != url or not is_allowed(url, url):
        raise UserError(
            f"“{clean(url)[:200]}” cannot be a download address. "
            "It must start with https://, or with http:// for this computer alone."
        )
    return url.rstrip("/")
