"""The highlighted pick's details, so that choosing between two takes no page."""

from textual.content import Content

from recsys_tui.chat.lines import Line, dim, line, named
from recsys_tui.chat.reply import Summary
from recsys_tui.ui.canvas import LineView
from recsys_tui.ui.wrap import ScreenRow, clipped, fitted, width_of, wrapped

TITLE_MARGIN = 4
"""What a border keeps for itself around its title."""
COMPACT_ROWS = 3


class Spotlight(LineView):
    def __init__(self) -> None:
        super().__init__("spotlight")
        self._summary: Summary | None = None

    def show_summary(self, summary: Summary | None) -> None:
        if summary != self._summary:
            self._summary = summary
            self.rewrap()

    def laid_out(self, width: int) -> list[ScreenRow]:
        if not (summary := self._summary):
            self.border_title = ""
            return []
        height, title = self.view.height, line(named(summary.film))
        if height <= COMPACT_ROWS:
            self._entitle(title._replace(right=(dim(f"· {summary.facts}"),)), width)
            above, below = [], [fitted(line(summary.forecast, dim(f" · {summary.reason}")), width)]
        else:
            self._entitle(title, width)
            above = wrapped(line(summary.facts), width)
            below = [
                *wrapped(line(summary.forecast), width),
                *wrapped(line(dim(summary.reason)), width),
            ]
        room = height - len(above) - len(below)
        middle = clipped(line(summary.film.premise or dim("No premise is known.")), width, room)
        middle += [fitted(each, width) for each in summary.more][: max(room - len(middle), 0)]
        return [*above, *middle, *[()] * (room - len(middle)), *below][:height]

    def _entitle(self, title: Line, width: int) -> None:
        """Shorten the film's name, if anything, and never the facts after it."""
        room = min(width - TITLE_MARGIN, width_of(title.spans + title.right) + bool(title.right))
        self.border_title = Content("".join(span.text for span in fitted(title, room)))
