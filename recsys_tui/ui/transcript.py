"""The whole conversation."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache

from textual.geometry import Size

from recsys_tui.chat.lines import BLANK, Line
from recsys_tui.ui.canvas import Canvas
from recsys_tui.ui.wrap import ScreenRow, wrapped

_wrapped = lru_cache(maxsize=256)(wrapped)


class Transcript(Canvas):
    """Lines are wrapped when they are drawn, so that only their heights need be kept."""

    def __init__(self) -> None:
        super().__init__(id="transcript")
        self.lines: list[Line] = []
        self._starts = [0]
        """The first row of each line, and then the number of rows."""
        self._latest = 0
        """The first line of the latest reply."""

    @property
    def rows_lacking(self) -> int:
        """How much taller the latest reply is than the view. Below 0, it has rows to spare."""
        start = self._starts[min(self._latest, len(self._starts) - 1)]
        return self.row_count - start - self.view.height

    def add(self, reply: Sequence[Line], lead: Sequence[Line]) -> None:
        """Show the end of a reply, or its start if it is taller than the view."""
        self._latest = len(self.lines) + len(lead) + (BLANK in reply[:1])
        self.lines += [*lead, *(each._replace(indent=each.indent + 2) for each in reply)]
        self._measure()
        self.refresh()

    def truncate(self, count: int) -> None:
        del self.lines[count:], self._starts[count + 1 :]
        self._latest = min(self._latest, count)
        self._measure()
        self.refresh()

    @property
    def row_count(self) -> int:
        return self._starts[-1]

    def row(self, index: int) -> ScreenRow:
        number = bisect_right(self._starts, index) - 1
        return _wrapped(self.lines[number], self.view.width)[index - self._starts[number]]

    def resized(self, before: Size) -> None:
        if before.width != self.view.width:
            self._starts = [0]
        self._measure()

    def _measure(self) -> None:
        if self.view.width:
            for line in self.lines[len(self._starts) - 1 :]:
                self._starts.append(self._starts[-1] + len(_wrapped(line, self.view.width)))
            self.top = max(min(self._starts[self._latest], self.row_count - self.view.height), 0)
