"""The footer: the keys that work just now, as many as fit."""

from textual import events
from textual.binding import Binding

from recsys_tui.chat.lines import Line, Span, accent, dim
from recsys_tui.ui.canvas import Bar
from recsys_tui.ui.layout import width_of

ALWAYS_LAST = ("escape", "f1", "ctrl+c")
"""Help and the ways out keep their places when other keys must go."""


class Hints(Bar):
    _shown: tuple[Binding, ...] = ()
    _instead: Line | None = None

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.redraw())

    def on_resize(self) -> None:
        self.redraw()

    def offer(self, line: Line | None) -> None:
        """Show something more useful than the keys, or with None go back to them."""
        if line != self._instead:
            self._instead = line
            self.redraw()

    def redraw(self) -> None:
        if self._instead:
            self._shown = ()
            self.show(self._instead)
            return
        active = self.screen.active_bindings.values()
        bindings = [each.binding for each in active if each.binding.show]
        last = [each for key in ALWAYS_LAST for each in bindings if each.key == key]
        first = [each for each in bindings if each not in last]
        while first and sum(map(self._width, first + last)) > self.row_width + 2:
            first.pop()
        self._shown = (*first, *last)
        self.show(Line(tuple(span for each in self._shown for span in self._hint(each))))

    def on_click(self, event: events.Click) -> None:
        edge = self.gutter.left
        for binding in self._shown:
            edge += self._width(binding)
            if event.x < edge:
                if not binding.key.isdigit():  # "1-5" is no single rating
                    self.app.simulate_key(binding.key)
                return

    def _hint(self, binding: Binding) -> tuple[Span, Span]:
        return accent(self.app.get_key_display(binding)), dim(f" {binding.description}  ")

    def _width(self, binding: Binding) -> int:
        return width_of(self._hint(binding))
