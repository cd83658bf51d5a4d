"""The one screen: the conversation and its panes, or a page, with the prompt under either."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.screen import Screen
from textual.widget import Widget

from recsys_tui.chat.completion import complete
from recsys_tui.chat.conversation import Conversation
from recsys_tui.chat.lines import BLANK, Line, accent, dim, line, strong
from recsys_tui.chat.reply import Page, Reply
from recsys_tui.nlu.intent import Intent
from recsys_tui.profile.typed_messages import TypedMessages
from recsys_tui.text import clean
from recsys_tui.ui.canvas import Bar, Box, LineView
from recsys_tui.ui.film_keys import Act, FilmKeys
from recsys_tui.ui.footer import Footer
from recsys_tui.ui.page_view import PageView, Position
from recsys_tui.ui.panes import Panes
from recsys_tui.ui.prompt import CommandMenu, Prompt
from recsys_tui.ui.rating_card import RatingCard
from recsys_tui.ui.responsive import Fit, Folds
from recsys_tui.ui.transcript import Transcript

LONGEST_ECHO = 300


class Place(NamedTuple):
    """Where the person was when they opened a page, to return them there."""

    focused: Widget | None
    position: Position


class MainScreen(Screen[None]):
    AUTO_FOCUS = "Prompt"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pageup", "turn(-1)", show=False, priority=True),
        Binding("pagedown", "turn(1)", "read on", priority=True),
        Binding("down", "to_page", "move to the page", key_display="↓"),
        Binding("up", "to_page", show=False),
        Binding("escape", "back", "back"),
        Binding("escape", "escape", show=False),
    ]

    def __init__(
        self,
        conversation: Conversation,
        say: Callable[[str], None],
        act: Act,
        stop_job: Callable[[], None],
        mounted: Callable[[], None],
    ) -> None:
        """The conversation is only read here. All else goes through `say` and `act`."""
        super().__init__()
        self._conversation, self._act, self._stop_job = conversation, act, stop_job
        self._when_mounted = mounted
        self._header, self._progress, self._footer = Bar(id="header"), Bar(id="progress"), Footer()
        self.transcript, self.panes = Transcript(), Panes(act)
        talk = Box(self.transcript, self.panes.spotlight, id="talk")
        self._chat = Box(talk, self.panes, id="chat")
        self.page_view, self._receipt = PageView(act, conversation.preview), LineView("receipt")
        self._menu, self._card = CommandMenu("menu"), RatingCard("card", act)
        self.prompt = Prompt(
            self._menu,
            self._footer,
            TypedMessages(conversation.person.profile),
            say,
            lambda text: complete(text, conversation.person.library),
        )
        self._menu.choose = self.prompt.take
        self._places: list[Place] = []
        """One for each open page."""
        self._room, self._folds = Fit.of(Size()), Folds()

    def compose(self) -> ComposeResult:
        yield from (self._header, self._chat, self.page_view, self.page_view.filter_box)
        yield from (self._receipt, self._progress, self._menu, self._card, self.prompt)
        yield self._footer

    def on_compose(self) -> None:
        self._fit(self.app.size)  # Textual's breakpoints wait for a first layout, which flashes

    def on_mount(self) -> None:
        self._when_mounted()

    def on_resize(self, event: events.Resize) -> None:
        self._fit(event.size)
        if self._conversation.state.questions:  # one may be asked before there is any layout
            self.call_after_refresh(self._make_room, keep_picks=False)

    def show(self, reply: Reply, notices: Sequence[Line], typed: str, *, from_row: bool) -> None:
        lines = [*reply.lines, *notices]
        if typed:
            shown = clean(typed[:LONGEST_ECHO]) + ("…" if len(typed) > LONGEST_ECHO else "")
            answer = lines or ([line(dim(reply.page.title))] if reply.page else [])
            self.transcript.add(answer, [BLANK, line(accent("› "), strong(shown))])
        elif lines:
            self.transcript.add(lines, [BLANK])
        if lines or typed or from_row or not reply.page:
            self._receipt.display = bool(reply.page and lines)
            self._receipt.show(lines if reply.page else [])

        focused = self._show_body(reply, from_row=from_row, typed=bool(typed))
        if self._card.film:
            focused = self._card
        elif typed or reply.asks or focused in (None, self._card):
            focused = self.prompt
        self.set_focus(focused)
        if not reply.page:
            self._make_room(keep_picks=bool(reply.picks))
        self.prompt.history.follow(self._conversation.person.profile)
        self._name_target()

    def show_progress(self, progress: Line | None) -> None:
        self._progress.display = progress is not None
        self._progress.show(progress or BLANK)

    def focus_prompt(self) -> None:
        if self._card.film:
            self._act(Intent("stop-cards"))
        self.set_focus(self.prompt)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("back", "to_page"):
            return bool(self._places)
        if action == "turn" and self._places:
            view = self.page_view.first_stop  # once it has the focus, it turns its own pages
            return self.focused is self.prompt and (parameters != (1,) or view.has_more)
        return (action, parameters) != ("turn", (1,)) or self.transcript.has_more

    def action_turn(self, pages: int) -> None:
        view = self.page_view.first_stop if self._places else self.transcript
        view.turn(pages)
        self._footer.redraw()

    def action_to_page(self) -> None:
        in_filter = self.focused is self.page_view.filter_box
        self.set_focus(self.page_view.list if in_filter else self.page_view.first_stop)

    def action_back(self) -> None:
        self.action_escape()

    def action_escape(self) -> None:
        """Leave the innermost thing."""
        box = self.page_view.filter_box
        if self.focused is self.prompt and self.prompt.value:
            self.prompt.fill("")
        elif box.display:
            self.set_focus(self.page_view.list)
            box.display, box.value = False, ""
        elif self._places:
            self._act(Intent("back"))
        elif self.focused is not self.prompt:
            self.focus_prompt()
        else:
            self._stop_job()

    @on(events.DescendantFocus)
    def _unfold(self, event: events.DescendantFocus) -> None:
        if event.widget is self.panes.picks:
            self._fold(Folds())

    @on(events.DescendantFocus)
    @on(FilmKeys.Retargeted)
    def _name_target(self) -> None:
        """Say which film a key would change."""
        target = self.focused.target if isinstance(self.focused, FilmKeys) else None
        self.prompt.announce(
            f"Keys now act on {target}" if target else "", boxed=not self._room.cramped
        )
        self._footer.redraw()

    def _show_body(self, reply: Reply, *, from_row: bool, typed: bool) -> Widget | None:
        """Draw the page or the dashboard. Returns what should have the focus, if nothing typed."""
        page, view, focused = reply.page, self.page_view, self.focused
        depth, position = page.depth if page else 0, None
        if depth > len(self._places):
            self._places += [Place(focused, view.position)] * (depth - len(self._places))
        elif depth < len(self._places):
            (focused, position), self._places = self._places[depth], self._places[:depth]
        arrived = page and position is None and _identity(page) != _identity(view.page)
        self._chat.display, view.display = not page, bool(page)
        self.prompt.walks_history = not page
        self._card.deal(reply.dashboard.rating_card if reply.dashboard else None)
        self.prompt.display = not self._card.film
        view.filter_box.show(page)
        if page:
            self._header.show(line(accent("recsys-tui"), dim(" › "), strong(page.title)))
            view.show(page, position)
        elif reply.dashboard:
            view.close()
            self._header.show(reply.dashboard.status)
            self.panes.show(reply.dashboard, from_top=typed and bool(reply.picks))
        if arrived or (focused is view.filter_box and not view.filter_box.display):
            return view.first_stop if from_row and page else self.prompt
        return focused

    def _fit(self, size: Size) -> None:
        self._room = Fit.of(size)
        self.update_classes(self._room._asdict())
        self.panes.fit(self._room)

    def _make_room(self, *, keep_picks: bool) -> None:
        """In one column, let the panes give way to the latest reply, or to a rating card."""
        if self._card.film:
            self._fold(Folds(spotlight=True))
        elif self._room.narrow and self.focused is not self.panes.picks:
            lacking = self.transcript.rows_lacking + self._folds.rows
            self._fold(Folds.to_gain(lacking, keep_picks=keep_picks))
        else:
            self._fold(Folds())

    def _fold(self, folds: Folds) -> None:
        self._folds, panes = folds, self.panes
        for pane, folded in zip((panes.digest, panes.spotlight, panes.picks), folds, strict=True):
            pane.set_class(folded, "folded")


def _identity(page: Page) -> tuple[int, str]:
    return page.depth, page.title
