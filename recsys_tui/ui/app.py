"""Wires the screens to the conversation."""

import gc
import os
from collections.abc import Iterable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, ClassVar

from textual import on
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen

from recsys_tui.chat.cards import CardRun
from recsys_tui.chat.commands import Command, listed_commands
from recsys_tui.chat.conversation import Conversation
from recsys_tui.chat.intent import Intent
from recsys_tui.chat.lines import BLANK, Line, dim, line
from recsys_tui.chat.reply import Reply, failure
from recsys_tui.chat.settings import setting
from recsys_tui.ui import jobs
from recsys_tui.ui.card import RatingCard
from recsys_tui.ui.chat_screen import ChatScreen
from recsys_tui.ui.file_picker import FilePicker
from recsys_tui.ui.film_keys import Acted, FilmKeys
from recsys_tui.ui.lists import RowList
from recsys_tui.ui.looks import LOOKS
from recsys_tui.ui.page_screen import PageScreen
from recsys_tui.ui.prompt import Prompt

IN_FOOTER = ("cards", "undo", "taste", "neighbours", "ratings", "watchlist", "help")
WARM_UP_SECONDS = 0.15
FOLLOW_SECONDS = 1
"""How often to look for changes that another copy has made."""


class PickerApp(App[None], inherit_bindings=False):
    TITLE = "recsys-tui"
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            Binding(
                each.key,
                f"command('{each.name}')",
                each.label,
                each.name in IN_FOOTER,
                priority=True,
            )
            for each in sorted(listed_commands(), key=lambda each: each.name != "cards")
            if each.key and not each.on_film
        ),
        Binding("escape", "stop_job", show=False),
        Binding("ctrl+c", "quit", "quit", priority=True),
        Binding("ctrl+d", "quit", show=False, priority=True),
    ]

    def __init__(self, conversation: Conversation, greeting: Reply) -> None:
        self._colourless = bool(os.environ.get("NO_COLOR"))
        super().__init__(ansi_color=self._colourless or None)  # or NO_COLOR paints black on black
        self.conversation, self.session, self._greeting = (
            conversation,
            conversation.session,
            greeting,
        )
        self.chat = ChatScreen(self.session)
        self._job: jobs.Job | None = None
        self._trouble: list[Line] = []
        for look in LOOKS.values():
            if look.theme:
                self.register_theme(look.theme)
        self._dress()

    def get_default_screen(self) -> ChatScreen:
        return self.chat

    def on_mount(self) -> None:
        self.chat.write(self._greeting, lead=[])
        self.set_interval(FOLLOW_SECONDS, self._follow_profile)
        self.set_timer(WARM_UP_SECONDS, self._warm_up)

    def _warm_up(self) -> None:
        """While the person is still reading, do what their first message would wait for."""
        self.conversation.read("a misspelt titel 5")
        import_module("filelock")
        # Collections were rare during the launch. Now they can be frequent, and short.
        gc.freeze()
        gc.set_threshold(5000)

    def on_unmount(self) -> None:
        self.action_stop_job()

    def present(self, reply: Reply, lead: list[Line] | None = None) -> None:
        """The one way that anything reaches the screen."""
        if reply.job and self._job:
            reply = failure("Something is already running. Wait for it, or press Esc to stop it.")
        page = PageScreen(self.session, reply.page) if reply.page else None
        if page and lead:  # or the conversation would show a message with no answer
            reply = Reply([line(dim(page.page.title))]) + reply
        self.chat.write(reply, [BLANK] if lead is None else lead)
        if reply.questions or reply.shows_picks or reply.effect:
            self._close_pages()
        if isinstance(self.screen, PageScreen):
            self.screen.write(reply)
        if isinstance(self.screen, PageScreen | ChatScreen):
            self.screen.redraw()
        self._dress()

        if page:
            self.push_screen(page)
        if reply.job:
            self._job = jobs.Job(reply.job, self)
            self.run_worker(self._job.run, thread=True)
        match reply.effect:
            case "cards":
                self.chat.deal(CardRun(self.conversation))
            case "choose file":
                self.push_screen(FilePicker(), self._import)
            case "quit":
                self.exit()

    def act(self, intent: Intent) -> None:
        self.present(self.conversation.act(intent))

    @on(Prompt.Sent)
    def _say(self, message: Prompt.Sent) -> None:
        self.present(self.conversation.say(message.text), self.chat.echo(message.text))
        self.call_after_refresh(self.chat.prompt.history.add, message.text)

    @on(Acted)
    def _act(self, message: Acted) -> None:
        intent = message.intent
        # A page has one line for replies, too little for a why; the film's card has it in full.
        on_page = intent.command == "why" and isinstance(self.screen, PageScreen)
        self.act(Intent("card", intent.mentions) if on_page else intent)

    @on(RatingCard.Answered)
    @on(RatingCard.Stopped)
    def _answer(self, message: RatingCard.Answered) -> None:
        self.present(message.reply)

    @on(RowList.Chosen)
    def _open(self, message: RowList.Chosen) -> None:
        if isinstance(self.screen, PageScreen) and (choose := self.screen.page.choose):
            self.pop_screen()
            self.present(self.conversation.attempt(partial(choose, message.item)))
        else:
            self.act(Intent.opening(message.item))

    @on(jobs.Progressed)
    def _show_progress(self, message: jobs.Progressed) -> None:
        self.chat.progress.display = True
        self.chat.progress.show(message.line)

    @on(jobs.Finished)
    def _finish(self, message: jobs.Finished) -> None:
        self._job, self.chat.progress.display, library = None, False, self.session.library
        reply = self.conversation.attempt(message.then)
        if (
            self.session.library is not library
        ):  # pages, cards and questions hold the old one's films
            self._close_pages()
            self.chat.stop_dealing()
            reply = self.conversation.abandon() + reply
        self.present(reply)

    def action_command(self, name: str) -> None:
        self.act(Intent(name))

    def action_stop_job(self) -> None:
        if self._job:
            self._job.stop()

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """The palette: every command, with those about a film acting on the focused one."""
        keys = screen.focused if isinstance(screen.focused, FilmKeys) else None
        for each in listed_commands():
            if keys and each.on_film and each.key and keys.check_action("command", ()):
                yield SystemCommand(each.name, each.help, partial(keys.action_command, each.name))
            else:
                yield SystemCommand(each.name, each.help, partial(self._start, each))

    def _start(self, command: Command) -> None:
        self._close_pages()
        self.chat.stop_dealing()
        self.chat.prompt.take(command)

    def _import(self, path: Path | None) -> None:
        if path:
            self.act(Intent("import", text=path.as_uri()))

    def _follow_profile(self) -> None:
        revision = self.session.profile.revision
        reply = self.conversation.attempt(Reply)
        if reply.lines != self._trouble or revision != self.session.profile.revision:
            self._trouble = reply.lines  # a lasting fault is reported once, not every second
            self.present(reply)

    def _close_pages(self) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def _dress(self) -> None:
        chosen = setting(self.session.profile, "theme")
        self.theme = "ansi-dark" if self._colourless else f"picker-{chosen}"
