"""The two plain sentences that open `why`: how a film ties to the person, and who vouches."""

import numpy as np

from recsys_tui.catalog import Film
from recsys_tui.recommender.explain.fans import fans_verdict
from recsys_tui.recommender.explain.kinship import Kinship, Phrase, matching, shared, traits
from recsys_tui.recommender.history import History
from recsys_tui.recommender.ranking import Breakdown
from recsys_tui.recommender.standing import reputation
from recsys_tui.text import counted, listed

MOST_KINDRED = 3


def summary(history: History, breakdown: Breakdown) -> tuple[str, str]:
    return _tie(history, breakdown), _vouching(history, breakdown)


def _tie(history: History, breakdown: Breakdown) -> str:
    library, film, source = history.library, breakdown.film, breakdown.source
    if breakdown.requested:
        return f"It answers your request: {listed(breakdown.requested)}."
    if source:
        stars = history.stars_of(np.array(source.row)).item()
        yours = f"{source.title}, which you {f'gave ★{stars:g}' if stars else 'liked'}"
        if film.series and film.series == source.series:
            return f"It is in the same series as {yours}."
        common = shared(library, film, source)
        return f"It is like {yours}{': ' * bool(common)}{_joined(common)}."
    matches = matching(library, film, breakdown.matches)
    if breakdown.values.get("content", 0) > 0 and matches:
        return f"It has things that you go for: {_joined(matches)}."
    own = traits(library, film)
    lead = "It is a change from the films that you have liked"
    if history.ratings_needed:
        lead = "It is judged on its standing until you have rated more"
    return f"{lead}{': ' * bool(own)}{_joined(own)}."


def _vouching(history: History, breakdown: Breakdown) -> str:
    library, film = history.library, breakdown.film
    loved = kindred(history, breakdown)[:2]
    for count in range(len(loved), 0, -1):
        if fans := fans_verdict(library, film, *loved[:count]):
            titles = listed(each.title for each in loved[:count])
            return f"{fans.viewers:,} viewers who also love {titles} gave it ★{fans.stars:.1f}."
    if (mean := library.model.mean(film.row)) and not library.watched_today[film.row]:
        return f"{counted(library.model.count(film.row), 'viewer')} gave it ★{mean:.1f}."
    return f"Today it is {reputation(library, film.row, ' and ')} (model-labelled)."


def kindred(history: History, breakdown: Breakdown) -> list[Film]:
    """The reason's source, and the next best ones."""
    found: list[Film] = []
    losses, source = breakdown.leave_one_out, breakdown.source
    while source and len(found) < MOST_KINDRED:
        found.append(source)
        losses = losses * (history.rows != source.row)
        (source,) = Kinship(history).sources(np.array([breakdown.film.row]), losses[None])
    return found


def _joined(phrases: list[Phrase]) -> str:
    return ", ".join(each.text for each in phrases)
