"""The live panes: picks, taste and closest viewers, each showing how it has just moved."""

from collections.abc import Hashable, Sequence

from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalGroup

from recsys_tui.chat.lines import Line, Span, accent, dim, expected, line, spans, strong
from recsys_tui.chat.reply import Dashboard, Row
from recsys_tui.chat.views import charts, rows
from recsys_tui.nlu.intent import Intent
from recsys_tui.recommender import Neighbour, Pick
from recsys_tui.recommender.query import Term, label
from recsys_tui.ui.canvas import Bar, LineView
from recsys_tui.ui.film_keys import Act, FilmList
from recsys_tui.ui.wrap import width_of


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

    def __init__(self, act: Act) -> None:
        super().__init__("chips")
        self._act = act
        self._terms: dict[str, Term] = {}

    def show_terms(self, terms: Sequence[Term], rules: Sequence[str], otherwise: str) -> None:
        self._terms = {label(term).replace(" ", "\xa0"): term for term in terms}
        chips = [spans(accent(name), dim("\xa0✕\xa0 ")) for name in self._terms]
        chips += [spans(dim(rule.replace(" ", "\xa0") + "\xa0 ")) for rule in rules]
        self.show([line(*chips or [spans(dim(otherwise))])] if chips or otherwise else [])

    def on_click(self, event: events.Click) -> None:
        if (at := event.get_content_offset(self)) and at.y < len(self.rows):
            row = self.rows[at.y]
            for index, span in enumerate(row):
                if span.text in self._terms and at.x < width_of(row[: index + 1]) + 2:
                    self._act(Intent("unfilter", term=self._terms[span.text]))
                    return


class Panes(VerticalGroup):
    """Beside the conversation or, on a narrow screen, a strip at its foot."""

    def __init__(self, act: Act) -> None:
        super().__init__()
        self.picks, self._viewers = FilmList("picks", act), FilmList("viewers", act)
        self._chips, self._taste, self._digest = Chips(act), LineView("taste"), Bar(id="digest")
        self._box = VerticalGroup(self._chips, self.picks, id="picks-box")
        self._pick_moves, self._viewer_moves = Moves(), Moves()
        self._board: Dashboard | None = None
        self._narrow = True

    def compose(self) -> ComposeResult:
        self._taste.border_title, self._viewers.border_title = "Your taste", "Closest viewers"
        self._viewers.empty = "They appear as you rate."
        self.picks.empty = "Nothing fits. ^x removes the last filter."
        yield from (self._box, self._taste, self._viewers, self._digest)

    def fit(self, *, narrow: bool) -> None:
        if narrow != self._narrow:
            self._narrow, self.picks.item_height = narrow, 1 if narrow else 2
            self.picks.show(self.picks.items, self._pick_lines)

    def show(self, board: Dashboard) -> None:
        last, self._board = self._board, board
        if last and board.picks is last.picks and board.affinities is last.affinities:
            return
        films = [pick.film for pick in board.picks]
        self._pick_moves.update(films, comparable=bool(last and last.query == board.query))
        self._box.border_title = board.title
        self._chips.show_terms(board.query.terms, board.rules, otherwise=board.note)
        self.picks.show([Row(film, Line(), rows.card(film)) for film in films], self._pick_lines)
        self._show_taste(board)

    def _pick_lines(self, row: Row) -> list[Line]:
        assert self._board
        index = self.picks.items.index(row)
        pick: Pick = self._board.picks[index]
        film = pick.film
        saved = accent(" ◆" if film in self._board.on_watchlist else "")
        title = spans(dim(f"{index + 1:2} "), strong(film.title), dim(f" {film.year or ''}"), saved)
        score = spans(expected(pick.stars), self._pick_moves.mark(film))
        if self._narrow:
            return [line(title, dim(f" · {pick.reason}"), right=score)]
        return [line(title, right=score), line(dim(pick.reason), indent=3)]

    def _show_taste(self, board: Dashboard) -> None:
        affinities = board.affinities
        bars = charts.affinities(affinities, 4, 1)
        self._taste.show(bars or [line(dim("It takes shape as you rate."))])
        self._viewer_moves.update([row.intent for row in board.neighbours])
        self._viewers.show(board.neighbours, self._viewer_lines)

        likes = ", ".join([feature.name for feature, weight in affinities if weight > 0][:3])
        dislikes = ", ".join([feature.name for feature, weight in affinities if weight < 0][:1])
        taste = dim("Taste "), Span(likes, "good"), Span(dislikes and f" not {dislikes}", "bad")
        closest = [
            dim(f"closest viewer {row.subject.viewer}, {row.subject.similarity:.0%}")
            for row in board.neighbours[:1]
            if isinstance(row.subject, Neighbour)
        ]
        self._digest.show(line(taste if affinities else "", right=spans(*closest)))

    def _viewer_lines(self, row: Row) -> list[Line]:
        return [row.line._replace(right=(*row.line.right, self._viewer_moves.mark(row.intent)))]
