"""The rating card, which stands in for the prompt during a run."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from recsys_tui.chat.commands.table import COMMANDS
from recsys_tui.chat.reply import Card
from recsys_tui.nlu.intent import Intent
from recsys_tui.ui.film_keys import STAR_KEYS, FilmView


class RatingCard(FilmView, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        *STAR_KEYS,
        Binding("h", "command('half')", "+½"),
        Binding("n", "not_seen", "not seen"),
        Binding("w", "command('save')", "watchlist"),
        Binding("b", "back", "back"),
        Binding("s", "command('seen')", "seen, no stars"),
        Binding("x", "command('decline')", "not for me"),
        Binding("escape", "screen.escape", "stop"),
        Binding("right", "not_seen", show=False),
        Binding("left,backspace", "back", show=False),
    ]

    def deal(self, card: Card | None) -> None:
        self.display, self.film = bool(card), card.film if card else None
        if card:
            self.border_title = card.title
            self.show(card.lines)

    def send(self, intent: Intent) -> None:
        if COMMANDS[intent.command].amends_rating:
            self.act(intent)
        else:
            self.act(Intent("answer-card"), intent, Intent("next-card"))

    def action_not_seen(self) -> None:
        self.just_rated = None
        self.act(Intent("answer-card"), Intent("next-card"))

    def action_back(self) -> None:
        self.just_rated = None
        self.act(Intent("previous-card"))
