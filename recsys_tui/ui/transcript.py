"""The whole conversation, kept small enough that none of it need be dropped."""

import marshal
from array import array
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache

from textual.strip import Strip

from recsys_tui.chat.lines import Line, Span
from recsys_tui.ui.canvas import Canvas
from recsys_tui.ui.layout import Row, wrapped


class Transcript(Canvas):
    """Lines are held as bytes, far smaller than as objects, and wrapped when drawn."""

    def __init__(self) -> None:
        super().__init__(id="transcript")
        self._packed: list[bytes] = []
        self._starts = array("I", [0])
        """The first row of each line, and then the number of rows."""
        self._wrapped_to = 0

    @property
    def has_more(self) -> bool:
        """Whether there are rows below the view."""
        return self.scroll_offset.y + self.scrollable_content_region.height < self._starts[-1]

    def say(self, lines: Sequence[Line]) -> None:
        """Add lines, and show their end, or their start if they are taller than the view."""
        start = self._starts[-1]
        self._packed += map(_pack, lines)
        self._measure()
        top = min(start, self._starts[-1] - self.scrollable_content_region.height)
        self.scroll_to(y=max(top, 0), animate=False, immediate=True, force=True)

    def on_resize(self) -> None:
        if (width := self.scrollable_content_region.width) != self._wrapped_to:
            self._wrapped_to, self._starts = width, array("I", [0])
            self._measure()
        self.call_next(self.scroll_end, animate=False, immediate=True, force=True)

    def render_line(self, y: int) -> Strip:
        row = self._top + y
        if row >= self._starts[-1]:
            return self.painted(())
        index = bisect_right(self._starts, row) - 1
        return self.painted(_rows(self._packed[index], self._wrapped_to)[row - self._starts[index]])

    def _measure(self) -> None:
        if self._wrapped_to:
            for packed in self._packed[len(self._starts) - 1 :]:
                self._starts.append(self._starts[-1] + len(_rows(packed, self._wrapped_to)))
        self.set_height(self._starts[-1])


def _pack(line: Line) -> bytes:
    return marshal.dumps(([*map(tuple, line.spans)], [*map(tuple, line.right)], line.indent))


@lru_cache(maxsize=256)
def _rows(packed: bytes, width: int) -> list[Row]:
    left, right, indent = marshal.loads(packed)
    return wrapped(Line(tuple(map(Span._make, left)), tuple(map(Span._make, right)), indent), width)
