"""What each source said when it was last imported, so that importing again brings only changes."""

import json
import zlib
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, reduce

from recsys_tui.exchange.matching import ImportedFilm, combined
from recsys_tui.exchange.rows import ImportedRow, Source
from recsys_tui.profile import Change, Entry
from recsys_tui.profile.entry import NOTES_APART

SEPARATOR = " | "
"""In a key of `Profile.imported`, between the source and what it calls the film."""
_NOTHING = Entry("")


class Memory:
    """Of the sources that one import has read. It records what they say now as it is asked."""

    def __init__(
        self, imported: Mapping[str, str], sources: Mapping[Source, bool], change: Change
    ) -> None:
        self._sources, self._change = sources, change
        self._met: set[Source] = set()
        self._last: dict[str, dict[Source, str]] = {}
        """The records that no row has claimed yet, by what their sources call the film."""
        by_name = {source.name.replace("|", ""): source for source in sources}
        for key, said in imported.items():
            name, _, film = key.partition(SEPARATOR)
            if source := by_name.get(name):
                self._last.setdefault(film, {})[source] = said

    def recall(self, film: ImportedFilm, mine: Entry | None) -> tuple[Entry, Entry]:
        """What the sources said of a film last time, and what of that they can take back."""
        now: dict[Source, list[ImportedRow]] = {}
        for row in film.rows:
            if row.source in self._sources and row.source:
                now.setdefault(row.source, []).append(row)
        names = [*(row.id or row.name for row in film.rows), *(mine.external_keys if mine else ())]
        last = [
            (source, said)
            for name in dict.fromkeys(names if self._last else ())
            for source, said in self._claim(name, now)
        ]
        for source, rows in now.items():
            key, said = _key(source, rows[0].id or rows[0].name), _encoded(combined(rows))
            self._change.imported[key] = said
        if not last:
            return _NOTHING, _NOTHING
        last.sort(key=lambda pair: pair[0].outranked)
        self._met.update(source for source, _ in last if source in now)
        revocable = (_revocable(source, _decoded(said)) for source, said in last)
        said_before = (_decoded(said) for _, said in last)
        return reduce(Entry.merged, said_before), reduce(Entry.merged, revocable)

    def dropped(self) -> Iterator[tuple[str, Entry]]:
        """What was said of each film that its sources no longer name."""
        for name, records in self._last.items():
            for source, said in records.items():
                # A file of the same name, with no film in common, is another file.
                if self._sources[source] and (source in self._met or not source.is_own):
                    self._change.imported[_key(source, name)] = ""
                    yield name, _decoded(said)

    def _claim(self, name: str, now: Iterable[Source]) -> Iterator[tuple[Source, str]]:
        for source, said in self._last.pop(name, {}).items():
            if self._sources[source] or source in now:  # an unreadable row is not a removed one
                self._change.imported[_key(source, name)] = ""
                yield source, said


def digested(note: str) -> str:
    """A checksum of each review in a note is enough to tell whether it has changed."""
    parts = filter(None, note.split(NOTES_APART))
    return NOTES_APART.join(f"{zlib.crc32(part.encode(errors='replace')):08x}" for part in parts)


def _key(source: Source, film: str) -> str:
    return f"{source.name.replace('|', '')}{SEPARATOR}{film}"


def _revocable(source: Source, said: Entry) -> Entry:
    """Many services keep only a film's latest viewing."""
    return said if source.is_diary else said._replace(viewings=())


def _encoded(entry: Entry) -> str:
    return _as_json((entry._replace(note=digested(entry.note)) if entry.note else entry).said())


@lru_cache(maxsize=1024)
def _as_json(said: tuple[tuple[str, object], ...]) -> str:
    return json.dumps(dict(said), separators=(",", ":"))


@lru_cache(maxsize=1024)
def _decoded(said: str) -> Entry:
    try:
        return Entry.from_document({**json.loads(said), "title": ""})
    except (ValueError, TypeError, RecursionError):  # from a backup that was edited
        return _NOTHING
