"""The whole conversation."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache

from textual.strip import Strip

from recsys_tui.chat.lines import BLANK, Line
from recsys_tui.ui.canvas import Canvas
from recsys_tui.ui.wrap import wrapped

_wrapped = lru_cache(maxsize=256)(wrapped)


class Transcript(Canvas):
    """Lines are wrapped when they are drawn, so that only their heights need be kept."""

    def __init__(self) -> None:
        super().__init__(id="transcript")
        self.lines: list[Line] = []
        self._starts = [0]
        """The first row of each line, and then the number of rows."""
        self._wrapped_to = self._height = 0
        self._latest = 0
        """The first line of the latest reply."""

    @property
    def has_more(self) -> bool:
        """Whether there are rows below the view."""
        return self.scroll_offset.y + self.scrollable_content_region.height < self._starts[-1]

    @property
    def rows_lacking(self) -> int:
        """How much taller the latest reply is than the view. Below 0, it has rows to spare."""
        rows = self._starts[-1] - self._starts[self._latest] if self._wrapped_to else 0
        return rows - self._height

    def add(self, reply: Sequence[Line], lead: Sequence[Line]) -> None:
        """Show the end of a reply, or its start if it is taller than the view."""
        self._latest = len(self.lines) + len(lead) + (BLANK in reply[:1])
        self.lines += [*lead, *(each._replace(indent=each.indent + 2) for each in reply)]
        self._measure()

    def truncate(self, count: int) -> None:
        del self.lines[count:], self._starts[count + 1 :]
        self._latest = min(self._latest, count)
        self._measure()

    def on_resize(self) -> None:
        width, height = self.scrollable_content_region.size
        if width and width != self._wrapped_to:
            self._wrapped_to, self._starts = width, [0]
        elif height == self._height:
            return
        self._height = height
        self._measure()
        self.call_next(self._measure)  # once the new height limits the scrolling

    def render_line(self, y: int) -> Strip:
        row = self._top + y
        if row >= self._starts[-1]:
            return self.painted(())
        index = bisect_right(self._starts, row) - 1
        return self.painted(
            _wrapped(self.lines[index], self._wrapped_to)[row - self._starts[index]]
        )

    def _measure(self) -> None:
        if not self._wrapped_to:
            return
        for line in self.lines[len(self._starts) - 1 :]:
            self._starts.append(self._starts[-1] + len(_wrapped(line, self._wrapped_to)))
        self.set_height(self._starts[-1])
        last_view = self._starts[-1] - self.scrollable_content_region.height
        top = max(min(self._starts[self._latest], last_view), 0)
        self.scroll_to(y=top, animate=False, immediate=True, force=True)
        self.refresh_bindings()  # the footer says whether there is more to read
