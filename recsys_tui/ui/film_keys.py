"""The keys that work on a focused film, wherever it is."""

import time
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message

from recsys_tui.chat.commands import listed_commands
from recsys_tui.chat.intent import Intent, Mention, Stars
from recsys_tui.chat.reply import Subject
from recsys_tui.library import Film
from recsys_tui.profile import Entry
from recsys_tui.ui.canvas import Canvas, LineView
from recsys_tui.ui.lists import RowList

PAUSE_SECONDS = 1.5
IN_FOOTER = ("seen", "save", "decline", "why", "similar")
STAR_KEYS = [
    Binding("1", "rate(1)", "rate", key_display="1-5"),
    *(Binding(str(stars), f"rate({stars or 0.5})", show=False) for stars in (0, 2, 3, 4, 5)),
]


@dataclass
class Acted(Message):
    intent: Intent


@dataclass
class Typed(Message):
    """A key that does nothing here: the person seems to think that they are at the prompt."""

    character: str


class FilmKeys(Canvas):
    BINDINGS: ClassVar[list[BindingType]] = [
        *STAR_KEYS,
        *(
            Binding(each.key, f"command('{each.name}')", each.label, show=each.name in IN_FOOTER)
            for each in listed_commands()
            if each.on_film and each.key not in ("", "enter")
        ),
    ]

    takes_film_keys, _typing_until = True, 0.0
    just_rated: Film | Entry | None = None
    """A rated film leaves most lists, and the half star must still find it."""

    @property
    def subject(self) -> Subject | None:
        raise NotImplementedError

    def on_key(self, event: events.Key) -> None:
        """Once a sentence has begun, its other letters must not rate and mark films."""
        mid_sentence = time.monotonic() < self._typing_until
        stray = event.is_printable and event.key not in self.screen.active_bindings
        if stray or (mid_sentence and (event.is_printable or event.key == "enter")):
            event.stop()
            event.prevent_default()
            self._typing_until = time.monotonic() + PAUSE_SECONDS
            if event.is_printable and event.character:
                self.post_message(Typed(event.character))

    def on_focus(self) -> None:
        self._typing_until = 0

    def on_blur(self) -> None:
        self.just_rated = None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        on_film = self.takes_film_keys and isinstance(self.subject, Film | Entry)
        return on_film or action not in ("rate", "command")

    def action_rate(self, stars: float) -> None:
        self.action_command("rate", Stars(float(stars)))

    def action_command(self, name: str, stars: Stars | None = None) -> None:
        subject = self.just_rated if name == "half" and self.just_rated else self.subject
        if isinstance(subject, Film | Entry):
            self.just_rated = subject if name in ("rate", "half") else None
            self.send(Intent(name, (Mention.of(subject),), stars, by_key=True))

    def send(self, intent: Intent) -> None:
        self.post_message(Acted(intent))


class FilmList(FilmKeys, RowList, can_focus=True):
    @property
    def subject(self) -> Subject | None:
        subject: Subject | None = self.item
        return subject

    def move_to(self, index: int) -> None:
        if index != self.cursor:
            self.just_rated = None
        super().move_to(index)


class FilmView(FilmKeys, LineView, can_focus=True):
    """Lines about a film, or about nothing in particular."""

    film: Film | None = None

    @property
    def subject(self) -> Film | None:
        return self.film
