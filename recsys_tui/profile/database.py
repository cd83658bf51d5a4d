"""Make a change to the profile's TinyDB tables, and encode them for one write."""

import json
from collections.abc import Mapping

import orjson
from tinydb import Storage, TinyDB
from tinydb.table import Document

from recsys_tui.profile.entry import Entry
from recsys_tui.profile.schema import ONLY, Contents, Step, Tables


def updated(tables: Tables, old: Contents, new: Contents) -> Tables:
    """The tables for `new`. Only what differs from `old` is converted again."""
    staged = _StagedStorage(tables)
    # TinyDB caches ids and queries, so it is opened afresh for each change.
    database = TinyDB(storage=lambda: staged)
    changes: dict[str, tuple[Mapping[int, Entry | Step], Mapping[int, Entry | Step]]] = {
        "entries": (old.entries, new.entries),
        "undo": (old.undo, new.undo),
        "redo": (old.redo, new.redo),
    }
    for name, (before, after) in changes.items():
        if stale := [key for key, value in before.items() if after.get(key) is not value]:
            database.table(name).remove(doc_ids=stale)
        if fresh := [key for key, value in after.items() if before.get(key) is not value]:
            database.table(name).insert_multiple(Document(after[k].to_document(), k) for k in fresh)
    if new.rules is not old.rules:
        database.table("rules").truncate()
        database.table("rules").insert_multiple(rule.to_document() for rule in new.rules)
    for name in ("settings", "imported"):
        if (document := getattr(new, name)) is not getattr(old, name):
            database.table(name).truncate()
            database.table(name).insert(Document(document, ONLY))
    return staged.read()


def encoded(tables: Tables) -> bytes:
    """The standard library takes 25 ms for 5,000 films, which is most of a save."""
    try:
        return orjson.dumps(tables)
    except TypeError:  # a file's path that is not valid Unicode
        return json.dumps(tables).encode()


class _StagedStorage(Storage):
    """TinyDB's own overwrites the file at every operation. This gathers them for one write."""

    def __init__(self, tables: Tables) -> None:
        self._tables = dict(tables)

    def read(self) -> Tables:
        return self._tables

    def write(self, data: Tables) -> None:
        self._tables = data
