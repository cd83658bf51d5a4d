"""A page to explore: a film's card, a viewer, the taste charts, or any list."""

from collections.abc import Callable
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.content import Content
from textual.widgets import Input

from recsys_tui.chat.describe.rows import row
from recsys_tui.chat.handlers.exploring import preview
from recsys_tui.chat.lines import BLANK, Line, accent, dim, line, strong
from recsys_tui.chat.listing import Listing
from recsys_tui.chat.reply import Page, Reply, Subject, View
from recsys_tui.chat.session import Session
from recsys_tui.text import clean
from recsys_tui.ui.canvas import Bar
from recsys_tui.ui.film_keys import FilmList, FilmView, Typed
from recsys_tui.ui.fitting import FittingScreen
from recsys_tui.ui.hints import Hints
from recsys_tui.ui.lists import RowList


class PageScreen(FittingScreen[None]):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("o", "reorder", "sort"),
        Binding("n", "choose_none", "none of these"),
        Binding("slash", "filter", "filter"),
        Binding("tab", "switch", "list"),
        Binding("escape", "back", "back"),
        Binding("q", "back", show=False),
    ]

    def __init__(self, session: Session, source: Callable[[View], Page]) -> None:
        super().__init__()
        self._session, self._source, self._view = session, source, View()
        self.page = source(self._view)
        self._header, self._status = Bar(id="header"), Bar(id="status")
        self._detail, self._list = FilmView("detail"), FilmList("list")
        self._filter = Input(placeholder="filter by title, person, genre or mood", compact=True)
        self._revision = session.profile.revision
        self._kind: type | None = None

    def compose(self) -> ComposeResult:
        self.set_class(not self.page.lines, "list-only")
        self.set_class(not self.page.heading, "lines-only")
        self._list.takes_film_keys = not self.page.choose
        self._detail.can_focus = bool(self.page.lines)
        yield self._header
        yield Container(self._detail, self._list, id="body")
        yield from (self._filter, self._status, Hints())

    def on_mount(self) -> None:
        self._draw()
        self.set_focus(self._detail if self.page.lines else self._list)

    def write(self, reply: Reply) -> None:
        self._status.show(reply.lines[0] if reply.lines else BLANK)

    def redraw(self) -> None:
        if self._revision != self._session.profile.revision:
            self._revision, self.page = self._session.profile.revision, self._source(self._view)
            self._draw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        films = isinstance(self.page.subjects, Listing) and not self._detail.has_focus
        both = bool(self.page.heading and self.page.lines)
        applies = {"reorder": self.page.has_orders, "filter": films, "switch": both}
        return (applies | {"choose_none": bool(self.page.choose)}).get(action, True)

    def action_choose_none(self) -> None:
        self._list.post_message(RowList.Chosen(None))

    def action_reorder(self) -> None:
        self._arrange(self._view._replace(order=self._view.order + 1))

    def action_switch(self) -> None:
        self.focus_next()

    def action_filter(self) -> None:
        self.add_class("filtering")
        self._filter.focus()

    def action_back(self) -> None:
        if not self.has_class("filtering"):
            self.app.pop_screen()
            return
        self.remove_class("filtering")
        self._filter.clear()
        self._list.focus()

    @on(Typed)
    def _explain_keys(self) -> None:
        self._status.show(
            line(dim("Keys act on the film here. Esc goes back to where you can type."))
        )

    @on(Input.Changed)
    def _narrow(self, message: Input.Changed) -> None:
        self._arrange(self._view._replace(query=clean(message.value[:100])))

    @on(Input.Submitted)
    def _leave_filter(self) -> None:
        self._list.focus()

    def on_key(self, event: events.Key) -> None:
        if event.key == "down" and self._filter.has_focus:
            self._leave_filter()

    @on(RowList.Highlighted)
    def _preview(self, message: RowList.Highlighted) -> None:
        if not self.page.lines:
            self._detail.show(preview(self._session, message.item) if message.item else [])
        if type(message.item) is not self._kind:  # the footer's keys depend on it
            self._kind = type(message.item)
            self.refresh_bindings()

    def _arrange(self, view: View) -> None:
        self._view, self._list.cursor = view, 0
        self.page = self._source(view)
        self._draw()

    def _draw(self) -> None:
        page = self.page
        self._header.show(line(accent("recsys-tui"), dim(" › "), strong(page.title)))
        self._detail.film = page.subject
        if page.lines:
            self._detail.show(page.lines)
        self._list.border_title = Content(f"{page.heading} · {len(page.subjects):,}")
        self._list.empty = "Nothing fits the filter." if self._view.query else page.empty
        self._list.show(page.subjects, self._row)

    def _row(self, subject: Subject) -> list[Line]:
        return [self.page.row(subject) if self.page.row else row(self._session, subject)]
