"""Pseudo-relevance feedback (Rocchio, 1971), through the audience of a request's best matches."""

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.library import Library
from recsys_tui.model.linalg import top_k
from recsys_tui.recommender.signals.base import Attribution, RequestSignal, Weights
from recsys_tui.recommender.signals.item_similarity import same_audience
from recsys_tui.recommender.standing import standing

BEST_MATCHES = 20
FAME_WEIGHT = 0.7
"""Little is known of an obscure film's audience."""
TEMPERATURE = 2.0


class RelevanceFeedback(RequestSignal):
    """Finds the films that fit a request although their notes use none of its words."""

    kind = "audience"
    drawback = "it draws another audience than the best matches do"

    def __init__(self, library: Library, match: Array, allowed: Array, weights: Weights) -> None:
        rows = np.flatnonzero(allowed)
        rows = rows[top_k(match[rows] + FAME_WEIGHT * standing(library).reach[rows], BEST_MATCHES)]
        odds = np.exp((match[rows] - match[rows].max()) / TEMPERATURE)
        super().__init__({"feedback": same_audience(library, rows, odds / odds.sum())}, weights)

    def attributions(self, rows: Array) -> list[Attribution]:
        return [Attribution("what it shares with the best matches")] * len(rows)
