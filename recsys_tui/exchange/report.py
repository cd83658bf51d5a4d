"""What became of every row of an import."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from recsys_tui.text import counted, listed

EXAMPLES = 3
MOST_FAULTS_SHOWN = 10

Place = tuple[str, int]
"""A file's name, and a line of it or a place in its JSON list."""


class Outcome(StrEnum):
    MATCHED = "matched"
    NOT_IN_LIBRARY = "not_in_library"
    AMBIGUOUS = "ambiguous"
    NOT_A_FILM = "not_a_film"
    UNREADABLE = "unreadable"


_LABELS = {
    Outcome.NOT_IN_LIBRARY: "not in this library, and kept for a larger one",
    Outcome.AMBIGUOUS: "ambiguous, and kept for you to review",
    Outcome.NOT_A_FILM: "not a film",
}


@dataclass
class Report:
    source: str
    formats: dict[str, str] = field(default_factory=dict)
    """The format of each file that was read."""
    scale: float | None = None
    """What the ratings were taken to be out of, where the format leaves that open."""
    rows: dict[Outcome, list[tuple[Place, str]]] = field(
        default_factory=lambda: {outcome: [] for outcome in Outcome}
    )
    """Every row, once, with its title or with why it could not be read."""
    zeros: list[Place] = field(default_factory=list)
    undated: list[Place] = field(default_factory=list)
    films: int = 0
    """How many of the library's films the matched rows are about."""
    added: int = 0
    updated: int = 0
    kept: int = 0
    """Ratings in the profile that differ from the file's and are no older, and so stand."""

    def add(self, outcome: Outcome, place: Place, text: str) -> None:
        self.rows[outcome].append((place, text))

    @property
    def total(self) -> int:
        return sum(map(len, self.rows.values()))

    def lines(self) -> list[str]:
        kinds = listed(dict.fromkeys(self.formats.values()))
        about = [kinds, f"ratings out of {self.scale:g}"] if self.scale else [kinds]
        read = f"Read {counted(self.total, 'row')} from {self.source}"
        matched = len(self.rows[Outcome.MATCHED])
        lines = [
            f"{read} ({', '.join(about)})." if kinds else f"{read}.",
            f"  {matched:,} matched, to {counted(self.films, 'film')}",
        ]
        for outcome, label in _LABELS.items():
            if titles := self._titles(outcome):
                lines.append(f"  {len(self.rows[outcome]):,} {label}: {_some(titles)}")
        if faults := sorted(self.rows[Outcome.UNREADABLE]):
            lines.append(f"  {len(faults):,} unreadable:")
            lines += [f"    {at(place)}: {why}" for place, why in faults[:MOST_FAULTS_SHOWN]]
            if rest := faults[MOST_FAULTS_SHOWN:]:
                lines.append(f"    and at {_some([at(place) for place, _ in rest])}")
        for places, remark in (
            (self.zeros, "A rating of 0 is taken as no rating"),
            (self.undated, "A date that is unreadable or still to come is left out"),
        ):
            if places:
                lines.append(f"{remark}: {_some([at(place) for place in places])}.")
        if self.kept:
            lines.append(f"Kept {counted(self.kept, 'newer rating')} that you already had.")
        changes = f"Added {self.added:,} to your profile and updated {self.updated:,}."
        return [*lines, changes if self.added or self.updated else "Your profile is unchanged."]

    def to_json(self) -> dict[str, Any]:
        return {
            "source": self.source,
            "formats": self.formats,
            "scale": self.scale,
            "rows": self.total,
            **{outcome.value: len(rows) for outcome, rows in self.rows.items()},
            "films": self.films,
            "added": self.added,
            "updated": self.updated,
            "kept": self.kept,
            "details": [
                {"file": file, "line": line, "outcome": outcome.value, "text": text}
                for outcome, rows in self.rows.items()
                if outcome is not Outcome.MATCHED
                for (file, line), text in sorted(rows)
            ],
            "no_rating": [{"file": file, "line": line} for file, line in self.zeros],
            "no_date": [{"file": file, "line": line} for file, line in self.undated],
        }

    def _titles(self, outcome: Outcome) -> list[str]:
        return list(dict.fromkeys(title for _, title in self.rows[outcome]))


def at(place: Place) -> str:
    name, line = place
    return f"{name} {'item' if name.lower().endswith('.json') else 'line'} {line}"


def _some(items: list[str]) -> str:
    rest = len(items) - EXAMPLES
    return listed([*items[:EXAMPLES], f"{rest:,} more"] if rest > 1 else items)
