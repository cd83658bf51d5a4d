"""One person's profile, shared safely with any other running copy."""

import re
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from tinydb import TinyDB
from tinydb.table import Document

from recsys_tui.errors import UserError
from recsys_tui.files import home, locked
from recsys_tui.profile.contents import ONLY, Contents
from recsys_tui.profile.entry import Entry
from recsys_tui.profile.storage import AtomicStorage, spare_copy
from recsys_tui.text import clean

DEFAULT = "default"
UNDO_STEPS = 100
_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)\w[\w '-]{0,39}")  # Windows's device names


class DamagedProfileError(UserError):
    """The file could not be read and has been set aside. The profile is now empty."""


class Change:
    """Edits that are saved in one write, and undone in one step."""

    def __init__(self, contents: Contents, label: str) -> None:
        self.label = label
        self.edits: dict[int, Entry | None] = {}
        self.settings = dict(contents.settings)
        self._next_key = max(contents.entries, default=0) + 1

    def put(self, entry: Entry, key: int | None = None) -> int:
        """Store an entry, as a new one or in place of `key`. A blank entry is removed."""
        if key is None:
            key, self._next_key = self._next_key, self._next_key + 1
        self.edits[key] = None if entry.is_blank else entry
        return key

    def remove(self, key: int) -> None:
        self.edits[key] = None


class Profile:
    """Empty until the first `refresh`. `entries` is a new object whenever the profile changes."""

    def __init__(self, name: str = DEFAULT) -> None:
        self.name = clean(name).casefold()
        if not _NAME.fullmatch(self.name):
            raise UserError(
                f"“{clean(name)[:60]}” cannot name a profile. "
                "Use up to 40 letters, digits, spaces and hyphens."
            )
        self.path = _folder() / f"{self.name}.json"
        self.revision = 0
        """Rises whenever the entries or settings change."""
        self._content: bytes | None = None
        self._contents = Contents()

    @staticmethod
    def names() -> list[str]:
        return sorted(path.stem for path in _folder().glob("*.json") if _NAME.fullmatch(path.stem))

    @property
    def entries(self) -> Mapping[int, Entry]:
        return self._contents.entries

    @property
    def settings(self) -> Mapping[str, str]:
        return self._contents.settings

    def refresh(self) -> None:
        """Catch up with the file, which another copy may have changed."""
        with _reporting(f"Could not read {self.path}"):
            try:
                self._read()
            except ValueError:
                with locked(self.path):
                    self._read_or_set_aside()

    @contextmanager
    def changing(self, label: str) -> Iterator[Change]:
        """Edit the latest state. `label` is what undo will say that it undid."""
        with self._database() as database:
            change = Change(self._contents, label)
            yield change
            edits = {k: entry for k, entry in change.edits.items() if entry != self.entries.get(k)}
            if changed := bool(edits) or change.settings != self.settings:
                self._remember(database, change, edits)
            if changed or self._content is None:
                self._commit(database, edits, change.settings)

    def undo(self) -> str | None:
        """Revert the latest change, and return its label."""
        with self._database() as database:
            if not (reversal := self._contents.last_change()):
                return None
            database.table("undo").remove(doc_ids=[reversal.step])
            self._commit(database, reversal.entries, reversal.settings)
            return reversal.label

    def rescued(self) -> Path | None:
        """The last good copy of a damaged profile, until it has been restored or dismissed."""
        return max(self.path.parent.glob(f"{self.path.name}.rescued-*[0-9]"), default=None)

    def _read(self) -> None:
        try:
            content = self.path.read_bytes()
        except FileNotFoundError:
            content = None
        # Comparing bytes is exact, where times and sizes are not, and far cheaper than parsing.
        if content != self._content:
            self._contents = Contents() if content is None else Contents.parse(content)
            self._content = content
            self.revision += 1

    def _read_or_set_aside(self) -> None:
        try:
            self._read()
        except ValueError as error:
            stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{time.time_ns() % 10**9:09d}"
            # The spare moves first, or the next save would replace it with a near-empty profile.
            with suppress(FileNotFoundError):
                spare_copy(self.path).rename(f"{self.path}.rescued-{stamp}")
            aside = self.path.rename(f"{self.path}.damaged-{stamp}")
            self._read()
            raise DamagedProfileError(
                f"The profile “{self.name}” could not be read ({clean(str(error))[:120]}). "
                f"It is set aside, unchanged, as {aside}."
            ) from error

    @contextmanager
    def _database(self) -> Iterator[TinyDB]:
        # TinyDB caches ids and queries, so it is opened afresh inside the lock.
        with _reporting(f"Not saved: could not write {self.path}"), locked(self.path):
            self._read_or_set_aside()
            yield TinyDB(self.path, self._contents.tables, storage=AtomicStorage)

    def _remember(self, database: TinyDB, change: Change, edits: dict[int, Entry | None]) -> None:
        steps = database.table("undo")
        steps.insert(
            {
                "label": change.label,
                "added": [key for key in edits if key not in self.entries],
                "before": {k: self.entries[k].to_document() for k in edits if k in self.entries},
                "settings": self.settings,
            }
        )
        if len(steps) > UNDO_STEPS:
            steps.remove(doc_ids=[min(step.doc_id for step in steps)])

    def _commit(
        self, database: TinyDB, edits: dict[int, Entry | None], settings: dict[str, str]
    ) -> None:
        table = database.table("entries")
        if replaced := [key for key in edits if key in self.entries]:
            table.remove(doc_ids=replaced)
        table.insert_multiple(Document(e.to_document(), key) for key, e in edits.items() if e)
        database.table("settings").truncate()
        database.table("settings").insert(Document(settings, ONLY))

        storage = database.storage
        assert isinstance(storage, AtomicStorage)
        self._content = storage.commit()
        entries = {key: entry for key, entry in {**self.entries, **edits}.items() if entry}
        self._contents = Contents(storage.tables, entries)
        self.revision += 1


def _folder() -> Path:
    return home() / "profiles"


@contextmanager
def _reporting(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"{failure} ({error.strerror or 'another copy holds it'}).") from error
