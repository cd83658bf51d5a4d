"""The rating card, which stands in for the prompt during a run."""

from dataclasses import dataclass
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.message import Message

from recsys_tui.chat.cards import CardRun
from recsys_tui.chat.describe import films
from recsys_tui.chat.intent import Intent
from recsys_tui.chat.lines import dim, line
from recsys_tui.chat.reply import Reply, said
from recsys_tui.text import counted, listed
from recsys_tui.ui.film_keys import STAR_KEYS, FilmView

ANSWERS = ("rate", "seen", "save", "decline")


class RatingCard(FilmView, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        *STAR_KEYS,
        Binding("h", "command('half')", "+½"),
        Binding("n", "not_seen", "not seen"),
        Binding("w", "command('save')", "watchlist"),
        Binding("b", "back", "back"),
        Binding("s", "command('seen')", "seen, no stars"),
        Binding("x", "command('decline')", "not for me"),
        Binding("escape", "stop", "stop"),
        Binding("right", "not_seen", show=False),
        Binding("left,backspace", "back", show=False),
    ]
    run: CardRun

    @dataclass
    class Answered(Message):
        reply: Reply

    class Stopped(Answered):
        pass

    def start(self, run: CardRun) -> None:
        self.run, self.just_rated = run, None
        self._turn(Reply())

    def send(self, intent: Intent) -> None:
        if intent.command in ANSWERS:
            self._turn(self.run.answer(intent))
        else:
            super().send(intent)

    def action_not_seen(self) -> None:
        self.just_rated = None
        self._turn(self.run.answer(None))

    def action_back(self) -> None:
        self.just_rated = None
        self._turn(self.run.back())

    def action_stop(self) -> None:
        self.post_message(self.Stopped(said(f"You rated {counted(self.run.rated, 'film')}.")))

    def _turn(self, reply: Reply) -> None:
        self.post_message(self.Answered(reply))
        if not (film := self.run.film):
            self.action_stop()
            return
        self.film, self.border_title = (
            film,
            f"Card {len(self.run.answered) + 1} · Have you seen it?",
        )
        about = " · ".join(filter(None, [listed(film.leads[:2]), ", ".join(film.genres[:3])]))
        self.show([films.headline(film), line(dim(about)), line(film.premise)])
