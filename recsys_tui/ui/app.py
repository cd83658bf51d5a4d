"""Wires the screen to the conversation: what the person does goes in, and each reply is drawn."""

import os
from collections.abc import Iterable
from functools import partial
from typing import Any, ClassVar

from textual import events, on
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Input

from recsys_tui.chat.command import Command
from recsys_tui.chat.commands.table import LISTED
from recsys_tui.chat.conversation import Checkpoint, Conversation
from recsys_tui.chat.lines import problem
from recsys_tui.chat.reply import Reply
from recsys_tui.nlu.intent import Intent
from recsys_tui.ui import job_runner, terminal
from recsys_tui.ui.film_keys import FilmKeys
from recsys_tui.ui.keyboard import Keyboard
from recsys_tui.ui.main_screen import MainScreen
from recsys_tui.ui.theme import PALETTES
from recsys_tui.ui.warm_up import warm_up

WARM_UP_SECONDS = 0.15
FOLLOW_SECONDS = 1
"""How often to look for changes that another copy has made."""
BUSY = problem("Something is already running. Wait for it, or press Esc to stop it.")


class PickerApp(App[None], inherit_bindings=False):
    TITLE = "recsys-tui"
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            Binding(c.key, f"command('{c.name}')", c.footer, bool(c.footer), priority=True)
            for c in sorted(LISTED, key=lambda command: not command.needs)
            if c.key and not c.on_film
        ),
        Binding("ctrl+c", "quit", "quit", priority=True),
        Binding("ctrl+d", "quit_if_empty", show=False, priority=True),
    ]

    def __init__(self, conversation: Conversation, greeting: Reply) -> None:
        self._colourless = bool(os.environ.get("NO_COLOR"))
        super().__init__(ansi_color=self._colourless or None)  # or NO_COLOR paints black on black
        self.conversation, self._greeting = conversation, greeting
        self.main = MainScreen(conversation, self.say, self.act, self.stop_job, self._open)
        self._keyboard = Keyboard(self.main, conversation.checkpoint, self._take_back)
        self._job: job_runner.JobRunner | None = None
        for palette in PALETTES.values():
            if palette.theme:
                self.register_theme(palette.theme)
        # Assigning `theme` would parse the stylesheet and paint the first frame a second time.
        self.set_reactive(App.theme, self._chosen_theme)
        self.stylesheet.set_variables(self.get_css_variables())

    def get_default_screen(self) -> MainScreen:
        return self.main

    def on_mount(self) -> None:
        self.set_interval(FOLLOW_SECONDS, self._follow_profile)
        if not self.is_headless:
            terminal.exit_with_terminal(self)

    def on_unmount(self) -> None:
        self.stop_job()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and self.screen is self.main:
            self.app_focus = True
            await self._keyboard.handle(event)
        else:
            if isinstance(event, events.MouseDown):
                self._keyboard.end_run()
            await super().on_event(event)

    def say(self, text: str) -> None:
        self._present(self.conversation.say(text), typed=text)

    def act(self, *intents: Intent) -> None:
        """For a key or a click on a row."""
        self._present(self.conversation.act(*intents), from_row=True)

    def stop_job(self) -> None:
        if self._job:
            self._job.stop()

    def action_command(self, name: str) -> None:
        self._present(self.conversation.act(Intent(name, by_key=True)))

    def action_quit_if_empty(self) -> None:
        self.exit()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        typing = isinstance(self.focused, Input) and bool(self.focused.value)
        return not (action == "quit_if_empty" and typing)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """The palette: every command, with those about a film acting on the focused one."""
        keys = screen.focused if isinstance(screen.focused, FilmKeys) else None
        for each in LISTED:
            if keys and keys.target and each.on_film and each.key:
                yield SystemCommand(each.name, each.help, partial(keys.action_command, each.name))
            else:
                yield SystemCommand(each.name, each.help, partial(self._start, each))

    @on(job_runner.Progressed)
    def _show_progress(self, message: job_runner.Progressed) -> None:
        self.main.show_progress(message.line)

    @on(job_runner.Finished)
    def _finish(self, message: job_runner.Finished) -> None:
        self._job = None
        self.main.show_progress(None)
        self._present(self.conversation.finish(message.result))

    def _open(self) -> None:
        """Before the screen's first layout, so that its first frame has the picks."""
        self.main.transcript.add(self._greeting.lines, lead=[])
        self._follow_profile()
        self.set_timer(WARM_UP_SECONDS, self._warm_up)

    def _present(self, reply: Reply, typed: str = "", *, from_row: bool = False) -> None:
        """The one way that a reply reaches the screen."""
        self.main.show(reply, [BUSY] if reply.job and self._job else [], typed, from_row=from_row)
        self.theme = self._chosen_theme
        if reply.job and not self._job:
            self._job = job_runner.JobRunner(reply.job, self)
            self.run_worker(self._job.run, thread=True)
        if reply.quits:
            self.exit()

    def _take_back(self, checkpoint: Checkpoint) -> None:
        self._present(self.conversation.take_back(checkpoint))

    def _start(self, command: Command) -> None:
        self.main.focus_prompt()
        self.main.prompt.take(command)

    def _follow_profile(self) -> None:
        if reply := self.conversation.refresh():
            self._present(reply)

    def _warm_up(self) -> None:
        warm_up(self.conversation.person.library)

    @property
    def _chosen_theme(self) -> str:
        chosen = self.conversation.person.setting("theme")
        return "ansi-dark" if self._colourless else f"picker-{chosen}"
