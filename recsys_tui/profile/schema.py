"""The profile's file format: a TinyDB table for the version, and one for each of `Contents`."""

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from recsys_tui.errors import UserError
from recsys_tui.profile.entry import Entry
from recsys_tui.profile.migration import upgraded_tables
from recsys_tui.profile.rule import Rule
from recsys_tui.text import clean

FORMAT = 2
ONLY = 1
"""The id of the one document in the `format`, `settings` and `imported` tables."""

Tables = dict[str, dict[str, Any]]
Edits = dict[int, Entry | None]
"""Entries by key, with None for one that is absent."""


@dataclass(frozen=True)
class Step:
    """What undoes a change, or redoes one: the entries, settings and rules to put back."""

    label: str
    entries: Edits
    settings: dict[str, str] | None
    """None if it leaves them alone."""
    run: str = ""
    """Which run of the program made it."""
    day: str = ""
    rules: tuple[Rule, ...] | None = None
    """None if it leaves them alone."""
    imported: dict[str, str] = field(default_factory=dict)
    """Just those of `Contents.imported` that it changes. An empty one is removed."""

    @classmethod
    def from_document(cls, document: dict[str, Any]) -> Self:
        entries = dict.fromkeys(map(int, document["added"])) | _entries(document["before"])
        settings = {name: str(value) for name, value in document["settings"].items()}
        label, run, day = document["label"], document.get("run", ""), document.get("day", "")
        rules = document.get("rules")
        return cls(
            clean(label),
            entries,
            settings if document.get("sets", True) else None,
            str(run),
            clean(day),
            None if rules is None else tuple(map(Rule.from_document, rules)),
            _texts(document.get("imported", {})),
        )

    def to_document(self) -> dict[str, Any]:
        return {
            "label": self.label,
            "added": [key for key, entry in self.entries.items() if not entry],
            "before": {
                str(key): entry.to_document() for key, entry in self.entries.items() if entry
            },
            "settings": self.settings or {},
            "sets": self.settings is not None,
            "run": self.run,
            "day": self.day,
            "rules": None if self.rules is None else [rule.to_document() for rule in self.rules],
            "imported": self.imported,
        }


Steps = dict[int, Step]
"""By id, oldest first."""


@dataclass(frozen=True)
class Contents:
    entries: dict[int, Entry] = field(default_factory=dict)
    settings: dict[str, str] = field(default_factory=dict)
    undo: Steps = field(default_factory=dict)
    redo: Steps = field(default_factory=dict)
    rules: tuple[Rule, ...] = ()
    imported: dict[str, str] = field(default_factory=dict)
    """What each source said of each film when it was last imported. `exchange` interprets it."""


class Parsed(NamedTuple):
    tables: Tables
    contents: Contents
    version: int = FORMAT
    """The format that the file is in. The tables are always in the present one."""


def empty_tables() -> Tables:
    return {"format": {str(ONLY): {"version": FORMAT}}, "settings": {str(ONLY): {}}}


def parse(content: bytes) -> Parsed:
    """Raises `ValueError`, with the reason, for a damaged file."""
    try:
        tables = json.loads(content)
        version = tables["format"][str(ONLY)]["version"]
        if version > FORMAT:
            raise UserError(
                f"This profile is in format {version}, from a newer recsys-tui, and this one "
                f"reads format {FORMAT}. It was left untouched: upgrade to open it."
            )
        if version < FORMAT:
            tables = upgraded_tables(tables)
        contents = Contents(
            _entries(tables.get("entries", {})),
            _texts(tables["settings"][str(ONLY)]),
            _steps(tables.get("undo", {})),
            _steps(tables.get("redo", {})),
            tuple(map(Rule.from_document, tables.get("rules", {}).values())),
            _texts(tables.get("imported", {}).get(str(ONLY), {})),
        )
        return Parsed(tables, contents, int(version))
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError("it is not laid out as a profile") from error


def _texts(document: dict[str, Any]) -> dict[str, str]:
    if not all(isinstance(value, str) for value in document.values()):
        raise ValueError("a setting or a record of an import is not text")
    return document


def _steps(table: dict[str, dict[str, Any]]) -> Steps:
    return {int(key): Step.from_document(table[key]) for key in sorted(table, key=int)}


def _entries(table: dict[str, dict[str, object]]) -> dict[int, Entry]:
    return {int(key): Entry.from_document(document) for key, document in table.items()}
