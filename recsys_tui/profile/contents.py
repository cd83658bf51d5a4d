"""The profile's file format: TinyDB tables for entries, settings, undo and the format version."""

import json
from dataclasses import dataclass, field
from typing import Any, Self

from recsys_tui.errors import UserError
from recsys_tui.profile.entry import Entry
from recsys_tui.profile.storage import Tables
from recsys_tui.text import clean

FORMAT = 1
ONLY = 1
"""The id of the one document in the `format` and `settings` tables."""


def _new_tables() -> Tables:
    return {"format": {str(ONLY): {"version": FORMAT}}, "settings": {str(ONLY): {}}}


@dataclass(frozen=True)
class Contents:
    tables: Tables = field(default_factory=_new_tables)
    entries: dict[int, Entry] = field(default_factory=dict)

    @classmethod
    def parse(cls, content: bytes) -> Self:
        """Raises `ValueError`, with the reason, for a damaged file."""
        try:
            tables = json.loads(content)
            version = tables["format"][str(ONLY)]["version"]
            if version > FORMAT:
                raise UserError(
                    f"This profile is in format {version}, from a newer recsys-tui, and this one "
                    f"reads format {FORMAT}. It was left untouched: upgrade to open it."
                )
            contents = cls(tables, _entries(tables.get("entries", {})))
            for step in tables.get("undo", {}).items():
                _reversal(*step)
            if not all(isinstance(value, str) for value in contents.settings.values()):
                raise ValueError("a setting is not text")
        except (LookupError, TypeError, AttributeError, RecursionError) as error:
            raise ValueError("it is not laid out as a profile") from error
        return contents

    @property
    def settings(self) -> dict[str, str]:
        settings: dict[str, str] = self.tables["settings"][str(ONLY)]
        return settings

    def last_change(self) -> "Reversal | None":
        steps = self.tables.get("undo")
        return _reversal(*max(steps.items(), key=lambda step: int(step[0]))) if steps else None


@dataclass(frozen=True)
class Reversal:
    """What undoes one change: the entries (None for absent) and settings as they were before."""

    step: int
    label: str
    entries: dict[int, Entry | None]
    settings: dict[str, str]


def _reversal(key: str, step: dict[str, Any]) -> Reversal:
    entries = dict.fromkeys(map(int, step["added"])) | _entries(step["before"])
    settings = {name: str(value) for name, value in step["settings"].items()}
    return Reversal(int(key), clean(step["label"]), entries, settings)


def _entries(table: dict[str, dict[str, object]]) -> dict[int, Entry]:
    return {int(key): Entry.from_document(document) for key, document in table.items()}
