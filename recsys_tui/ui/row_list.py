"""A list with a cursor."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.strip import Strip

from recsys_tui.chat.lines import Line, Span, dim
from recsys_tui.ui.canvas import Canvas
from recsys_tui.ui.wrap import fitted, wrapped

EVERYTHING = 10**9
Item = TypeVar("Item")


class RowList(Canvas, Generic[Item], can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "move(-1)", show=False),
        Binding("down,j", "move(1)", show=False),
        Binding("pageup", "turn(-1)", show=False),
        Binding("pagedown", "turn(1)", show=False),
        Binding("home", f"move(-{EVERYTHING})", show=False),
        Binding("end", f"move({EVERYTHING})", show=False),
        Binding("enter", "choose", "open"),
    ]

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.choose: Callable[[Item], None] = lambda _: None
        """Called for Enter or a double click."""
        self.moved: Callable[[], None] = lambda: None
        """Called at once, and not by message, so that what follows the cursor shares its frame."""
        self.items: Sequence[Item] = ()
        self.cursor, self.item_height, self.empty = 0, 1, ""
        self._draw: Callable[[Item], Sequence[Line]] = lambda _: ()

    @property
    def item(self) -> Item | None:
        return self.items[self.cursor] if self.items else None

    @property
    def shows_cursor(self) -> bool:
        return self.has_focus

    def show(self, items: Sequence[Item], draw: Callable[[Item], Sequence[Line]]) -> None:
        """`draw` gives an item's lines, `item_height` of them."""
        self.items, self._draw = items, draw
        self.set_height(len(items) * self.item_height)
        self.move_to(self.cursor)

    def move_to(self, index: int) -> None:
        self.refresh_lines(self.cursor * self.item_height, self.item_height)
        self.cursor = max(min(index, len(self.items) - 1), 0)
        if self.size.height:
            item = Region(0, self.cursor * self.item_height, 1, self.item_height)
            self.scroll_to_region(item, animate=False, immediate=True, force=True)
        self.refresh_lines(self.cursor * self.item_height, self.item_height)
        self.moved()

    def action_move(self, step: int) -> None:
        self.move_to(self.cursor + step)

    def action_turn(self, pages: int) -> None:
        self.action_move(pages * max(self.size.height // self.item_height - 1, 1))

    def action_choose(self) -> None:
        if self.items:
            self.choose(self.items[self.cursor])

    def on_click(self, event: events.Click) -> None:
        if offset := event.get_content_offset(self):
            index = (self.scroll_offset.y + offset.y) // self.item_height
            if index < len(self.items):
                self.move_to(index)
                if event.chain > 1 or not self.can_focus:
                    self.action_choose()

    def render_line(self, y: int) -> Strip:
        if not self.items:
            rows = wrapped(Line((dim(self.empty),), indent=1), self.row_width)
            return self.painted(rows[y] if y < len(rows) else ())
        index, part = divmod(self._top + y, self.item_height)
        if index >= len(self.items):
            return self.painted(())
        current = index == self.cursor and self.shows_cursor
        row = fitted(self._draw(self.items[index])[part], self.row_width - 2)
        return self.painted((Span("▌" if current else " ", "accent"), *row), highlighted=current)
