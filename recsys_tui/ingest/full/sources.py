"""Where the full library's data is downloaded from."""

import os
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Self
from urllib.parse import urlsplit

from recsys_tui.errors import UserError
from recsys_tui.text import clean

ARCHIVE = "ml-32m.zip"
MOVIELENS_URL = "https://files.grouplens.org/datasets/movielens/"
OMDB_URL = "https://www.omdb.org/data/"
LOCAL_COMMAND = "build from local files with `recsys-tui library build MOVIELENS --omdb FOLDER`."


@dataclass(frozen=True)
class Sources:
    """Base addresses, each ending in a slash."""

    movielens: str
    omdb: str

    @classmethod
    def configured(cls, movielens: str | None = None, omdb: str | None = None) -> Self:
        """The addresses given, else those in the environment, else the publishers' own."""
        return cls(
            _base(movielens or os.environ.get("RECSYS_TUI_MOVIELENS_URL") or MOVIELENS_URL),
            _base(omdb or os.environ.get("RECSYS_TUI_OMDB_URL") or OMDB_URL),
        )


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


def _base(url: str) -> str:
    if clean(url) != url or not is_allowed(url, url):
        raise UserError(
            f"“{clean(url)[:200]}” cannot be a download address. "
            "It must start with https://, or with http:// for this computer alone."
        )
    return url.rstrip("/") + "/"
