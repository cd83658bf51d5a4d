"""A page's lines, whose links are followed by key or click."""

from collections.abc import Iterable
from itertools import count
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from recsys_tui.chat.lines import Line, Link, Span
from recsys_tui.chat.views.rows import following
from recsys_tui.ui.film_keys import FilmView
from recsys_tui.ui.row_list import EVERYTHING
from recsys_tui.ui.wrap import ScreenRow, span_at, wrapped


class LinkedView(FilmView):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "move(1)", "link", key_display="←→"),
        Binding("left", "move(-1)", show=False),
        Binding("enter", "follow", "follow it"),
        Binding("up", "scroll_by(-1)", show=False),
        Binding("down", "scroll_by(1)", show=False),
        Binding("pageup", "turn(-1)", show=False),
        Binding("pagedown", "turn(1)", show=False),
        Binding("home", f"scroll_by(-{EVERYTHING})", show=False),
        Binding("end", f"scroll_by({EVERYTHING})", show=False),
    ]
    cursor = 0
    _links: tuple[Link, ...] = ()

    def show(self, lines: Iterable[Line]) -> None:
        lines = list(lines)
        links = (span.link for each in lines for span in each.spans if span.link)
        self._links = tuple(links) if self.can_focus else ()
        super().show(lines)

    def laid_out(self, width: int) -> list[ScreenRow]:
        if not self._links:
            return super().laid_out(width)
        numbers, cursor = count(), self.cursor if self.has_focus else None

        def marked(span: Span) -> Span:
            if not span.link:
                return span
            return span._replace(style="chosen" if next(numbers) == cursor else "link")

        lines = (each._replace(spans=tuple(map(marked, each.spans))) for each in self.lines)
        return [row for each in lines for row in wrapped(each, width)]

    def watch_has_focus(self, has_focus: bool) -> None:
        super().watch_has_focus(has_focus)
        if self._links:
            self.rewrap()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("move", "follow"):
            return bool(self._links)
        return super().check_action(action, parameters)

    def action_move(self, step: int) -> None:
        self.cursor = (self.cursor + step) % len(self._links)
        self.rewrap()
        for y, row in enumerate(self.rows):
            if any(span.style == "chosen" for span in row):
                self.reveal(y)

    def action_scroll_by(self, rows: int) -> None:
        self.move_view(self.top + rows)

    def action_turn(self, pages: int) -> None:
        self.turn(pages)

    def action_follow(self) -> None:
        self.act(following(self._links[self.cursor]))

    def on_click(self, event: events.Click) -> None:
        if (at := event.get_content_offset(self)) and (y := self.top + at.y) < len(self.rows):
            span = span_at(self.rows[y], at.x)
            if span and span.link:
                self.act(following(span.link))
