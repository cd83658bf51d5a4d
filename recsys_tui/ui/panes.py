"""The live panes: picks, taste and closest viewers, each showing how it has just moved."""

from collections.abc import Hashable, Sequence

from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalGroup

from recsys_tui.chat.describe import charts
from recsys_tui.chat.describe.rows import picks_title, row, until_personal
from recsys_tui.chat.intent import Intent
from recsys_tui.chat.lines import Line, Span, accent, dim, expected, line, spans, strong
from recsys_tui.chat.request import label
from recsys_tui.chat.session import Session
from recsys_tui.library import Film
from recsys_tui.taste import Neighbour, Pick
from recsys_tui.ui.canvas import Bar, LineView
from recsys_tui.ui.film_keys import Acted, FilmList
from recsys_tui.ui.layout import width_of

VIEWERS = 3


class Moves:
    """Remembers a list's order, to mark how far each item has come."""

    def __init__(self) -> None:
        self._before: Sequence[Hashable] = ()
        self._now: Sequence[Hashable] = ()

    def update(self, order: Sequence[Hashable], *, comparable: bool = True) -> None:
        self._before, self._now = self._now if comparable and self._now else order, order

    def mark(self, item: Hashable) -> Span:
        if item not in self._before:
            return Span(" new", "accent")
        climb = self._before.index(item) - self._now.index(item)
        arrow = f"{'↑' if climb > 0 else '↓'}{abs(climb)}" if climb else ""
        return Span(arrow.rjust(4), "good" if climb > 0 else "dim")


class Chips(LineView):
    """The active filters. A click removes one."""

    def on_click(self, event: events.Click) -> None:
        if (at := event.get_content_offset(self)) and at.y < len(self.rows):
            row = self.rows[at.y]
            for index, span in enumerate(row):
                if span.style == "accent" and at.x < width_of(row[: index + 1]) + 2:
                    self.post_message(
                        Acted(Intent("unfilter", text=span.text.replace("\xa0", " ")))
                    )
                    return


class Panes(VerticalGroup):
    """Beside the conversation or, on a narrow screen, a strip at its foot."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.picks, self._viewers = FilmList("picks"), FilmList("viewers")
        self._chips, self._taste, self._digest = Chips("chips"), LineView("taste"), Bar(id="digest")
        self._box = VerticalGroup(self._chips, self.picks, id="picks-box")
        self._pick_moves, self._viewer_moves = Moves(), Moves()
        self._drawn: list[Pick] = []
        self._request, self._saved = session.request, set[Film]()
        self._narrow = True

    def compose(self) -> ComposeResult:
        self._taste.border_title, self._viewers.border_title = "Your taste", "Closest viewers"
        self._viewers.empty = "They appear as you rate."
        yield from (self._box, self._taste, self._viewers, self._digest)

    def fit(self, *, narrow: bool) -> None:
        if narrow != self._narrow:
            self._narrow, self.picks.item_height = narrow, 1 if narrow else 2
            self.picks.show(self.picks.items, self._pick)

    def redraw(self) -> None:
        session = self._session
        if session.picks is self._drawn:
            return
        session.number_picks()
        self._pick_moves.update(session.numbered, comparable=self._request == session.request)
        self._drawn, self._request = session.picks, session.request
        self._saved = {film for film in session.numbered if session.diary.entry(film).watchlist}
        self._show_picks()
        self._show_taste()

    def _show_picks(self) -> None:
        session = self._session
        self._box.border_title = picks_title(session)
        chips = [
            spans(accent(label(term).replace(" ", "\xa0")), dim("\xa0✕\xa0 "))
            for term in session.request.terms
        ]
        note = spans(dim(until_personal(session)))
        self._chips.show([line(*chips or [note])] if chips or note else [])
        self.picks.empty = "Nothing fits. ^x removes the last filter."
        self.picks.show(session.numbered, self._pick)

    def _pick(self, film: Film) -> list[Line]:
        number = self.picks.items.index(film) + 1
        pick = self._drawn[number - 1]
        saved = Span(" ◆" * (film in self._saved), "accent")
        title = spans(dim(f"{number:2} "), strong(film.title), dim(f" {film.year or ''}"), saved)
        score = spans(expected(pick.stars), self._pick_moves.mark(film))
        if self._narrow:
            return [line(title, dim(f" · {pick.reason}"), right=score)]
        return [line(title, right=score), line(dim(pick.reason), indent=3)]

    def _show_taste(self) -> None:
        session = self._session
        leanings, viewers = session.leanings, session.taste.neighbours(VIEWERS)
        self._taste.show(
            charts.leanings(leanings, 4, 1) or [line(dim("It takes shape as you rate."))]
        )
        self._viewer_moves.update([each.viewer for each in viewers])
        self._viewers.show(viewers, self._viewer)

        likes = ", ".join([feature.name for feature, weight in leanings if weight > 0][:3])
        dislikes = ", ".join([feature.name for feature, weight in leanings if weight < 0][:1])
        taste = spans(
            dim("Taste "), Span(likes, "good"), Span(dislikes and f" not {dislikes}", "bad")
        )
        closest = [dim(f"closest viewer {v.viewer}, {v.similarity:.0%}") for v in viewers[:1]]
        self._digest.show(line(taste if leanings else "", right=spans(*closest)))

    def _viewer(self, viewer: Neighbour) -> list[Line]:
        usual = row(self._session, viewer)
        return [usual._replace(right=(*usual.right, self._viewer_moves.mark(viewer.viewer)))]
