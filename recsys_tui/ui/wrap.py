"""Fit lines to a width, measuring in terminal cells."""

import re
from collections.abc import Iterable, Sequence

from rich.cells import cell_len, chop_cells, set_cell_size

from recsys_tui.chat.lines import Line, Span

ScreenRow = tuple[Span, ...]
HANGING = 2
_WORD = re.compile(r"[^ ]+ *| +")


def width_of(spans: Iterable[Span]) -> int:
    return sum(cell_len(span.text) for span in spans)


def fitted(line: Line, width: int) -> ScreenRow:
    """One row, with the left side cut short where both sides do not fit."""
    right = width_of(line.right)
    left = _cut((Span(" " * line.indent), *line.spans), width - right - bool(right))
    return (*left, Span(" " * (width - width_of(left) - right)), *line.right)


def wrapped(line: Line, width: int) -> list[ScreenRow]:
    """As many rows as it takes. Later rows hang a little, or clear a first column."""
    if line.indent + width_of(line.spans) + width_of(line.right) + bool(line.right) <= width:
        return [fitted(line, width)] if line.right or line.indent else [line.spans]
    column = max((i for i, span in enumerate(line.spans, 1) if span.text.endswith("  ")), default=0)
    hang = min(line.indent + (width_of(line.spans[:column]) or HANGING), width // 2)
    rows, used = [[Span(" " * line.indent)]], line.indent
    for span in line.spans + ((Span(" "), *line.right) if line.right else ()):
        for word in _WORD.findall(span.text):
            for piece in chop_cells(word, max(width - hang, 2)):
                if piece.strip() and used + cell_len(piece.rstrip()) > width:
                    rows.append([Span(" " * hang)])
                    used = hang
                rows[-1].append(span._replace(text=piece))
                used += cell_len(piece)
    for row in rows:  # or a space after the last word could overrun
        row[-1] = row[-1]._replace(text=row[-1].text.rstrip(" "))
    return [_merged(row) for row in rows]


def clipped(line: Line, width: int, most: int) -> list[ScreenRow]:
    """At most so many rows, the last cut short if there was more."""
    rows, last = wrapped(line, width), max(most, 1) - 1
    if len(rows) <= last + 1:
        return rows
    return [*rows[:last], _cut((*rows[last], Span(" "), *rows[last + 1][1:]), width)]


def span_at(row: ScreenRow, x: int) -> Span | None:
    return next((span for i, span in enumerate(row, 1) if x < width_of(row[:i])), None)


def _merged(pieces: Sequence[Span]) -> ScreenRow:
    row: list[Span] = []
    for piece in pieces:
        joins = row and (row[-1].style, row[-1].link) == (piece.style, piece.link)
        row.append(piece._replace(text=row.pop().text + piece.text) if joins else piece)
    return tuple(row)


def _cut(spans: ScreenRow, width: int) -> ScreenRow:
    if width_of(spans) <= width:
        return spans
    kept: list[Span] = []
    room = max(width - 1, 0)
    for span in spans:
        if cell_len(span.text) > room:
            return (*kept, Span(set_cell_size(span.text, room) + "…", span.style))
        kept.append(span)
        room -= cell_len(span.text)
    return tuple(kept)
