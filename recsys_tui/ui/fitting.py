"""A screen that follows the terminal's size."""

from typing import TypeVar

from textual import events
from textual.geometry import Size
from textual.screen import Screen

WIDE, LOW, TALL = 100, 16, 32
Result = TypeVar("Result")


class FittingScreen(Screen[Result]):
    """Textual's breakpoints apply only after a first layout, which flashes and costs a frame."""

    def on_compose(self) -> None:
        self.fit(self.app.size)

    def on_resize(self, event: events.Resize) -> None:
        self.fit(event.size)

    def fit(self, size: Size) -> None:
        width = "wide" if size.width >= WIDE else "narrow"
        height = "tall" if size.height >= TALL else "low" if size.height >= LOW else "tiny"
        names = ("wide", "narrow", "tall", "low", "tiny")
        self.update_classes({name: name in (width, height) for name in names})
