"""A page to explore: a film's card, a viewer, the taste charts, or any list."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input

from recsys_tui.chat.lines import Line
from recsys_tui.chat.reply import Page, Subject
from recsys_tui.nlu.intent import Intent
from recsys_tui.text import clean
from recsys_tui.ui.canvas import Box, Canvas
from recsys_tui.ui.film_keys import Act, FilmList
from recsys_tui.ui.linked_view import LinkedView

LONGEST_FILTER = 100


class Position(NamedTuple):
    """How far into a page the person is."""

    row: int
    link: int = 0
    top: int = 0


class FilterBox(Input):
    """Narrows the page's list at every key."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,down", "screen.to_page", show=False)]

    def __init__(self, act: Act) -> None:
        placeholder = "filter by title, person, genre or mood"
        super().__init__(placeholder=placeholder, compact=True, id="filter", select_on_focus=False)
        self._act, self._shown = act, ""

    def show(self, page: Page | None) -> None:
        wanted = page.filter if page else ""
        if wanted != self._shown:
            self._shown = self.value = wanted
        self.display = bool(wanted) or (bool(page) and self.screen.focused is self)

    def watch_value(self, value: str) -> None:
        if (typed := clean(value[:LONGEST_FILTER])) != self._shown:
            self._shown = typed
            self._act(Intent("narrow", text=typed))


class PageView(Box):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("o", "sort", "sort"),
        Binding("n", "choose_none", "none of these"),
        Binding("slash", "filter", "filter"),
    ]

    def __init__(self, act: Act, preview: Callable[[Subject], list[Line]]) -> None:
        super().__init__()
        self.page = Page("")
        self.detail, self.list = LinkedView("detail", act), FilmList("list", act)
        self.filter_box = FilterBox(act)
        self._act, self._preview = act, preview
        self.list.moved = self._show_preview

    @property
    def first_stop(self) -> Canvas:
        """Where the person arrives when they move onto the page."""
        return self.detail if self.page.lines and not self.page.leads_with_list else self.list

    def compose(self) -> ComposeResult:
        yield from (self.detail, self.list)

    @property
    def position(self) -> Position:
        return Position(self.list.cursor, self.detail.cursor, self.detail.top)

    def show(self, page: Page, returning_to: Position | None) -> None:
        last, self.page = self.page, page
        arrived = (page.depth, page.title) != (last.depth, last.title)
        position = returning_to or Position(page.first_row)
        if arrived:
            self.detail.cursor = position.link
        self.update_classes(
            {
                "list-only": not page.lines,
                "lines-only": not page.heading,
                "list-first": self.first_stop is self.list,
            }
        )
        self.detail.can_focus, self.detail.film = bool(page.lines), page.film
        if page.lines:
            self.detail.show(page.lines)
        if arrived:
            self.detail.top = position.top
            self.detail.rewrap()
        if _arrangement(page) != _arrangement(last):
            self.list.cursor, self.list.just_rated = position.row, None
        self.list.takes_film_keys = not page.none_of_these
        self.list.border_title = Content(f"{page.heading} · {len(page.rows):,}")
        self.list.empty = "Nothing fits the filter." if page.filter else page.empty
        self.list.show(page.rows, lambda row: [row.line])

    def close(self) -> None:
        self.page, self.detail.film = Page(""), None
        self.list.show((), lambda _: ())  # its rows would keep an old library open

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        page = self.page
        applies = {
            "sort": page.can_sort,
            "filter": page.can_filter and self.screen.focused is self.list,
            "choose_none": bool(page.none_of_these),
        }
        return applies.get(action, True)

    def action_sort(self) -> None:
        self._act(Intent("sort"))

    def action_choose_none(self) -> None:
        if self.page.none_of_these:
            self._act(self.page.none_of_these)

    def action_filter(self) -> None:
        self.filter_box.display = True
        self.screen.set_focus(self.filter_box)

    def _show_preview(self) -> None:
        if not self.page.lines:
            self.detail.top = 0
            self.detail.show(self._preview(self.list.item.subject) if self.list.item else [])


def _arrangement(page: Page) -> tuple[object, ...]:
    return page.depth, page.title, page.heading, page.filter
