"""What became of every row of an import."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from recsys_tui.errors import UserError
from recsys_tui.text import counted, listed

EXAMPLES = 3
MOST_FAULTS_SHOWN = 10
MOST_NAMED = 40
ZERO = "A rating of 0 is taken as no rating"
UNDATED = "A date that is unreadable or still to come is left out"

Place = tuple[str, int]
"""A file's name, and a line of it or a place in its JSON list. A video has no line."""


class RowStatus(StrEnum):
    MATCHED = "matched"
    NOT_IN_LIBRARY = "not_in_library"
    AMBIGUOUS = "ambiguous"
    NOT_A_FILM = "not_a_film"
    UNNAMED = "unnamed"
    BARELY_PLAYED = "barely_played"
    SOMEONE_ELSES = "someone_elses"
    UNMARKED = "unmarked"
    UNREADABLE = "unreadable"


_LABELS = {
    RowStatus.NOT_IN_LIBRARY: "not in this library, and kept for a larger one",
    RowStatus.AMBIGUOUS: "ambiguous, and kept for you to review",
    RowStatus.NOT_A_FILM: "not a film",
    RowStatus.UNNAMED: "left out, with no year and no title that the library knows",
    RowStatus.BARELY_PLAYED: "left out, as barely played",
    RowStatus.SOMEONE_ELSES: "left out, as someone else's",
    RowStatus.UNMARKED: "left out, with nothing marked",
}


