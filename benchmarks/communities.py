"""Quality as the community grows, and what a panel smaller than the community costs.

    python benchmarks/communities.py

Every row is measured on the even-numbered people, and on the film set of the whole sample.
"""

from unittest.mock import patch

import protocol
from ranking import Ours, measure, show, show_header, summary

from recsys_tui.model import training

EVERYBODY = 4564
TRIALS = [*((n, n) for n in (EVERYBODY, 2000, 1000, 500)), (EVERYBODY, 2000), (EVERYBODY, 1000)]
"""The viewers in the community, and in its panel."""


def main() -> None:
    who = [person for person in protocol.people() if person.number % 2 == 0]
    film_set = None
    show_header("Viewers, panel")
    for viewers, panel in TRIALS:
        with patch.object(training, "MOST_USERS", panel):
            library = protocol.open_library(f"sample:{viewers}")
        film_set = film_set or protocol.rated_films(library)
        films = {film: library.film(movielens=film).row for film in film_set}
        figures = measure(library, lambda case, on=library: Ours(on, case), who=who, films=films)
        show(f"{viewers:,}, {panel:,}", summary(figures))


if __name__ == "__main__":
    main()
