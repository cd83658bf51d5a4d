"""Which film to ask about next."""

from collections.abc import Collection

import numpy as np

from recsys_tui.library import Film, Library
from recsys_tui.library.algebra import best, unit
from recsys_tui.library.arrays import Array
from recsys_tui.library.standing import eras
from recsys_tui.taste import lists
from recsys_tui.taste.taste import Taste

DECK = 800
"""Cards come from this many of the best-known films that have not been answered."""
NOISE = 0.2
CURIOSITY = 0.2
RENOWN_TRUST = 0.5
"""Fame from the notes is a guess, and a wrong guess wastes a card."""


def next_card(taste: Taste, unseen: Collection[int] = ()) -> Film | None:
    """A film that the person has probably seen, and whose rating is hard to guess.

    `unseen` holds the rows answered "not seen", which are evidence too.
    """
    library, history = taste.library, taste.person.history
    unasked = history.codes == 0
    unasked[list(unseen)] = False
    rows = lists.candidates(history, unasked, films_only=True)
    deck = rows[best(library.fame[rows], DECK)]
    if not len(deck):
        return None

    answered = np.flatnonzero(~unasked)
    seen = np.isin(answered, history.rows[history.seen])
    habits = _habits(library, answered)
    precision = habits.T @ habits + NOISE * np.eye(habits.shape[1])
    weights = np.linalg.solve(precision, (seen - _fame(library, answered)) @ habits)
    chances = _fame(library, deck) + _habits(library, deck) @ weights
    doubts = taste.person.star_model.doubts(deck)
    return library[deck[np.argmax(chances.clip(max=1) * doubts**CURIOSITY)]]


def _fame(library: Library, rows: Array) -> Array:
    fame: Array = library.fame[rows] * np.where(library.community.is_noted(rows), RENOWN_TRUST, 1)
    return fame


def _habits(library: Library, rows: Array) -> Array:
    """Vectors whose dot products are the covariance of having seen two films."""
    community, fame = library.community, _fame(library, rows)[:, None]
    company = unit(community.directions[community.slots[rows], :48])
    parts = [np.full_like(fame, 0.22), 0.65 * company, 0.22 * unit(eras(library.years[rows]))]
    habits: Array = np.hstack(parts) * np.sqrt(fame * (1 - fame))
    return habits
