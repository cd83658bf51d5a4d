"""The keys that work on a film that the person has moved to, wherever it is."""

from functools import partial
from typing import ClassVar, Protocol

from textual.binding import Binding, BindingType
from textual.message import Message
from textual.timer import Timer

from recsys_tui.catalog import Film
from recsys_tui.chat.commands.table import COMMANDS, LISTED
from recsys_tui.chat.reply import Row
from recsys_tui.nlu.intent import Intent, Mention, Stars
from recsys_tui.profile import Entry
from recsys_tui.stars import LOWEST
from recsys_tui.ui.canvas import Canvas, LineView
from recsys_tui.ui.row_list import RowList

HOLD_SECONDS = 0.8
STAR_KEYS = [
    Binding("1", "rate(1)", "rate", key_display="1-5"),
    *(Binding(str(stars), f"rate({stars or LOWEST})", show=False) for stars in (0, 2, 3, 4, 5)),
]


class Act(Protocol):
    def __call__(self, *intents: Intent) -> None: ...


class FilmKeys(Canvas):
    BINDINGS: ClassVar[list[BindingType]] = [
        *STAR_KEYS,
        *(
            Binding(each.key, f"command('{each.name}')", each.footer, show=bool(each.footer))
            for each in LISTED
            if each.on_film and each.key not in ("", "enter")
        ),
    ]
    act: Act
    just_rated: Film | Entry | None = None
    """A rated film leaves most lists, and the half star must still find it."""
    _pending: Timer | None = None

    class Retargeted(Message):
        pass

    @property
    def target(self) -> Film | Entry | None:
        raise NotImplementedError

    def on_blur(self) -> None:
        self.just_rated = None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.target is not None or action not in ("rate", "command")

    def action_rate(self, stars: float) -> None:
        self._send("rate", self.target, Stars(float(stars)))

    def action_command(self, name: str) -> None:
        command = COMMANDS[name]
        if command.waits:
            self._pending = self.set_timer(HOLD_SECONDS, partial(self._send, name, self.target))
        else:
            self._send(name, (self.just_rated if command.amends_rating else None) or self.target)

    def cancel_pending(self) -> None:
        if self._pending:
            self._pending.stop()

    def send(self, intent: Intent) -> None:
        self.act(intent)

    def _send(self, name: str, film: Film | Entry | None, stars: Stars | None = None) -> None:
        if film:
            self.just_rated = film if stars or COMMANDS[name].amends_rating else None
            self.send(Intent(name, (Mention.of(film),), stars, by_key=True))


class FilmList(FilmKeys, RowList[Row], can_focus=True):
    takes_film_keys = True

    def __init__(self, id: str, act: Act) -> None:
        super().__init__(id)
        self.act, self.choose = act, lambda row: act(row.intent)

    @property
    def target(self) -> Film | Entry | None:
        subject = self.item.subject if self.item and self.takes_film_keys else None
        return subject if isinstance(subject, Film | Entry) else None

    def move_to(self, index: int) -> None:
        if index != self.cursor:
            self.just_rated = None
        super().move_to(index)
        if self.has_focus:
            self.post_message(self.Retargeted())


class FilmView(FilmKeys, LineView, can_focus=True):
    """Lines about a film, or about nothing in particular."""

    film: Film | None = None

    def __init__(self, id: str, act: Act) -> None:
        super().__init__(id)
        self.act = act

    @property
    def target(self) -> Film | None:
        return self.film