@dataclass
class Report:
    source: str
    unit: str = "row"
    formats: dict[str, str] = field(default_factory=dict)
    """The format of each file that was read."""
    skipped: dict[str, str] = field(default_factory=dict)
    """Each file that was not, with why if it was tried."""
    scale: float | None = None
    """What the ratings were taken to be out of, where the format leaves that open."""
    columns: dict[str, str] = field(default_factory=dict)
    """What each column that was known only by its values was taken to hold."""
    unused_columns: dict[str, None] = field(default_factory=dict)
    rows: dict[RowStatus, list[tuple[Place, str]]] = field(
        default_factory=lambda: {outcome: [] for outcome in RowStatus}
    )
    """Every row, once, with its title or with why it could not be read."""
    remarks: dict[str, list[Place]] = field(default_factory=dict)
    """Where a part of a row was not kept, by the reason."""
    liberties: dict[str, str] = field(default_factory=dict)
    """The film that each name was matched to, where its title or year is another."""
    films: int = 0
    """How many of the library's films the matched rows are about."""
    viewings: int = 0
    notes: int = 0
    lists: dict[str, None] = field(default_factory=dict)
    unchanged: int = 0
    """Videos that are as they were at the last import, and so were not read again."""
    added: int = 0
    updated: int = 0
    kept: int = 0
    """Ratings in the profile that differ from the file's, and stand."""
    removed_here: list[str] = field(default_factory=list)
    taken_off: list[str] = field(default_factory=list)
    """Films that have left a list or the watchlist, because they have left the source."""
    no_longer_there: list[str] = field(default_factory=list)
    """Seen films that have left the source."""

    def add(self, outcome: RowStatus, place: Place, text: str) -> None:
        self.rows[outcome].append((place, text))

    def remark(self, reason: str, place: Place) -> None:
        self.remarks.setdefault(reason, []).append(place)

    @property
    def total(self) -> int:
        return sum(map(len, self.rows.values())) + self.unchanged

    @property
    def has_changes(self) -> bool:
        return bool(self.added or self.updated or self.taken_off)

    def lines(self, most_liberties: int | None = None) -> list[str]:
        changes = f"Added {self.added:,} to your profile and updated {self.updated:,}."
        return [
            *self._outcomes(),
            *self._liberties(most_liberties),
            *self._kept_and_not(),
            changes if self.has_changes else "Your profile is unchanged.",
        ]

    def to_json(self) -> dict[str, Any]:
        return {
            "source": self.source,
            "formats": self.formats,
            "scale": self.scale,
            "rows": self.total,
            **{outcome.value: len(rows) for outcome, rows in self.rows.items()},
            **{name: getattr(self, name) for name in _PLAIN_FIELDS},
            "lists": list(self.lists),
            "unused_columns": list(self.unused_columns),
            "details": [
                {"file": file, "line": line, "outcome": outcome.value, "text": text}
                for outcome, rows in self.rows.items()
                if outcome is not RowStatus.MATCHED
                for (file, line), text in sorted(rows)
            ],
            "no_rating": _places(self.remarks.get(ZERO, [])),
            "no_date": _places(self.remarks.get(UNDATED, [])),
            "remarks": {reason: _places(places) for reason, places in self.remarks.items()},
        }

    def _outcomes(self) -> Iterator[str]:
        kinds = listed(dict.fromkeys(self.formats.values()))
        about = [kinds, f"ratings out of {self.scale:g}"] if self.scale else [kinds]
        read = f"Read {counted(self.total, self.unit)} from {self.source}"
        yield f"{read} ({', '.join(about)})." if kinds else f"{read}."
        if self.unchanged:
            yield f"  {self.unchanged:,} as before"
        if (matched := len(self.rows[RowStatus.MATCHED])) or not self.unchanged:
            yield f"  {matched:,} matched, to {counted(self.films, 'film')}"
        for outcome, label in _LABELS.items():
            if titles := list(dict.fromkeys(title for _, title in self.rows[outcome])):
                yield f"  {len(self.rows[outcome]):,} {label}: {_some(titles)}"
        if faults := sorted(self.rows[RowStatus.UNREADABLE]):
            yield f"  {len(faults):,} unreadable:"
            yield from (f"    {at(place)}: {why}" for place, why in faults[:MOST_FAULTS_SHOWN])
            if rest := faults[MOST_FAULTS_SHOWN:]:
                yield f"    and at {_some([at(place) for place, _ in rest])}"

    def _liberties(self, most: int | None) -> Iterator[str]:
        if self.liberties:
            yield "Matched under another title or year. /review in the chat can reject one:"
        shown = list(self.liberties.items())[:most]
        yield from (f"  {written} → {film}" for written, film in shown)
        if rest := len(self.liberties) - len(shown):
            yield f"  and {rest:,} more"

    def _kept_and_not(self) -> Iterator[str]:
        if taken := [f"“{label}” as the {fact}" for label, fact in self.columns.items()]:
            yield f"Going by their values, took column {listed(taken)}."
        counts = {"viewing": self.viewings, "note": self.notes, "list": len(self.lists)}
        if held := [counted(count, noun) for noun, count in counts.items() if count]:
            yield f"It holds {listed(held)}{f': {_some(list(self.lists))}' if self.lists else ''}."
        skipped = [f"{name} ({why})" if why else name for name, why in self.skipped.items()]
        for label, items, most in (
            *((why, [*map(at, places)], EXAMPLES) for why, places in self.remarks.items()),
            ("Columns that were not kept", list(self.unused_columns), MOST_NAMED),
            ("Files that were not read", skipped, MOST_NAMED),
            ("Left out, as you have removed them here", self.removed_here, EXAMPLES),
            ("Taken off a list or the watchlist, as no longer there", self.taken_off, EXAMPLES),
            ("No longer there, but still seen or rated here", self.no_longer_there, EXAMPLES),
        ):
            if items:
                yield f"{label}: {_some(items, most)}."
        if self.kept:
            yield f"Kept {counted(self.kept, 'newer rating')} that you already had."


class NothingImportedError(UserError):
    def __init__(self, report: Report) -> None:
        self.lines = [*report.lines()[:-1], "Nothing was imported."]
        super().__init__("\n".join(self.lines))


_PLAIN_FIELDS = (
    *("films", "added", "updated", "kept", "unchanged", "viewings", "notes", "columns", "skipped"),
    *("liberties", "removed_here", "taken_off", "no_longer_there"),
)


def at(place: Place) -> str:
    name, line = place
    return f"{name} {'item' if '.json' in name.lower() else 'line'} {line}" if line else name


def _places(places: list[Place]) -> list[dict[str, Any]]:
    return [{"file": file, "line": line} for file, line in places]


def _some(items: list[str], most: int = EXAMPLES) -> str:
    rest = len(items) - most
    return listed([*items[:most], f"{rest:,} more"] if rest > 1 else items)
