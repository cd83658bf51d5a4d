"""The footer: the keys that work just now, as many as fit."""

from textual import events
from textual.binding import Binding

from recsys_tui.chat.lines import Line, Span, accent, dim
from recsys_tui.ui.canvas import Bar
from recsys_tui.ui.wrap import width_of

GAP = 2
ALWAYS_LAST = ("escape", "f1", "ctrl+c")
"""Help and the ways out keep their places when other keys must go."""


class Footer(Bar):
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
        active = [each for each in self.screen.active_bindings.values() if each.binding.show]
        # A page's own keys come first, then the focused widget's, then those that work anywhere.
        active.sort(key=lambda each: (each.node is not self.screen, each.node is self.app))
        by_key = {each.binding.key: each.binding for each in active}
        last = [by_key.pop(key) for key in ALWAYS_LAST if key in by_key][:2]
        first = list(by_key.values())
        while first and sum(map(self._width, first + last)) > self.size.width + GAP:
            first.pop()
        self._shown = (*first, *last)
        self.show(Line(tuple(span for each in self._shown for span in self._hint(each))[:-1]))

    def on_click(self, event: events.Click) -> None:
        edge = self.gutter.left
        for binding in self._shown:
            edge += self._width(binding)
            if event.x < edge:
                if not binding.key.isdigit():  # "1-5" is no single rating
                    self.app.simulate_key(binding.key)
                return

    def _hint(self, binding: Binding) -> tuple[Span, ...]:
        key = self.app.get_key_display(binding)
        return accent(key), dim(f" {binding.description}"), Span(" " * GAP)

    def _width(self, binding: Binding) -> int:
        return width_of(self._hint(binding))
