"""Where messages are typed: history, title completion and the command list."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Size
from textual.reactive import reactive
from textual.widgets import Input

from recsys_tui.chat.command import Command, matching
from recsys_tui.chat.commands.table import LISTED
from recsys_tui.chat.completion import Completion
from recsys_tui.chat.lines import Line, accent, dim, line, named
from recsys_tui.chat.reading import LONGEST_MESSAGE
from recsys_tui.profile.typed_messages import TypedMessages
from recsys_tui.text import clean
from recsys_tui.ui.footer import Footer
from recsys_tui.ui.row_list import RowList

INVITATION = "rate a film, ask for one, or type /"


class CommandMenu(RowList[Command], can_focus=False):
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
        Binding("tab", "complete", "films"),
        Binding("ctrl+j", "submit", show=False),  # Enter, if it was pressed during the launch
        Binding("up", "walk(-1)", show=False),
        Binding("down", "walk(1)", show=False),
    ]

    # Input's own asks for a new layout of the whole screen at every key, which triples its cost.
    virtual_size = reactive(Size(0, 0))

    def __init__(
        self,
        menu: CommandMenu,
        footer: Footer,
        history: TypedMessages,
        say: Callable[[str], None],
        complete: Callable[[str], list[Completion]],
    ) -> None:
        super().__init__(placeholder=INVITATION, select_on_focus=False)
        self.cursor_blink = False  # a blink would repaint an idle screen twice a second
        self.walks_history = True
        """Off on a page, where the arrows move to its list."""
        self.history, self._menu, self._complete = history, menu, complete
        self._say = say
        self._footer = footer  # told directly, so that a key and its suggestions share one frame
        self._completions: list[Completion] = []
        self._filled = ""
        """The last text that was put here for the person, not typed by them."""

    def announce(self, notice: str, *, boxed: bool) -> None:
        """On the border or, where the prompt has none, in place of the invitation."""
        self.border_title = Content(notice) if notice else ""
        self.placeholder = notice if notice and not boxed else INVITATION

    def fill(self, text: str) -> None:
        self._filled = self.value = text
        self.cursor_position = len(text)

    def watch_value(self, text: str) -> None:
        if text != self._filled or not text:
            naming_command = text.startswith("/") and " " not in text
            if naming_command or self._menu.display:
                self._menu.offer(matching(LISTED, text[1:]) if naming_command else [])
            self._suggest([] if naming_command else self._complete(text))

    def paste(self, pasted: str) -> None:
        """Input's own would keep the first line alone."""
        lines = map(clean, pasted[: 2 * LONGEST_MESSAGE].splitlines())
        # A paste that is too long stays too long, so it is refused whole and not half obeyed.
        text = "; ".join(filter(None, lines))
        too_long = len(pasted) > LONGEST_MESSAGE
        self.replace(text.ljust(LONGEST_MESSAGE + 1, "…") if too_long else text, *self.selection)

    def take(self, command: Command) -> None:
        self._menu.offer([])
        self.fill(f"/{command.name} ")
        self._footer.offer(line(dim(f"{command.hint}: {command.help}")))
        if not command.needs_words:
            self.send()

    async def action_submit(self) -> None:
        self.send()

    def send(self) -> None:
        if self._menu.display:
            self.take(self._menu.items[self._menu.cursor])
        elif text := self.value.strip():
            self.fill("")
            self.history.add(text)
            self._say(text)

    def action_complete(self) -> None:
        if self._menu.display:
            self.fill(f"/{self._menu.items[self._menu.cursor].name} ")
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

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "walk" or self.walks_history or self._menu.display

    def _suggest(self, completions: list[Completion]) -> None:
        self._completions = completions
        titles = [part for each in completions for part in (dim(" · "), named(each.film))][1:]
        self._footer.offer(line(accent("tab "), *titles) if titles else None)
