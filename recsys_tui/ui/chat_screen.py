"""The main screen: the conversation, the live panes and the prompt."""

from typing import ClassVar

from textual import on
from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.geometry import Size

from recsys_tui.chat.cards import CardRun
from recsys_tui.chat.completion import complete
from recsys_tui.chat.describe.rows import status
from recsys_tui.chat.lines import BLANK, Line, accent, line, strong
from recsys_tui.chat.reply import Reply
from recsys_tui.chat.session import Session
from recsys_tui.profile.history import History
from recsys_tui.text import clean
from recsys_tui.ui.canvas import Bar
from recsys_tui.ui.card import RatingCard
from recsys_tui.ui.film_keys import Typed
from recsys_tui.ui.fitting import FittingScreen
from recsys_tui.ui.hints import Hints
from recsys_tui.ui.lists import RowList
from recsys_tui.ui.panes import Panes
from recsys_tui.ui.prompt import CommandMenu, Prompt
from recsys_tui.ui.transcript import Transcript

LONGEST_ECHO = 300


class ChatScreen(FittingScreen[None]):
    AUTO_FOCUS = "Prompt"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pageup", "turn(-1)", show=False),
        Binding("pagedown", "turn(1)", "read on", priority=True),
        Binding("escape", "type", show=False),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._header, self._hints, self._menu = Bar(id="header"), Hints(), CommandMenu("menu")
        self.transcript, self.panes = Transcript(), Panes(session)
        self.progress, self._card = Bar(id="progress"), RatingCard("card")
        history = History(session.profile.path)
        self.prompt = Prompt(
            self._menu, self._hints, history, lambda text: complete(text, session.library)
        )

    def compose(self) -> ComposeResult:
        yield self._header
        yield Container(self.transcript, self.panes, id="body")
        yield from (self.progress, self._menu, self._card, self.prompt, self._hints)

    def echo(self, text: str) -> list[Line]:
        shown = clean(text[:LONGEST_ECHO]) + "…" * (len(text) > LONGEST_ECHO)
        return [BLANK, line(accent("› "), strong(shown))]

    def write(self, reply: Reply, lead: list[Line]) -> None:
        lines = [each._replace(indent=each.indent + 2) for each in reply.lines]
        if lines or len(lead) > 1:
            self.transcript.say([*lead, *lines])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return (action, parameters) != ("turn", (1,)) or self.transcript.has_more

    def redraw(self) -> None:
        self._header.show(status(self._session))
        self.panes.redraw()
        self._hints.redraw()
        if self.prompt.history.path.stem != self._session.profile.name:
            self.prompt.history = History(self._session.profile.path)

    def deal(self, run: CardRun) -> None:
        self.add_class("dealing")
        self._card.start(run)
        self._card.focus()

    @on(RatingCard.Stopped)
    def stop_dealing(self) -> None:
        self.remove_class("dealing")
        self.set_focus(self.prompt)

    @on(Typed)
    def _go_on_typing(self, message: Typed) -> None:
        self.stop_dealing()
        self.prompt.insert_text_at_cursor(message.character)

    @on(RowList.Chosen)
    def _take_command(self, message: RowList.Chosen) -> None:
        if message.item is self._menu.item:
            message.stop()
            self.prompt.take(message.item)

    def fit(self, size: Size) -> None:
        super().fit(size)
        self._session.room = 5 if self.has_class("narrow") and not self.has_class("tall") else 10
        self.panes.fit(narrow=self.has_class("narrow"))

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self.redraw)  # at launch, the prompt does not wait for the picks

    def action_turn(self, pages: int) -> None:
        rows = pages * (self.transcript.size.height - 1)
        self.transcript.scroll_relative(y=rows, animate=False, immediate=True)
        self._hints.redraw()

    def action_type(self) -> None:
        if self.prompt.has_focus:
            raise SkipAction
        self.stop_dealing()
