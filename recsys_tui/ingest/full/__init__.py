"""The full library: MovieLens joined to omdb.org, downloaded or from local files."""

from recsys_tui.ingest.full.about import MEANWHILE, describe, offer
from recsys_tui.ingest.full.install import build_from, get, rebuild
from recsys_tui.ingest.full.order import MovieLensUnavailableError, Order
from recsys_tui.ingest.full.sources import Sources

__all__ = [
    "MEANWHILE",
    "MovieLensUnavailableError",
    "Order",
    "Sources",
    "build_from",
    "describe",
    "get",
    "offer",
    "rebuild",
]
