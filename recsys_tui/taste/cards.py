"""Which film to ask about next."""

from collections.abc import Collection

import numpy as np

from recsys_tui.library import Film
from recsys_tui.taste import lists
from recsys_tui.taste.taste import Taste


def next_card(taste: Taste, unseen: Collection[int] = ()) -> Film | None:
    """A film that the person has probably seen. `unseen` holds the rows that they have not."""
    library = taste.library
    allowed = taste.person.history.codes == 0
    allowed[list(unseen)] = False
    rows = lists.candidates(library, allowed, films_only=True)
    return library[rows[np.argmax(library.community.reach[rows])]] if len(rows) else None
