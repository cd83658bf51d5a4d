"""One person's profile, shared safely with any other running copy."""

import datetime
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from recsys_tui.errors import UserError
from recsys_tui.profile import schema, steps
from recsys_tui.profile.entry import Entry
from recsys_tui.profile.naming import DEFAULT, canonical, profile_path
from recsys_tui.profile.rule import Rule, distinct
from recsys_tui.profile.schema import Contents, Edits, Parsed, Step
from recsys_tui.profile.storage import FileStorage, MemoryStorage
from recsys_tui.text import clean


class DamagedProfileError(UserError):
    """The file could not be read and has been set aside. The profile is now empty."""


class Change:
    """Edits that are saved in one write, and undone in one step."""

    def __init__(self, contents: Contents, label: str) -> None:
        self.label = label
        self.edits: Edits = {}
        self.settings = dict(contents.settings)
        self.rules = list(contents.rules)
        self.imported: dict[str, str] = {}
        """What to set of `Profile.imported`. An empty value removes its key."""
        self._next_key = steps.next_key(contents)

    def put(self, entry: Entry, key: int | None = None) -> None:
        """Store an entry, as a new one or in place of `key`. A blank entry is removed."""
        if key is None:
            key, self._next_key = self._next_key, self._next_key + 1
        self.edits[key] = None if entry.is_blank else entry

    def remove(self, key: int) -> None:
        self.edits[key] = None


class Profile:
    """Empty until the first `refresh`. `entries` is a new object whenever the profile changes."""

    def __init__(
        self, name: str = DEFAULT, run: str = "", storage: FileStorage | MemoryStorage | None = None
    ) -> None:
        self.storage = storage or FileStorage(profile_path(name))
        self.name = canonical(name)
        self.run = run or os.urandom(6).hex()
        """Marks the steps that this run of the program makes."""
        self.revision = 0
        """Rises whenever the contents change."""
        self._content: bytes | None = None
        self._tables, self._contents = schema.empty_tables(), Contents()
        self._version = schema.FORMAT
        self._grouping, self._open_step = False, 0

    @property
    def path(self) -> Path | None:
        return self.storage.path

    @property
    def entries(self) -> Mapping[int, Entry]:
        return self._contents.entries

    @property
    def settings(self) -> Mapping[str, str]:
        return self._contents.settings

    @property
    def rules(self) -> tuple[Rule, ...]:
        """Oldest first."""
        return self._contents.rules

    @property
    def imported(self) -> Mapping[str, str]:
        return self._contents.imported

    @property
    def list_names(self) -> list[str]:
        """A list is there for as long as a film is on it."""
        names = {name.casefold(): name for entry in self.entries.values() for name in entry.lists}
        return [names[key] for key in sorted(names)]

    def list_named(self, name: str) -> str | None:
        """The list's own spelling of a name in any letter case, if there is such a list."""
        wanted = clean(name).casefold()
        return next((each for each in self.list_names if each.casefold() == wanted), None)

    @property
    def undo_steps(self) -> Mapping[int, Step]:
        return self._contents.undo

    @property
    def redo_label(self) -> str:
        redo = self._contents.redo
        return redo[max(redo)].label if redo else ""

    @property
    def own_step(self) -> int | None:
        """The latest step of this run, if it can be undone without touching anyone else's."""
        return steps.own_step(self._contents, self.run)

    def refresh(self) -> None:
        """Catch up with the file, which another copy may have changed."""
        with reporting(f"Could not read {self.path}"):
            try:
                self._read()
            except ValueError:
                with self.storage.locked():
                    self._read_or_set_aside()

    @contextmanager
    def changing(self, label: str) -> Iterator[Change]:
        """Edit the latest state. `label` is what undo will say that it undid."""
        with self._writing():
            change = Change(self._contents, label)
            yield change
            edits = {k: entry for k, entry in change.edits.items() if entry != self.entries.get(k)}
            settings = None if change.settings == self.settings else change.settings
            rules = None if (ruled := distinct(change.rules)) == self.rules else ruled
            imported = {k: v for k, v in change.imported.items() if v != self.imported.get(k, "")}
            if edits or imported or settings is not None or rules is not None:
                day = datetime.date.today().isoformat()
                step = Step(change.label, edits, settings, self.run, day, rules, imported)
                self._save(steps.changed(self._contents, step, self._open_step))
                self._open_step = max(self.undo_steps) if self._grouping else 0
            elif self._content is None:
                self._save(self._contents)

    @contextmanager
    def one_step(self) -> Iterator[None]:
        """Let one undo revert all of the changes made meanwhile."""
        self._grouping = True
        try:
            yield
        finally:
            self._grouping, self._open_step = False, 0

    def undo(self, step: int | None = None, *, redoable: bool = True) -> str | None:
        """Revert a step, by default this run's own or else the latest, and return its label."""
        with self._writing():
            latest = max(self.undo_steps, default=None)
            if not (step := step or self.own_step or latest):
                return None
            if step not in (self.own_step, latest):
                raise UserError("Another copy has changed the profile since. Nothing was undone.")
            label, self._open_step = self.undo_steps[step].label, 0
            self._save(steps.undone(self._contents, step, redoable=redoable))
            return label

    def redo(self) -> str | None:
        """Make the change that was last undone again, and return its label."""
        with self._writing():
            if not (redo := self._contents.redo):
                return None
            self._save(steps.redone(self._contents, self.run))
            return redo[max(redo)].label

    def _read(self) -> None:
        # Comparing bytes is exact, where times and sizes are not, and far cheaper than parsing.
        if (content := self.storage.read()) != self._content:
            blank = Parsed(schema.empty_tables(), Contents())
            parsed = blank if content is None else schema.parse(content)
            self._tables, self._contents, self._version = parsed
            self._content, self._open_step = content, 0
            self.revision += 1

    def _read_or_set_aside(self) -> None:
        try:
            self._read()
        except ValueError as error:
            assert isinstance(self.storage, FileStorage)
            aside = self.storage.set_aside()
            self._read()
            raise DamagedProfileError(
                f"The profile “{self.name}” could not be read ({clean(str(error))[:120]})."
                + (f" It is set aside, unchanged, as {aside}." if aside else "")
            ) from error

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with reporting(f"Not saved: could not write {self.path}"), self.storage.locked():
            self._read_or_set_aside()
            yield

    def _save(self, contents: Contents) -> None:
        from recsys_tui.profile import database  # only writers pay for its imports

        tables = database.updated(self._tables, self._contents, contents)
        content = database.encoded(tables)
        if self._content and self._version < schema.FORMAT:
            self.storage.keep_copy(self._content, self._version)
        self.storage.write(content)
        self._version = schema.FORMAT
        self._content, self._tables, self._contents = content, tables, contents
        self.revision += 1


@contextmanager
def reporting(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"{failure} ({error.strerror or 'another copy holds it'}).") from error
