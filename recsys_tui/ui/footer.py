"""The footer: the keys that work just now, as many as fit."""

from collections.abc import Sequence
from itertools import accumulate

from textual import events
from textual.binding import Binding

from recsys_tui.chat.lines import Line, Span, accent, dim, spans
from recsys_tui.ui.canvas import Bar
from recsys_tui.ui.wrap import width_of

GAP, MARGINS = 2, 2
ALWAYS_FIRST = ("right", "enter")
ALWAYS_LAST = ("escape", "f1", "ctrl+c")
"""Help and the ways out keep their places when other keys must go."""


class Footer(Bar):
    _shown: Sequence[Sequence[Binding]] = ()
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
        self._shown = () if self._instead else self._arranged()
        lines = [Line(spans(*map(self._hint, row))[:-1]) for row in self._shown]
        lines = [self._instead] if self._instead else lines
        self.styles.height = len(lines)
        self.show(*lines)

    def on_click(self, event: events.Click) -> None:
        edge = self.gutter.left
        for binding in self._shown[event.y] if event.y < len(self._shown) else ():
            edge += self._width(binding)
            if event.x < edge:
                if not binding.key.isdigit():  # "1-5" is no single rating
                    self.app.simulate_key(binding.key)
                return

    def _arranged(self) -> list[list[Binding]]:
        """The keys for what has the focus may take a second row. The rest fill what is left."""
        active = [each for each in self.screen.active_bindings.values() if each.binding.show]
        # A page's own keys come first, then the focused widget's, then those that work anywhere.
        active.sort(
            key=lambda each: (
                each.node is not self.screen,
                each.node is self.app,
                each.binding.key not in ALWAYS_FIRST,
            )
        )
        by_key = {each.binding.key: each for each in active}
        last = [by_key.pop(key).binding for key in ALWAYS_LAST if key in by_key][:2]
        keys = [each.binding for each in by_key.values()]
        local = [each.binding for each in by_key.values() if each.node is not self.app]
        if self._fitting(local, last) == local or self.screen.has_class("tiny"):
            return [self._fitting(keys, last) + last]
        first = self._fitting(keys, [])
        return [first, self._fitting(keys[len(first) :], last) + last]

    def _fitting(self, keys: list[Binding], beside: list[Binding]) -> list[Binding]:
        room = self.app.size.width - MARGINS + GAP - sum(map(self._width, beside))
        return keys[: sum(edge <= room for edge in accumulate(map(self._width, keys)))]

    def _hint(self, binding: Binding) -> tuple[Span, ...]:
        key = self.app.get_key_display(binding)
        return accent(key), dim(f" {binding.description}"), Span(" " * GAP)

    def _width(self, binding: Binding) -> int:
        return width_of(self._hint(binding))
