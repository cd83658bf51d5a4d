"""Put twenty rating cards to present-day people, and judge them by the list that they lead to.

    python benchmarks/cards.py

A person answers from what they had logged by the end of the year.
"""

from collections.abc import Callable

import numpy as np
import today
from today import Case

from recsys_tui.catalog import Film
from recsys_tui.library import Library
from recsys_tui.recommender import Taste
from recsys_tui.recommender.interview import next_card

CARDS = 20
Dealer = Callable[[Taste, list[int]], Film | None]


def most_watched(taste: Taste, unseen: list[int]) -> Film:
    history = taste.user.history
    watched = taste.library.watched_today * (history.eligible & history.released)
    watched[unseen] = 0
    return taste.library[watched.argmax()]


def interview(library: Library, case: Case, deal: Dealer) -> Taste:
    taste, unseen = Taste(library, today=case.today), []
    for _ in range(CARDS):
        row = deal(taste, unseen).row
        if row in case.past:
            taste.update({row: case.past[row]._replace(date=case.today)})
        else:
            unseen.append(row)
    taste.side = taste.side._replace(not_seen=unseen)
    return taste


def report(library: Library, name: str, tastes: list[tuple[Case, Taste]]) -> None:
    ratings = np.mean([taste.rated for _, taste in tastes])
    lists = [(case, [pick.film.row for pick in taste.picks(10)]) for case, taste in tastes]
    today.report(library, f"{name} ({ratings:.1f} ratings)", lists)


def main() -> None:
    library = Library.open("bundled")
    today.show_header("Told by")
    named = [(case, case.taste(library)) for case in today.five_favourites(library)]
    report(library, "Five favourites", named)
    for name, deal in {"Twenty cards": next_card, "The twenty most watched": most_watched}.items():
        cases = today.whole_history(library)
        report(library, name, [(case, interview(library, case, deal)) for case in cases])


if __name__ == "__main__":
    main()
