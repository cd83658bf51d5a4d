"""Widgets that draw lines straight onto rows.

Only visible rows are ever drawn, so 5,000 entries or 2,000 messages cost no more than ten, and
text never passes through a markup parser, so a film called [REC] stays one.
"""

from collections.abc import Iterable

from rich.segment import Segment
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from recsys_tui.chat.lines import Line
from recsys_tui.ui.theme import PALETTES
from recsys_tui.ui.wrap import ScreenRow, fitted, wrapped


class Canvas(ScrollView, can_focus=False):
    row_width = 0

    def render_lines(self, crop: Region) -> list[Strip]:
        # Each of these walks the widget tree, so they are found once a frame and not once a row.
        self.row_width, self._background = self.scrollable_content_region.width, self.rich_style
        self._styles, self._top = PALETTES[self.app.theme].styles, self.scroll_offset.y
        return super().render_lines(crop)

    def painted(self, row: ScreenRow, *, highlighted: bool = False) -> Strip:
        background = self._background + self._styles["cursor"] if highlighted else self._background
        strip = Strip(
            Segment(text, background + self._styles[style]) for text, style, _ in row if text
        )
        return strip.adjust_cell_length(self.row_width, background)

    def set_height(self, rows: int) -> None:
        self.virtual_size = Size(0, rows)
        self.refresh()


class Bar(Canvas):
    """One line that never wraps."""

    line = Line()

    def show(self, line: Line) -> None:
        if line != self.line:
            self.line = line
            self.refresh()

    def render_line(self, y: int) -> Strip:
        return self.painted(fitted(self.line, self.row_width))


class LineView(Canvas):
    """Lines that wrap and scroll."""

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.lines: list[Line] = []
        self.rows: list[ScreenRow] = []
        self._wrapped_to = Size()

    def show(self, lines: Iterable[Line]) -> None:
        if (lines := list(lines)) != self.lines:
            self.lines = lines
            self.rewrap()

    def on_resize(self) -> None:
        if (size := self.scrollable_content_region.size) != self._wrapped_to:
            self._wrapped_to = size
            self.rewrap()

    def laid_out(self, width: int) -> list[ScreenRow]:
        return [row for line in self.lines for row in wrapped(line, width)]

    def rewrap(self) -> None:
        if self._wrapped_to.width:
            self.rows = self.laid_out(self._wrapped_to.width)
            self.set_height(len(self.rows))

    def render_line(self, y: int) -> Strip:
        index = self._top + y
        return self.painted(self.rows[index] if index < len(self.rows) else ())
