"""Films, their titles and features, and search, read from memory-mapped arrays."""

from recsys_tui.catalog.catalog import Catalog
from recsys_tui.catalog.features import Feature, FeatureKind, Kind
from recsys_tui.catalog.film import Film

__all__ = ["Catalog", "Feature", "FeatureKind", "Film", "Kind"]
