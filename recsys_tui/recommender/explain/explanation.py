"""The whole case for and against one film."""

from collections.abc import Iterator

import numpy as np

from recsys_tui.catalog import Film
from recsys_tui.catalog.arrays import Array
from recsys_tui.model.linalg import top_k
from recsys_tui.recommender import rerank
from recsys_tui.recommender.candidates import NOT_FILMS
from recsys_tui.recommender.explain.summary import kindred, summary
from recsys_tui.recommender.history import History, Mark
from recsys_tui.recommender.ranking import Breakdown, Ranking
from recsys_tui.recommender.results import Explanation, NeighbourRating, Pick
from recsys_tui.recommender.user_similarity import both_loved

MOST_FOR, MOST_AGAINST = 4, 2
NEGLIGIBLE = 0.005
LEAST_INFLUENCE, NOTICEABLE = 1e-4, 0.05


def explain(ranking: Ranking, breakdown: Breakdown, pick: Pick) -> Explanation:
    history, library, row = ranking.user.history, ranking.user.library, pick.film.row
    allowed = library.pickable & history.eligible
    ahead = np.flatnonzero(allowed & (ranking.keys > ranking.keys[row]))
    ids = library.model.user_ids
    sources = _sources(history, breakdown.leave_one_out)
    against = -breakdown.leave_one_out * ((history.dislike > 0) & ~history.liked)
    hurt_by = [history.film(i) for i in top_k(against, MOST_AGAINST) if against[i] > NOTICEABLE]
    return Explanation(
        pick,
        summary(history, breakdown),
        ranking.user.rating_model.forecast(row),
        rank=len(ahead) + 1,
        viewers=[
            NeighbourRating(ids.item(viewer), similarity, stars, value, both_loved(history, viewer))
            for viewer, similarity, stars, value in breakdown.votes
        ],
        features=[
            (library.feature(column), value)
            for column, value in breakdown.features
            if abs(value) >= NEGLIGIBLE
        ],
        sources=sources,
        helped_by=kindred(history, breakdown),
        hurt_by=hurt_by,
        held_back=[
            *_marks_against(history, row),
            *_list_constraints(history, ranking.keys, allowed, row),
            *_too_low(history, pick),
            *_shortfalls(ranking, row, ahead),
            *_dislikes(history, hurt_by),
        ],
        table=ranking.signals[0].table(row),
    )


def _sources(history: History, leave_one_out: Array) -> list[tuple[Film, float]]:
    entries = {
        *top_k(leave_one_out, MOST_FOR).tolist(),
        *top_k(-leave_one_out, MOST_AGAINST).tolist(),
    }
    found = [(history.film(entry), leave_one_out.item(entry)) for entry in sorted(entries)]
    return sorted(
        (pair for pair in found if abs(pair[1]) > LEAST_INFLUENCE), key=lambda pair: -pair[1]
    )


def _marks_against(history: History, row: int) -> Iterator[str]:
    if history.mask(Mark.SEEN)[row]:
        yield "you have seen it"
    if history.mask(Mark.DECLINED)[row]:
        yield "you said that it is not for you"
    if row in history.side.withheld:
        yield "it may be a film of yours that is waiting in /review"
    if not history.released[row]:
        yield "it is not out yet"


def _list_constraints(history: History, keys: Array, allowed: Array, row: int) -> Iterator[str]:
    """Those that keep a film out of the default list, or further down it."""
    library = history.library
    film = library[row]
    if not library.pickable[row]:
        yield "too little is known about it to recommend it"
    if film.kind in NOT_FILMS:
        yield f"it is {NOT_FILMS[film.kind]}, which is left out unless you ask for it"
    if history.out_of_order[row]:
        yield f"it continues {film.follows}, which you have not seen"
    ahead = allowed & (library.series == library.series[row]) & (keys > keys[row])
    if film.series and ahead.sum() >= rerank.MOST_OF_A_SERIES:
        yield f"a list has room for two {film.series} films, and {ahead.sum()} rank higher"


def _shortfalls(ranking: Ranking, row: int, ahead: Array) -> Iterator[str]:
    """The signals on which a film falls furthest behind the top ten."""
    if len(ahead) < rerank.PAGE:
        return
    leaders = ahead[top_k(ranking.keys[ahead], rerank.PAGE)]
    gaps = np.array([s.values[leaders].mean() - s.values[row] for s in ranking.signals])
    for place in top_k(gaps, MOST_AGAINST):
        if gaps[place] > gaps.max() / 2:
            yield ranking.signals[place].drawback


def _too_low(history: History, pick: Pick) -> Iterator[str]:
    if pick.stars < rerank.least_stars(history):
        yield "you would probably rate it below your own average"


def _dislikes(history: History, hurt_by: list[Film]) -> Iterator[str]:
    for film in hurt_by[:1]:
        if stars := history.stars_of(np.array(film.row)).item():
            yield f"you gave {film} ★{stars:g}"
