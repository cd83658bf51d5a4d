"""The full library: MovieLens joined to omdb.org, downloaded or from local files."""

from recsys_tui.ingest.full.about import describe, offer
from recsys_tui.ingest.full.install import build_from, get
from recsys_tui.ingest.full.sources import Sources

__all__ = ["Sources", "build_from", "describe", "get", "offer"]
