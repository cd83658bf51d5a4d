"""Where messages are typed: history, title completion and the command list."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.actions import SkipAction
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message
from textual.reactive import reactive
from textual.widgets import Input

from recsys_tui.chat.commands import Command, matching_commands
from recsys_tui.chat.completion import Completion
from recsys_tui.chat.conversation import LONGEST_MESSAGE
from recsys_tui.chat.lines import Line, accent, dim, line, named
from recsys_tui.profile.history import History
from recsys_tui.text import clean
from recsys_tui.ui.hints import Hints
from recsys_tui.ui.lists import RowList

INVITATION = "rate a film, ask for one, or type /"


class CommandMenu(RowList, can_focus=False):
    shows_cursor = True

    def offer(self, commands: list[Command]) -> None:
        self.display, self.cursor = bool(commands), 0
        self.show(commands, self._row)

    @staticmethod
    def _row(command: Command) -> list[Line]:
        name = f"/{command.name} "
        return [line(accent(name), dim(command.hint.ljust(22 - len(name))), command.help)]


class Prompt(Input):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "complete", "picks"),
        Binding("up", "walk(-1)", show=False),
        Binding("down", "walk(1)", show=False),
        Binding("escape", "clear", show=False),
    ]

    # Input's own asks for a new layout of the whole screen at every key, which triples its cost.
    virtual_size = reactive(Size(0, 0))

    @dataclass
    class Sent(Message):
        text: str

    def __init__(
        self,
        menu: CommandMenu,
        hints: Hints,
        history: History,
        complete: Callable[[str], list[Completion]],
    ) -> None:
        super().__init__(placeholder=INVITATION, select_on_focus=False)
        self.cursor_blink = False  # a blink would repaint an idle screen twice a second
        self.history, self._menu, self._complete = history, menu, complete
        self._hints = hints  # told directly, so that a key and its suggestions share one frame
        self._completions: list[Completion] = []
        self._filled = ""
        """The last text that was put here for the person, not typed by them."""

    def fill(self, text: str) -> None:
        self._filled = self.value = text
        self.cursor_position = len(text)

    def watch_value(self, text: str) -> None:
        if text != self._filled or not text:
            naming_command = text.startswith("/") and " " not in text
            if naming_command or self._menu.display:
                self._menu.offer(matching_commands(text[1:]) if naming_command else [])
            self._suggest([] if naming_command else self._complete(text))

    def on_focus(self) -> None:
        self.placeholder = INVITATION

    def on_blur(self) -> None:
        if self.app.app_focus:
            self.placeholder = "keys now act on the highlighted row; Esc to type"

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()  # Input would keep the first line alone
        event.stop()
        lines = map(clean, event.text[: 2 * LONGEST_MESSAGE].splitlines())
        # A paste that is too long stays too long, so it is refused whole and not half obeyed.
        text = "; ".join(filter(None, lines))
        too_long = len(event.text) > LONGEST_MESSAGE
        self.replace(text.ljust(LONGEST_MESSAGE + 1, "…") if too_long else text, *self.selection)

    def take(self, command: Command) -> None:
        self._menu.offer([])
        self.fill(f"/{command.name} ")
        self._hints.offer(line(dim(f"{command.hint}: {command.help}")))
        if not command.needs_words:
            self.call_next(self.action_submit)

    async def action_submit(self) -> None:
        if self._menu.display:
            self.take(self._menu.item)
        elif text := self.value.strip():
            self.fill("")
            self.post_message(self.Sent(text))

    def action_complete(self) -> None:
        if self._menu.display:
            self.fill(f"/{self._menu.item.name} ")
            self._menu.offer([])
        elif self._completions:
            first, *rest = self._completions
            self.fill(first.text)
            self._suggest([*rest, first] if rest else [])
        else:
            self.screen.focus_next()

    def action_walk(self, step: int) -> None:
        if self._menu.display:
            self._menu.action_move(step)
        else:
            self._suggest([])
            self.fill(self.history.walk(step, self.value))

    def action_clear(self) -> None:
        if not self.value:
            raise SkipAction
        self.fill("")

    def _suggest(self, completions: list[Completion]) -> None:
        self._completions = completions
        titles = [part for each in completions for part in (dim(" · "), named(each.film))][1:]
        self._hints.offer(line(accent("tab "), *titles) if titles else None)
