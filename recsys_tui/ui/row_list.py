"""A list with a cursor."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size

from recsys_tui.chat.lines import Line, Span, dim
from recsys_tui.ui.canvas import Canvas
from recsys_tui.ui.wrap import ScreenRow, fitted, wrapped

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
        self.refresh(layout=self.styles.is_auto_height)
        self.move_to(self.cursor)

    def move_to(self, index: int) -> None:
        self._refresh_cursor()
        self.cursor = max(min(index, len(self.items) - 1), 0)
        self.reveal(self.cursor * self.item_height, self.item_height)
        self._refresh_cursor()
        self.moved()

    def resized(self, before: Size) -> None:
        if not before or 0 <= self.cursor * self.item_height - self.top < before.height:
            self.reveal(self.cursor * self.item_height, self.item_height)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self.row_count

    def action_move(self, step: int) -> None:
        self.move_to(self.cursor + step)

    def action_turn(self, pages: int) -> None:
        self.action_move(pages * max(self.view.height // self.item_height - 1, 1))

    def action_choose(self) -> None:
        if self.items:
            self.choose(self.items[self.cursor])

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) and offset.x < self.view.width:
            index = (self.top + offset.y) // self.item_height
            if index < len(self.items):
                self.move_to(index)
                if event.chain > 1 or not self.can_focus:
                    self.action_choose()

    @property
    def row_count(self) -> int:
        return len(self.items) * self.item_height or len(self._empty_rows())

    def row(self, index: int) -> ScreenRow:
        if not self.items:
            return self._empty_rows()[index]
        number, part = divmod(index, self.item_height)
        row = fitted(self._draw(self.items[number])[part], self.view.width - 1)
        return Span("▌" if self.is_highlighted(index) else " ", "accent"), *row

    def is_highlighted(self, index: int) -> bool:
        return bool(self.items) and index // self.item_height == self.cursor and self.shows_cursor

    def _empty_rows(self) -> list[ScreenRow]:
        return wrapped(Line((dim(self.empty),), indent=1), max(self.view.width, 1))

    def _refresh_cursor(self) -> None:
        self.refresh(
            Region(
                0, self.cursor * self.item_height - self.top, self.view.width + 1, self.item_height
            )
        )
