"""The live panes: picks, taste and closest viewers, each showing how it has just moved."""

from collections.abc import Hashable, Sequence

from textual import events
from textual.app import ComposeResult
from textual.geometry import Size

from recsys_tui.chat.lines import Line, Span, accent, dim, expected, line, spans, strong
from recsys_tui.chat.reply import Dashboard, Row
from recsys_tui.chat.views import charts, rows
from recsys_tui.nlu.intent import Intent
from recsys_tui.recommender import Pick
from recsys_tui.recommender.query import Term, label
from recsys_tui.ui.canvas import Bar, Box, LineView
from recsys_tui.ui.film_keys import Act, FilmList
from recsys_tui.ui.responsive import Fit
from recsys_tui.ui.spotlight import Spotlight
from recsys_tui.ui.wrap import ScreenRow, fitted, width_of, wrapped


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
        self._as_rule = False

    def show_board(self, board: Dashboard, *, as_rule: bool) -> None:
        """Where the picks have no box, this line is their top edge and bears their title."""
        self._terms = {label(term).replace(" ", "\xa0"): term for term in board.query.terms}
        chips = [spans(accent(name), dim("\xa0✕\xa0 ")) for name in self._terms]
        chips += [spans(dim(rule.replace(" ", "\xa0") + "\xa0 ")) for rule in board.rules]
        title = spans(dim("─ "), strong(board.title), "\xa0 ") if as_rule else ()
        text = line(title, *chips or [spans(dim(board.note and f"{board.note} "))])
        self._as_rule = as_rule
        self.show([text] if text.spans else [])

    def laid_out(self, width: int) -> list[ScreenRow]:
        laid = super().laid_out(width)
        if self._as_rule and laid:
            laid[-1] += (dim("─" * (width - width_of(laid[-1]))),)
        return laid

    def on_click(self, event: events.Click) -> None:
        if (at := event.get_content_offset(self)) and at.y < len(self.rows):
            row = self.rows[at.y]
            for index, span in enumerate(row):
                if span.text in self._terms and at.x < width_of(row[: index + 1]) + 2:
                    self._act(Intent("unfilter", term=self._terms[span.text]))
                    return


class Digest(Bar):
    """Taste and the closest viewer, where there is no room for their boxes."""

    def row(self, index: int) -> ScreenRow:
        if self.view.height > 1:
            return super().row(index)
        parts = [part for each in self.lines for part in (dim(" · "), each.spans)]
        return fitted(line(*parts[1:]), self.view.width)

    @property
    def row_count(self) -> int:
        return min(len(self.lines), self.view.height)


class Panes(Box):
    """Beside the conversation or, on a narrow screen, a strip at its foot."""

    def __init__(self, act: Act) -> None:
        super().__init__()
        self.picks, self._viewers = FilmList("picks", act), FilmList("viewers", act)
        self._chips, self._taste, self.digest = Chips(act), LineView("taste"), Digest(id="digest")
        self.spotlight = Spotlight()
        """It follows these picks, but stands under the conversation."""
        self._box = Box(self._chips, self.picks, id="picks-box")
        self._pick_moves, self._viewer_moves = Moves(), Moves()
        self._board: Dashboard | None = None
        self._fit = Fit.of(Size())
        self.picks.moved = self._spotlight_pick

    def compose(self) -> ComposeResult:
        self._taste.border_title, self._viewers.border_title = "Your taste", "Closest viewers"
        self._viewers.empty = "They appear as you rate."
        yield from (self._box, self._taste, self._viewers, self.digest)

    def fit(self, fit: Fit) -> None:
        if fit != self._fit:
            self._fit, self.picks.item_height = fit, 2 if fit.roomy else 1
            self._show_picks()

    def show(self, board: Dashboard, *, from_top: bool) -> None:
        last, self._board = self._board, board
        if from_top or not last or last.query != board.query:
            self.picks.move_to(0)
        if not (last and board.picks is last.picks and board.affinities is last.affinities):
            films = [pick.film for pick in board.picks]
            self._pick_moves.update(films, comparable=bool(last and last.query == board.query))
            self._show_picks()
            self._show_taste(board)

    def _show_picks(self) -> None:
        if board := self._board:
            self._box.border_title = board.title
            self.picks.empty = "Nothing fits. ^x removes the last filter."
            self._chips.show_board(board, as_rule=self._fit.narrow)
            listed = [Row(pick.film, Line(), rows.opening(pick.film)) for pick in board.picks]
            self.picks.show(listed, self._pick_lines)

    def _spotlight_pick(self) -> None:
        board = self._board
        self.spotlight.show_summary(
            board.summaries[self.picks.cursor] if board and board.picks else None
        )

    def _pick_lines(self, row: Row) -> list[Line]:
        """The title comes first: the reason has what room it leaves."""
        assert self._board
        index = self.picks.items.index(row)
        pick: Pick = self._board.picks[index]
        film, stars, move = pick.film, expected(pick.stars), self._pick_moves.mark(pick.film)
        number, width = dim(f"{index + 1:2} "), self.picks.view.width - 1
        title = spans(strong(film.title), dim(f" {film.year or ''}"))
        unsaid = film in self._board.on_watchlist and "watchlist" not in pick.reason
        saved = Span("watchlist · " if unsaid else "", "accent")
        if not self._fit.roomy:
            return [line(number, title, dim(" · "), saved, dim(pick.reason), right=(stars, move))]
        first, *rest = wrapped(line(title), max(width - width_of([number, stars]) - 1, 1))
        overflow = spans(*((*each[1:], dim(" · ")) for each in rest[:1]))
        return [
            line(number, first, right=stars),
            line(overflow, saved, dim(pick.reason), right=move, indent=3),
        ]

    def _show_taste(self, board: Dashboard) -> None:
        affinities = board.affinities
        bars = charts.affinities(affinities, 4, 1)
        self._taste.show(bars or [line(dim("It takes shape as you rate."))])
        self._viewer_moves.update([row.intent for row in board.neighbours])
        self._viewers.show(board.neighbours, self._viewer_lines)

        likes = ", ".join([feature.name for feature, weight in affinities if weight > 0][:2])
        dislikes = ", ".join([feature.name for feature, weight in affinities if weight < 0][:1])
        taste = dim("Taste "), Span(likes, "good"), Span(dislikes and f" not {dislikes}", "bad")
        parts = [spans(taste)] if affinities else []
        parts += [spans(dim("Closest viewer "), row.line.spans) for row in board.neighbours[:1]]
        self.digest.show(*map(line, parts))

    def _viewer_lines(self, row: Row) -> list[Line]:
        return [row.line._replace(right=(*row.line.right, self._viewer_moves.mark(row.intent)))]
