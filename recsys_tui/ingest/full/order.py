"""What to download and build: decided in the app's process, and carried out in the worker's."""

from pathlib import Path
from typing import NamedTuple, Self

from recsys_tui.errors import UserError
from recsys_tui.ingest import registry
from recsys_tui.ingest.full.sources import PUBLISHED_CHECKSUMS, Sources


class MovieLensUnavailableError(UserError):
    """omdb.org may still be had."""


class Order(NamedTuple):
    """Each source is downloaded if it has an address, and else read from its path."""

    movielens: str = ""
    """With neither this nor an address, the bundled ratings are used."""
    movielens_url: str = ""
    omdb: str = ""
    """With an address too, its tables stand in for those that cannot be downloaded."""
    omdb_url: str = ""
    must_be_published: bool = False
    """Whether to refuse a release that lacks `checksums`."""
    checksums: dict[str, str] = PUBLISHED_CHECKSUMS

    @classmethod
    def to_get(
        cls, sources: Sources | None = None, archive: Path | None = None, *, omdb_only: bool = False
    ) -> Self:
        """`archive` is a copy of ml-32m that the person has fetched."""
        sources, kept = sources or Sources.configured(), registry.kept_sources()
        order = cls(omdb=str((kept and kept.omdb) or ""), omdb_url=sources.omdb)
        if archive:
            return order._replace(movielens=str(archive.absolute()), must_be_published=True)
        if kept and (omdb_only or kept.is_verified):  # a release never changes
            movielens = str(kept.movielens or "")
            return order._replace(movielens=movielens, must_be_published=kept.is_verified)
        if omdb_only:
            return order
        return order._replace(movielens_url=sources.movielens, must_be_published=True)
