"""A library: a catalog of films, with the model that was trained on its community's ratings."""

from typing import Self

from recsys_tui.catalog import Catalog
from recsys_tui.catalog.arrays import Arrays
from recsys_tui.ingest import registry
from recsys_tui.model import Model


class Library(Catalog):
    def __init__(self, arrays: Arrays, name: str) -> None:
        super().__init__(arrays, name)
        self.model = Model(arrays)

    @classmethod
    def open(cls, name: str | None = None) -> Self:
        """The library in use, or the one named: `bundled` or `full`."""
        name = name or registry.in_use()
        return cls(registry.load(name), name)
