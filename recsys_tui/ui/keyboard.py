"""Every key, handled whole before the next, and never mistaken for a film key if it was typing.

Textual queues a letter at its widget, while a bound key such as Backspace travels up to the app
and back, so in a burst the letters overtake it.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from textual import events
from textual.widgets import Input

from recsys_tui.chat.conversation import Checkpoint
from recsys_tui.ui.film_keys import FilmKeys
from recsys_tui.ui.main_screen import MainScreen

PAUSE_SECONDS = 1.5
"""Keys further apart than this are not one run."""
LONGEST_OPENING = 6
"""No sentence opens with more film keys than this, so a longer run was meant as keys."""
_MEANT_AS_KEYS = re.compile(r"[jk]*\dh|.*[jk]")
"""A rating with its half star, or keys that end by moving in a list."""


class Stroke(NamedTuple):
    """A key that acted on a film, and how things stood before it."""

    character: str
    checkpoint: Checkpoint
    transcript_length: int


class Keyboard:
    def __init__(
        self,
        screen: MainScreen,
        checkpoint: Callable[[], Checkpoint],
        take_back: Callable[[Checkpoint], None],
    ) -> None:
        self._screen, self._checkpoint, self._take_back = screen, checkpoint, take_back
        self._run: list[Stroke] = []
        self._last_key = 0.0

    def end_run(self) -> None:
        self._run = []

    async def handle(self, event: events.Key | events.Paste) -> None:
        screen = self._screen
        if event.time - self._last_key > PAUSE_SECONDS:
            self.end_run()
        self._last_key = event.time
        if isinstance(screen.focused, FilmKeys):
            screen.focused.cancel_pending()
        if isinstance(event, events.Paste):
            self.end_run()
            screen.focus_prompt()
            screen.prompt.paste(event.text)
            return

        bound = screen.active_bindings.get(event.key)
        if event.is_printable and event.character and not bound:
            self._type(event.character)
            return
        if self._ends_message(event.key, bound=bool(bound)):
            self._type("")
            bound = screen.active_bindings.get(event.key)
        if event.is_printable and event.character not in (None, "/"):
            lines = len(screen.transcript.lines)
            self._run.append(Stroke(event.character or "", self._checkpoint(), lines))
        else:
            self.end_run()
        if bound:
            await screen.app.run_action(bound.binding.action, bound.node)

    def _ends_message(self, key: str, *, bound: bool) -> bool:
        """Whether the run was typing after all: `2012` and Enter, or `sh` and Backspace."""
        keys = "".join(stroke.character for stroke in self._run)
        if key == "enter":
            is_word = 1 < len(keys) <= LONGEST_OPENING and not _MEANT_AS_KEYS.fullmatch(keys)
            return is_word and self._checkpoint().undo_step > self._run[0].checkpoint.undo_step
        return key == "backspace" and bool(keys) and not bound

    def _type(self, character: str) -> None:
        """Take back the keys that began this message, and give it all to the prompt."""
        screen, run = self._screen, self._run
        self.end_run()
        if len(run) > LONGEST_OPENING:
            letters = re.split(r"[^a-z]", "".join(stroke.character for stroke in run))[-1]
            run = run[len(run) - len(letters) :] if len(letters) <= LONGEST_OPENING else []
        if run:
            screen.transcript.truncate(run[0].transcript_length)
            self._take_back(run[0].checkpoint)
        if run or not isinstance(screen.focused, Input):
            screen.focus_prompt()
        box = screen.focused if isinstance(screen.focused, Input) else screen.prompt
        box.replace("".join(stroke.character for stroke in run) + character, *box.selection)
