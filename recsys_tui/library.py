"""A library: a catalog of films, with the model that was trained on its community's ratings."""

import threading
from typing import Self

from recsys_tui.catalog import Catalog
from recsys_tui.catalog.arrays import Arrays
from recsys_tui.catalog.text_index import TextIndex
from recsys_tui.ingest import registry, text_store
from recsys_tui.model import Model


class Library(Catalog):
    def __init__(self, arrays: Arrays, name: str) -> None:
        super().__init__(arrays, name)
        self.model = Model(arrays)
        self._arrays, self._folder = arrays, registry.folder(name)
        self._text_index: TextIndex | None = None
        self._indexing = threading.Lock()

    @classmethod
    def open(cls, name: str | None = None) -> Self:
        """The library in use, or the one named: `bundled` or `full`."""
        name = name or registry.in_use()
        return cls(registry.load(name), name)

    def notices(self) -> list[str]:
        return registry.notices(self.name, self._arrays)

    def text_index(self) -> TextIndex:
        """What the films are about. The first call ever builds it, and any thread may make it."""
        with self._indexing:
            if self._text_index is None:
                self._text_index = TextIndex(text_store.load(self._arrays, self._folder))
            return self._text_index
