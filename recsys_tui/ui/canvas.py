"""Widgets that draw lines straight onto rows.

Only visible rows are ever drawn, so 5,000 entries or 2,000 messages cost no more than ten, and
text never passes through a markup parser, so a film called [REC] stays one.

They scroll by themselves. Textual's ScrollView lays the whole screen out again for each change of
length and each scrollbar, so a page took four frames to appear.
"""

from collections.abc import Iterable

from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size, clamp
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget

from recsys_tui.chat.lines import Line, Span
from recsys_tui.ui.theme import PALETTES
from recsys_tui.ui.wrap import ScreenRow, fitted, width_of, wrapped

WHEEL_ROWS = 2


class Box(Widget):
    """A widget whose new size asks for no second layout."""

    virtual_size = reactive(Size(0, 0), repaint=False)


class Canvas(Box):
    """Its last column is for the scrollbar's thumb."""

    top = 0
    """The first row in view."""
    view = Size()
    """The room for rows, as of the last time that it was in view."""

    @property
    def row_count(self) -> int:
        raise NotImplementedError

    def row(self, index: int) -> ScreenRow:
        raise NotImplementedError

    def is_highlighted(self, index: int) -> bool:
        return False

    def resized(self, before: Size) -> None:
        """`view` has changed, and is about to be drawn."""

    @property
    def has_more(self) -> bool:
        """Whether there are rows below the view."""
        return self.top + self.view.height < self.row_count

    def move_view(self, top: int) -> None:
        if (top := clamp(top, 0, max(self.row_count - self.view.height, 0))) != self.top:
            self.top = top
            self.refresh()

    def reveal(self, first: int, count: int = 1) -> None:
        self.move_view(min(max(self.top, first + count - self.view.height), first))

    def turn(self, pages: int) -> None:
        self.move_view(self.top + pages * max(self.view.height - 1, 1))

    def on_mouse_scroll_up(self) -> None:
        self.move_view(self.top - WHEEL_ROWS)

    def on_mouse_scroll_down(self) -> None:
        self.move_view(self.top + WHEEL_ROWS)

    def on_mouse_down(self, event: events.MouseEvent) -> None:
        """A press or a drag in the last column moves the thumb there."""
        if event.button and (at := event.get_content_offset(self)) and at.x == self.view.width:
            self.move_view(
                (self.row_count - self.view.height) * at.y // max(self.view.height - 1, 1)
            )

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.on_mouse_down(event)

    def render_lines(self, crop: Region) -> list[Strip]:
        # Each of these walks the widget tree, so they are found once a frame and not once a row.
        self._background, self._styles = self.rich_style, PALETTES[self.app.theme].styles
        if (view := self.size - (1, 0)) != (before := self.view):
            self.view = view
            self.resized(before)
            self.refresh_bindings()  # the footer says whether there is more to read
        self.top = clamp(self.top, 0, max(self.row_count - view.height, 0))
        self._thumb = self._thumb_rows()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        index, background = self.top + y, self._background
        row = self.row(index) if index < self.row_count else ()
        if (spare := self.view.width - width_of(row)) < 0:
            row, spare = fitted(Line(row), self.view.width), 0
        if self.is_highlighted(index):
            background += self._styles["cursor"]
        row = (*row, Span(" " * spare), Span("▐" if y in self._thumb else " ", "rule"))
        segments = [
            Segment(text, background + self._styles[style]) for text, style, _ in row if text
        ]
        return Strip(segments, self.view.width + 1)

    def _thumb_rows(self) -> range:
        height, hidden = self.view.height, self.row_count - self.view.height
        if hidden <= 0:
            return range(0)
        length = max(height * height // self.row_count, 1)
        start = round((height - length) * self.top / hidden)
        return range(start, start + length)


class Bar(Canvas):
    """A line or two that never wrap."""

    lines: tuple[Line, ...] = ()

    def show(self, *lines: Line) -> None:
        if lines != self.lines:
            self.lines = lines
            self.refresh()

    @property
    def row_count(self) -> int:
        return len(self.lines)

    def row(self, index: int) -> ScreenRow:
        return fitted(self.lines[index], self.view.width)


class LineView(Canvas):
    """Lines that wrap and scroll."""

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.lines: list[Line] = []
        self._rows: list[ScreenRow] | None = None

    def show(self, lines: Iterable[Line]) -> None:
        if (lines := list(lines)) != self.lines:
            self.lines = lines
            self.rewrap()

    def laid_out(self, width: int) -> list[ScreenRow]:
        return [row for line in self.lines for row in wrapped(line, width)]

    def rewrap(self) -> None:
        self._rows = None
        self.refresh(layout=self.styles.is_auto_height and self.row_count != self.view.height)

    def resized(self, before: Size) -> None:
        self._rows = None

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.laid_out(max(width - 1, 1)))

    @property
    def rows(self) -> list[ScreenRow]:
        if self._rows is None:
            self._rows = self.laid_out(self.view.width) if self.view.width else []
        return self._rows

    @property
    def row_count(self) -> int:
        return len(self.rows)

    def row(self, index: int) -> ScreenRow:
        return self.rows[index]
