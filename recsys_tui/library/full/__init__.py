"""The full library: MovieLens joined to omdb.org, downloaded or from local files."""

from recsys_tui.library.full.about import describe, offer
from recsys_tui.library.full.job import build_from, get
from recsys_tui.library.full.sources import Sources

__all__ = ["Sources", "build_from", "describe", "get", "offer"]
