"""A TinyDB storage that a kill or a full disk cannot damage.

TinyDB's own overwrites the file in place at every operation. This one gathers the operations in
memory, and `commit` swaps a complete new file in.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from tinydb import Storage

from recsys_tui.files import write_atomically

Tables = dict[str, dict[str, Any]]


def spare_copy(path: Path) -> Path:
    return path.with_name(f"{path.name}.last-good")


class AtomicStorage(Storage):
    def __init__(self, path: Path, tables: Tables) -> None:
        self._path = path
        self.tables = dict(tables)

    def read(self) -> Tables:
        return self.tables

    def write(self, data: Tables) -> None:
        self.tables = data

    def commit(self) -> bytes:
        content = json.dumps(self.tables, check_circular=False).encode()
        write_atomically(self._path, content)
        with suppress(OSError):  # the change is saved by now, and the previous spare is still good
            write_atomically(spare_copy(self._path), content, durable=False)
        # Writers hold the lock, so any draft still here was left by one that was killed.
        for draft in self._path.parent.glob(f"{self._path.name}.*.tmp"):
            draft.unlink(missing_ok=True)
        return content
