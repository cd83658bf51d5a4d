"""Films, their titles and the community's ratings: sources, build and memory-mapped reading."""

from recsys_tui.library.film import Feature, FeatureKind, Film, Kind
from recsys_tui.library.library import Library

__all__ = ["Feature", "FeatureKind", "Film", "Kind", "Library"]
